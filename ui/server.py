"""What the stage fetches: its own files, Plotly, a math font, and a scene's other frames. All come from here."""

from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import FileResponse, Response, StreamingResponse
from starlette.routing import Route

from i18n import speaking
from lab.wire import Packer, dumps

from .stage.show import SHOWS, Show

# Starlette would write an upload above 1 MB to a temporary file, and uploads must never reach the disk.
MultiPartParser.spool_max_size = 1 << 30

# Named here because Windows takes these from its registry, where .js is often text/plain.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".ttf": "font/ttf"}


@cache
def assets() -> dict[str, Path]:
    shipped = [
        _folder("plotly") / "package_data" / "plotly.min.js",
        _folder("ziamath") / "fonts" / "STIXTwoMath-Regular.ttf",
    ]
    return {path.name: path for path in [*shipped, *(Path(__file__).parent / "stage" / "static").iterdir()]}


def _folder(package: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent


def _asset(request: Request) -> Response:
    path = assets().get(request.path_params["name"])
    if path is None:
        return Response(status_code=404)
    stat = path.stat()
    # "identity" keeps the gzip middleware off Plotly's 5 MB: packing takes longer than sending them.
    headers = {"Cache-Control": "no-cache", "Content-Encoding": "identity"}
    response = FileResponse(path, media_type=_TYPES[path.suffix], headers=headers, stat_result=stat)
    unchanged = request.headers.get("if-none-match") == response.headers["etag"]
    return Response(status_code=304) if unchanged else response


def _frames(request: Request) -> Response:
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


ROUTES = [Route("/_byhand/frames/{token}", _frames), Route("/_byhand/{name}", _asset)]
