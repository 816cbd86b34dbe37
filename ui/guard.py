"""Turns away requests for another host name, and websockets from another site's page."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit import get_option
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

_OTHER_NAME = "By Hand is not served under this name. Start it with: byhand --name THE-NAME-IN-THE-ADDRESS"


def guarded(app: ASGIApp) -> ASGIApp:
    """Streamlit checks the name for its websocket alone, and judges a foreign origin by asking an outside host."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await app(scope, receive, send)
        headers = Headers(scope=scope)
        host = headers.get("host")
        if scope["type"] == "http":
            answer = app if is_host_allowed(host) else PlainTextResponse(_OTHER_NAME, 403)
        else:
            answer = app if _is_ours(headers.get("origin"), host) else WebSocketClose(1008)
        return await answer(scope, receive, send)

    return serve


def _is_ours(origin: str | None, host: str | None) -> bool:
    """Only origins that Streamlit accepts before it looks anything up."""
    if origin is None:
        return True
    try:
        address = urlsplit(origin)
        named = {urlsplit(allowed).hostname for allowed in get_option("server.corsAllowedOrigins")}
        names = {"localhost", "127.0.0.1", *named} - {None}
        return address.netloc == host or (address.scheme in ("http", "https") and address.hostname in names)
    except ValueError:
        return False
