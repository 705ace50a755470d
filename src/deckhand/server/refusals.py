"""Every refusal, in the visitor's language: a line of JSON for scripts, a page for people."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from deckhand.records.errors import RecordError, explain
from deckhand.records.phrase import Phrase
from deckhand.records.words import quote
from deckhand.server.errors import RefusalError
from deckhand.server.responses import page
from deckhand.server.visitor import Visitor
from deckhand.store.errors import NoSuchGameError, NoSuchRoomError, StaleError, StoreError


def refuse(request: Request, status: int, reason: Phrase) -> Response:
    visitor = Visitor(request)
    text = reason.render(visitor.translate)
    text = text[:1].upper() + text[1:]
    if request.scope["path"].startswith("/_api/"):
        return JSONResponse({"error": text}, status)
    return page(visitor, "refusal.html", status, reason=text)


def handle_refusals(app: FastAPI) -> None:
    for kind in (
        RecordError,
        StaleError,
        NoSuchGameError,
        NoSuchRoomError,
        RefusalError,
        StoreError,
        RequestValidationError,
        HTTPException,
        ClientDisconnect,
    ):
        app.add_exception_handler(kind, lambda request, error: refuse(request, *_explain(error)))


def _explain(error: Exception) -> tuple[int, Phrase]:
    match error:
        case RecordError():
            return 422, explain(error)
        case StaleError():
            return 409, Phrase("The game has moved on in another window. This is how it stands now.")
        case NoSuchGameError():
            return 404, Phrase(
                "This browser has no such game. Games belong to the browser that started them."
            )
        case NoSuchRoomError():
            return 404, Phrase("No table or class has this code.")
        case RefusalError():
            return error.status, error.reason
        case StoreError():
            return 503, error.reason
        case RequestValidationError():
            where = [part for part in error.errors()[0]["loc"] if isinstance(part, str)]
            return 422, Phrase('"{field}" has a value that cannot be used.', field=quote(where[:2][-1]))
        case HTTPException(status_code=404):
            return 404, Phrase("There is no such page.")
    status = error.status_code if isinstance(error, HTTPException) else 400
    return status, Phrase("This request cannot be answered.")
