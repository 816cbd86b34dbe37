"""The files that the browser fetches: the stage's, this host's own, and the map's thumbnails."""

import gzip
from functools import cache
from pathlib import Path
from threading import Lock

from starlette.requests import Request
from starlette.responses import Response

from byhand.stage.assets import assets

# Named here because Windows takes these from its registry, where .js is often text/plain.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".ttf": "font/ttf", ".webp": "image/webp"}
_EFFORT = 4  # of 9: more takes twice as long, and saves a twentieth
_PACKING = Lock()


@cache
def served() -> dict[str, Path]:
    own = (path for folder in ("static", "thumbnails") for path in Path(__file__).with_name(folder).iterdir())
    return assets() | {path.name: path for path in own if path.suffix in _TYPES}


def asset(request: Request) -> Response:
    path = served().get(request.path_params["name"])
    if path is None:
        return Response(status_code=404)
    stat = path.stat()
    # With no encoding named, the middleware would pack Plotly's 5 MB again for each visitor.
    is_packed = "gzip" in request.headers.get("accept-encoding", "") and path.suffix != ".webp"
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding", "ETag": f'W/"{stat.st_mtime_ns}-{stat.st_size}"'}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    headers["Content-Encoding"] = "gzip" if is_packed else "identity"
    with _PACKING:  # a whole room asks at once
        content = _packed(path, stat.st_mtime_ns) if is_packed else path.read_bytes()
    return Response(content, media_type=_TYPES[path.suffix], headers=headers)


@cache
def _packed(path: Path, changed: int) -> bytes:
    return gzip.compress(path.read_bytes(), _EFFORT)
