"""What the server does besides running pages. It imports little, so that it can start listening at once."""

import asyncio
import gc
import os
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from threading import Thread
from urllib.parse import quote

from anyio.to_thread import current_default_thread_limiter
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from streamlit import get_option
from streamlit.web.server.server_util import get_display_address, get_url

from .assets import asset
from .guard import guarded
from .preload import with_early_script

_TRIM_EVERY = 60  # seconds
_MOST_REQUESTS = 200  # that wait for a turn, each on a thread


def _load() -> None:
    from threadpoolctl import threadpool_limits  # importing it sets an environment variable

    gc.disable()  # importing makes much for the collector to look through, and no garbage
    try:
        import_module(".routes", __package__)
        import_module("byhand.pages").every_lab()
    finally:
        gc.freeze()  # or each full collection would hold up an answer while it looks through every module
        gc.enable()
    # Our matrices are small: more threads would only wait for each other, and for the browser and other visitors.
    threadpool_limits(1, "blas")


_LOADER = Thread(target=_load, daemon=True)


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    """pandas, SciPy and the labs load while the browser is loading Streamlit's own page."""
    sys.setswitchinterval(1e-3)  # or each read and write of a socket would wait 5 ms for a thread that computes
    current_default_thread_limiter().total_tokens = _MOST_REQUESTS
    _LOADER.start()
    if not get_option("server.headless"):  # under `st.App`, Streamlit opens none itself
        url = get_url(get_display_address(get_option("server.address") or "localhost"))
        if secret := os.environ.get("BYHAND_OWNER"):
            url += f"/#owner={quote(secret)}"
        Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    trimming = asyncio.create_task(_keep_trimming())
    yield
    trimming.cancel()


async def _keep_trimming() -> None:
    while True:
        await asyncio.sleep(_TRIM_EVERY)
        await run_in_threadpool(wait_until_loaded)
        await run_in_threadpool(import_module(".visitors", __package__).VISITS.trim)
        await run_in_threadpool(import_module(".memory", __package__).give_back)


def wait_until_loaded() -> None:
    """Two threads that import the same packages can each be handed a half-made module."""
    if _LOADER.is_alive():
        _LOADER.join()


async def _answer(request: Request) -> Response:
    if _LOADER.is_alive():
        await run_in_threadpool(wait_until_loaded)
    response: Response = await import_module(".routes", __package__).answer(request)
    return response


MIDDLEWARE = [Middleware(guarded), Middleware(with_early_script)]
# Streamlit does not put `server.baseUrlPath` before these, so they answer under any path.
ROUTES = [
    route
    for prefix in ("", "/{prefix:path}")
    for route in (
        Route(prefix + "/_byhand/{action}", _answer, methods=["POST"]),
        Route(prefix + "/_byhand/{name}", asset),
    )
]
