"""What the stage fetches: its own files, a scene's other frames, and its exports."""

from collections.abc import Iterator

from starlette.requests import Request
from starlette.responses import FileResponse, Response, StreamingResponse

from i18n import speaking
from lab.wire import Packer, dumps

from .assets import assets, thumbnails
from .exports import EXPORTS
from .show import SHOWS, Show

# Named here because Windows takes these from its registry, where .js is often text/plain.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".ttf": "font/ttf", ".webp": "image/webp"}


def asset(request: Request) -> Response:
    path = (assets() | thumbnails()).get(request.path_params["name"])
    if path is None:
        return Response(status_code=404)
    stat = path.stat()
    # "identity" keeps the gzip middleware off Plotly's 5 MB: packing takes longer than sending them.
    headers = {"Cache-Control": "no-cache", "Content-Encoding": "identity"}
    response = FileResponse(path, media_type=_TYPES[path.suffix], headers=headers, stat_result=stat)
    unchanged = request.headers.get("if-none-match") == response.headers["etag"]
    return Response(status_code=304) if unchanged else response


def frames(request: Request) -> Response:
    show = SHOWS.get(request.path_params["token"])
    if show is None:
        return Response(status_code=404)
    playlist = {str(step): step for step in show.scene.playlist}
    steps = [
        playlist[step] for step in dict.fromkeys(request.query_params.get("steps", "").split(",")) if step in playlist
    ]
    headers = {"Cache-Control": "no-store", "Content-Encoding": "identity"}
    return StreamingResponse(_lines(show, steps), media_type="application/x-ndjson", headers=headers)


def _lines(show: Show, steps: list[int]) -> Iterator[bytes]:
    packer = Packer(show.scene)
    for step in steps:
        with speaking(show.language):  # each frame may be made on a different thread
            line = dumps(show.pack(packer, step))
        yield line + b"\n"


def export(request: Request) -> Response:
    show, kind = SHOWS.get(request.path_params["token"]), request.path_params["kind"]
    step = {str(step): step for step in show.scene.playlist}.get(request.query_params.get("step", "")) if show else None
    if show is None or step is None or kind not in EXPORTS:
        return Response(status_code=404)
    with speaking(show.language):
        content = EXPORTS[kind](show, step)
    headers = {
        "Content-Disposition": f'attachment; filename="{show.run.setup.lab.id}.{kind}"',
        "Content-Encoding": "identity",
    }
    return Response(content, media_type="application/octet-stream", headers=headers | {"Cache-Control": "no-store"})
