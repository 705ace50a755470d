"""The private routes by which a browser follows a venue: a WebSocket, or plain requests where that fails."""

import asyncio
from collections.abc import Coroutine
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ValidationError

from deckhand.records.phrase import Phrase
from deckhand.server.errors import RefusalError
from deckhand.server.live.line import HEARTBEAT_SECONDS, Line
from deckhand.server.live.table import SeatAction
from deckhand.server.visitor import CurrentVisitor, Visitor
from deckhand.store.errors import NoSuchGameError, NoSuchRoomError, StaleError, StoreError

router = APIRouter(prefix="/_api/live")

_SILENCE_SECONDS = 3 * HEARTBEAT_SECONDS
_UNSUPPORTED_DATA = 1003
_LOST = Phrase("The connection was lost. Trying again…")

LineName = Annotated[str, Query(max_length=40)]


@dataclass(frozen=True)
class Target:
    screen: Literal["table", "seat", "desk", "projector"]
    key: str
    """The id of one's own table, or a room's code."""


WantedTarget = Annotated[Target, Depends()]


class Incoming(BaseModel):
    echo: int | None = None
    action: SeatAction | None = None


@router.websocket("/{screen}/{key}")
async def by_socket(visitor: CurrentVisitor, socket: WebSocket, target: WantedTarget) -> None:
    try:
        line = await _open_line(visitor, target)
    except (NoSuchGameError, NoSuchRoomError, StoreError):
        # The browser then asks by a plain request, which can say why.
        await socket.close()
        return
    with closing(line), suppress(WebSocketDisconnect, TimeoutError):
        await socket.accept()
        try:
            await _until_one_ends(_speak(socket, line), _listen(visitor, socket, line))
        except ValidationError:
            await socket.close(_UNSUPPORTED_DATA, "This message cannot be read.")


@router.get("/{screen}/{key}")
async def poll(
    visitor: CurrentVisitor, request: Request, target: WantedTarget, name: LineName, echo: int = 0
) -> Response:
    lines, key = visitor.services.polled_lines, (await visitor.find_profile(), target, name)
    line = lines.find(key)
    if line is None or line.number != echo:
        line = await _open_line(visitor, target)
    line.note_echo(echo)
    lines.keep(key, line)
    message = await _until_one_ends(line.next_message(), _departure(request), visitor.services.closing.wait())
    if lines.find(key) is not line:
        raise RefusalError(409, _LOST)
    if not isinstance(message, dict):
        lines.drop(key)
        raise RefusalError(503, _LOST)
    lines.keep(key, line)
    return JSONResponse(message)


@router.post("/{screen}/{key}")
async def act(visitor: CurrentVisitor, target: WantedTarget, name: LineName, action: SeatAction) -> Response:
    line = visitor.services.polled_lines.find((await visitor.find_profile(), target, name))
    if line is None:
        raise RefusalError(409, _LOST)
    await line.act(action)
    return JSONResponse({})


async def _open_line(visitor: Visitor, target: Target) -> Line:
    profile, venues = await visitor.find_profile(), visitor.services.venues
    venue = await (
        venues.own_table(profile, target.key) if target.screen == "table" else venues.room(target.key)
    )
    return Line(venue, profile, target.screen, visitor.services.clock)


async def _speak(socket: WebSocket, line: Line) -> None:
    while True:
        await socket.send_json(await line.next_message())


async def _listen(visitor: Visitor, socket: WebSocket, line: Line) -> None:
    while True:
        async with asyncio.timeout(_SILENCE_SECONDS):
            received = await socket.receive()
        if received["type"] == "websocket.disconnect":
            return
        incoming = Incoming.model_validate_json(received.get("text") or "")
        if incoming.echo is not None:
            line.note_echo(incoming.echo)
        try:
            if incoming.action:
                # An action that is being saved must reach the table, even if the socket breaks meanwhile.
                await asyncio.shield(line.act(incoming.action))
        except StoreError as error:
            await socket.send_json({"error": error.reason.render(visitor.translate)})
        except (StaleError, NoSuchGameError, NoSuchRoomError):
            # The view that follows shows how things stand.
            continue


async def _departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def _until_one_ends(*jobs: Coroutine[Any, Any, object]) -> object:
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        first, *_ = (task.result() for task in tasks if task in done)
        return first
    finally:
        for task in tasks:
            task.cancel()
