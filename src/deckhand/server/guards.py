"""Checks before every request, and headers on every answer."""

from fastapi import Request
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from deckhand.records.errors import explain
from deckhand.records.phrase import Phrase
from deckhand.records.text import MAX_RECORD_BYTES, too_large
from deckhand.server.refusals import refuse

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["Cache-Control"] = _caching(scope["path"])
            await send(message)

        app = self._app
        if scope["type"] == "http" and (objection := _objection(Request(scope))):
            app = refuse(Request(scope), *objection)
        elif scope["type"] == "websocket" and _is_from_other_site(Headers(scope=scope)):
            app = WebSocketClose()
        await app(scope, receive, send_with_headers)


def _caching(path: str) -> str:
    """Pictures are drawn afresh with each view, so they must not be asked for each time."""
    if path.startswith("/static/art/"):
        return "max-age=3600"
    return "no-cache" if path.startswith("/static/") else "no-store"


def _is_from_other_site(headers: Headers) -> bool:
    origin = headers.get("origin")
    return bool(origin and origin.partition("://")[2] != headers.get("host"))


def _objection(request: Request) -> tuple[int, Phrase] | None:
    headers = request.headers
    if request.method != "GET" and _is_from_other_site(headers):
        return 403, Phrase("Other sites cannot play for you.")
    if "transfer-encoding" in headers:
        return 411, Phrase("A request must state its length.")
    if int(headers.get("content-length", 0)) > MAX_RECORD_BYTES:
        return 413, explain(too_large())
    return None
