"""What the server does besides running pages. It imports little, so that it can start listening at once."""

import gc
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib import import_module
from threading import Thread

from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from threadpoolctl import threadpool_limits

from .preload import with_early_script
from .stage.assets import asset

# Starlette would write an upload above 1 MB to a temporary file, and uploads must never reach the disk.
MultiPartParser.spool_max_size = 1 << 30


def _load() -> None:
    gc.disable()  # importing makes much for the collector to look through, and no garbage
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-3)  # or every file that the browser asks for would wait on this thread many times
    try:
        import_module("byhand.ui.lab_page")
        import_module("byhand.pages").every_lab()
    finally:
        gc.freeze()  # or each full collection would hold up an answer while it looks through every module
        gc.enable()
        sys.setswitchinterval(usual)
    # Our matrices are small: more threads would only wait for each other, and for the browser and other visitors.
    threadpool_limits(1, "blas")


_LOADER = Thread(target=_load, daemon=True)


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    """pandas, SciPy and the labs load while the browser is loading Streamlit's own page."""
    _LOADER.start()
    yield


def wait_until_loaded() -> None:
    """Two threads that import the same packages can each be handed a half-made module."""
    if _LOADER.is_alive():
        _LOADER.join()


def _served_by(name: str) -> Callable[[Request], Response]:
    def endpoint(request: Request) -> Response:
        wait_until_loaded()
        response: Response = getattr(import_module("byhand.ui.stage.serving"), name)(request)
        return response

    return endpoint


MIDDLEWARE = [Middleware(with_early_script)]
ROUTES = [
    Route("/_byhand/export/{token}/{kind}", _served_by("export")),
    Route("/_byhand/frames/{token}", _served_by("frames")),
    Route("/_byhand/slide/{token}/{round:int}", _served_by("slide"), methods=["POST"]),
    Route("/_byhand/{name}", asset),
]
