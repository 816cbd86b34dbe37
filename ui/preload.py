"""Has the browser compile Plotly, which takes a second, while the server is still importing."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_SCRIPT = b'<script type="module" async src="./_byhand/early.js"></script>'


def with_early_script(app: ASGIApp) -> ASGIApp:
    """Middleware that ends Streamlit's page with the stage's first script."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "text/html" not in Headers(scope=scope).get("accept", ""):
            return await app(scope, receive, send)
        del MutableHeaders(scope=scope)["accept-encoding"]
        extra = b""

        async def extended(message: Message) -> None:
            nonlocal extra
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if message["status"] == 200 and headers.get("content-type", "").startswith("text/html"):
                    extra = _SCRIPT
                    del headers["content-length"]
            elif extra and not message.get("more_body"):
                message["body"] += extra
            await send(message)

        return await app(scope, receive, extended)

    return serve
