"""The files that the browser fetches: the stage's, this host's own, and the map's thumbnails."""

from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, Response

from byhand.stage.assets import assets

# Named here because Windows takes these from its registry, where .js is often text/plain.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".ttf": "font/ttf", ".webp": "image/webp"}


@cache
def served() -> dict[str, Path]:
    own = (path for folder in ("static", "thumbnails") for path in Path(__file__).with_name(folder).iterdir())
    return assets() | {path.name: path for path in own if path.suffix in _TYPES}


def asset(request: Request) -> Response:
    path = served().get(request.path_params["name"])
    if path is None:
        return Response(status_code=404)
    stat = path.stat()
    # "identity" keeps the gzip middleware off Plotly's 5 MB: packing takes longer than sending them.
    headers = {"Cache-Control": "no-cache", "Content-Encoding": "identity"}
    response = FileResponse(path, media_type=_TYPES[path.suffix], headers=headers, stat_result=stat)
    unchanged = request.headers.get("if-none-match") == response.headers["etag"]
    return Response(status_code=304) if unchanged else response
