"""What the stage fetches: a scene's other frames, its exports, and the scene after a slider's move."""

from collections.abc import Iterator

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from byhand.i18n import speaking
from byhand.lab.wire import Packer, dumps

from ..visitor import VISITORS
from .exports import EXPORTS
from .payload import after_slide
from .show import SHOWS, Show

_UNSTORED = {"Cache-Control": "no-store", "Content-Encoding": "identity"}


def frames(request: Request) -> Response:
    show = SHOWS.get(request.path_params["token"])
    if show is None:
        return Response(status_code=404)
    playlist = {str(step): step for step in show.scene.playlist}
    steps = [
        playlist[step] for step in dict.fromkeys(request.query_params.get("steps", "").split(",")) if step in playlist
    ]
    return StreamingResponse(_lines(show, steps), media_type="application/x-ndjson", headers=_UNSTORED)


def _lines(show: Show, steps: list[int]) -> Iterator[bytes]:
    packer = Packer(show.scene)
    for step in steps:
        with speaking(show.language):  # each frame may be made on a different thread
            line = dumps(show.pack(packer, step))
        yield line + b"\n"


def slide(request: Request) -> Response:
    me = VISITORS.get(request.path_params["token"])
    if me is None:
        return Response(status_code=404)
    sliders, positions = me.sliders, dict(request.query_params)
    if request.path_params["round"] != me.round:
        return Response(status_code=409)
    step = positions.pop("step", "")
    try:
        moves = {sliders[name]: sliders[name].value_at(position) for name, position in positions.items()}
        chosen = int(step) if step else None
    except (LookupError, ValueError):
        moves = {}
    if not moves:
        return Response(status_code=400)
    with speaking(me.language):
        content = dumps(after_slide(me, moves, chosen))
    return Response(content, media_type="application/json", headers=_UNSTORED)


def export(request: Request) -> Response:
    show, kind = SHOWS.get(request.path_params["token"]), request.path_params["kind"]
    step = {str(step): step for step in show.scene.playlist}.get(request.query_params.get("step", "")) if show else None
    if show is None or step is None or kind not in EXPORTS:
        return Response(status_code=404)
    with speaking(show.language):
        content = EXPORTS[kind](show, step)
    headers = _UNSTORED | {"Content-Disposition": f'attachment; filename="{show.run.setup.lab.id}.{kind}"'}
    return Response(content, media_type="application/octet-stream", headers=headers)
