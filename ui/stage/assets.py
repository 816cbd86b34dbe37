"""The files that the stage is made of. Plotly and the math font come from the packages that ship them."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, Response

FONT = "STIXTwoMath-Regular.ttf"
# Named here because Windows takes these from its registry, where .js is often text/plain.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".ttf": "font/ttf", ".webp": "image/webp"}


@cache
def thumbnails() -> dict[str, Path]:
    return {path.name: path for path in (Path(__file__).parent.parent / "thumbnails").glob("*.webp")}


@cache
def assets() -> dict[str, Path]:
    shipped = [_folder("plotly") / "package_data" / "plotly.min.js", _folder("ziamath") / "fonts" / FONT]
    return {path.name: path for path in [*shipped, *(Path(__file__).parent / "static").iterdir()]}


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


def _folder(package: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent
