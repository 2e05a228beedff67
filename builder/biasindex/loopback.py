"""A web app that only this machine's user can reach."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

import uvicorn
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from biasindex.errors import InputError

_OWN_NAMES = ("127.0.0.1", "localhost")
_REFUSAL = "Refused: this server answers only its own pages, at 127.0.0.1 or localhost."
_HEADERS = {"Cache-Control": "no-store", "X-Frame-Options": "SAMEORIGIN", "X-Content-Type-Options": "nosniff"}


@contextmanager
def serving(app: ASGIApp, port: int = 0) -> Iterator[str]:
    """Runs `app` in the background, and gives its origin. Port 0 takes a free one."""
    try:
        listener = socket.create_server((_OWN_NAMES[0], port))
    except (OSError, OverflowError) as error:
        raise InputError(f"Port {port} can't be used ({error}). Choose another with --port.") from None
    server = uvicorn.Server(
        uvicorn.Config(_guarded(app), log_level="error", lifespan="off", ws="none", proxy_headers=False)
    )
    thread = Thread(target=server.run, args=([listener],), daemon=True)
    with listener:
        thread.start()
        try:
            yield f"http://{_OWN_NAMES[0]}:{listener.getsockname()[1]}"
        finally:
            server.should_exit = server.force_exit = True
            thread.join()


def _guarded(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = app if _is_own(scope) else PlainTextResponse(_REFUSAL, 403)
        await answer(scope, receive, send_with_headers)

    return guarded


def _is_own(scope: Scope) -> bool:
    """Another site can point its name at loopback, or have the user's browser send a request here."""
    headers = Headers(scope=scope)
    host = headers.get("host", "").lower()
    # Any port will do, since a tunnel may forward another.
    name, _, port = host.partition(":")
    follows_link = scope["method"] == "GET" and headers.get("sec-fetch-dest") == "document"
    return (
        name in _OWN_NAMES
        and (not port or port.isdigit())
        and headers.get("origin", f"http://{host}") == f"http://{host}"
        and (follows_link or headers.get("sec-fetch-site", "none") in ("none", "same-origin"))
    )
