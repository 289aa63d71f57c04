"""Puts polyfill.js at the top of Streamlit's page, which is otherwise blank in older browsers."""

from pathlib import Path

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.file_util import get_static_dir
from streamlit.web.server.starlette import starlette_app

_PAGE = (Path(get_static_dir()) / "index.html").read_bytes()
_SCRIPT = b"<script>%s</script>" % Path(__file__).with_suffix(".js").read_bytes()
_MENDED = _PAGE.replace(b"<script", _SCRIPT + b"<script", 1)


def _mending(app: ASGIApp) -> ASGIApp:
    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        held: list[Message] = []

        async def send_mended(message: Message) -> None:
            if message["type"] == "http.response.start":  # its length depends on what follows
                held.append(message)
                return
            if held:
                start = held.pop()
                if message.get("body") == _PAGE:
                    message = {**message, "body": _MENDED}
                    MutableHeaders(scope=start)["content-length"] = str(len(_MENDED))
                await send(start)
            await send(message)

        is_visit = scope["type"] == "http" and "text/html" in Headers(scope=scope).get("accept", "")
        await app(scope, receive, send_mended if is_visit else send)

    return respond


def add_polyfill() -> None:
    """Before the server starts. It comes last, so that it sees the page uncompressed."""
    usual = starlette_app.create_streamlit_middleware
    starlette_app.create_streamlit_middleware = lambda: [*usual(), Middleware(_mending)]
