"""Binary Hacker's pages, and the private routes behind them."""

import asyncio
import secrets
from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from pydantic import AfterValidator, BaseModel, Field

from deckhand.binary_hacker.bots import Strength
from deckhand.binary_hacker.options import TOKENS, Options, Seat, with_bots
from deckhand.records.errors import IllegalError
from deckhand.records.phrase import Phrase
from deckhand.records.words import read_word
from deckhand.server.live import LiveTable
from deckhand.server.responses import PageNumber, download, go_to, listing, page
from deckhand.server.visitor import CurrentVisitor, Visitor

router = APIRouter()

_OWNERS_SEAT = 0
_SEED_BITS = 128


class NewTable(BaseModel):
    bots: int = Field(2, ge=1, le=7)
    strength: Strength = Strength.GENTLE
    token: Annotated[str, AfterValidator(lambda token: read_word(token, TOKENS))] = "rocket"
    length: Literal["match", "game"] = "match"
    deck: Literal["standard", "expanded"] = "standard"
    countdown: Literal["0", "3", "5"] = "0"
    direction: Literal["clockwise", "counterclockwise"] = "clockwise"
    first: int | Literal["lot"] = _OWNERS_SEAT
    memory: bool = False
    any_four: bool = False

    def options(self) -> Options:
        seats = with_bots([Seat("You", self.token)], self.bots, self.strength)
        first = secrets.randbelow(len(seats)) if self.first == "lot" else self.first
        if not 0 <= first < len(seats):
            raise IllegalError(Phrase("the first Revealer must be one of the players"))
        return Options(
            seats,
            seed=secrets.randbits(_SEED_BITS),
            first=first,
            clockwise=self.direction == "clockwise",
            expanded=self.deck == "expanded",
            any_four=self.any_four,
            countdown=int(self.countdown),
            memory=self.memory,
            match=self.length == "match",
        )


class SeatAction(BaseModel):
    moment: int
    type: str = Field(max_length=20)
    value: int | None = None


@router.get("/binary-hacker")
def lobby(visitor: CurrentVisitor, number: PageNumber = 1) -> Response:
    stored = visitor.services.binary_hacker.stored
    return page(
        visitor,
        "binary_hacker/lobby.html",
        tokens=TOKENS,
        listing=listing(stored, visitor.profile, number),
    )


@router.get("/binary-hacker/tables/{table_id}")
def table(visitor: CurrentVisitor, table_id: str) -> Response:
    stored = visitor.services.binary_hacker.stored.find(visitor.profile, table_id)
    return page(visitor, "binary_hacker/table.html", data={"id": stored.id})


@router.get("/binary-hacker/tables/{table_id}/games/{number}/record")
def export(visitor: CurrentVisitor, table_id: str, number: int) -> Response:
    tables = visitor.services.binary_hacker
    saved = tables.load(tables.stored.find(visitor.profile, table_id))
    finished = [game for game in saved.table.games if game.is_over]
    if not 1 <= number <= len(finished):
        raise IllegalError(Phrase("only a finished game can be exported, since its record holds the deck"))
    return download(finished[number - 1].record, f"binary-hacker-{saved.id}-{number}.txt")


@router.post("/_api/binary-hacker/tables")
def start(visitor: CurrentVisitor, new: NewTable) -> Response:
    return _seat_visitor(visitor, new.options())


@router.post("/_api/binary-hacker/tables/{table_id}/rematch")
def rematch(visitor: CurrentVisitor, table_id: str) -> Response:
    stored = visitor.services.binary_hacker.stored.find(visitor.profile, table_id)
    options = Options.from_json(stored.settings)
    return _seat_visitor(visitor, replace(options, seed=secrets.randbits(_SEED_BITS), memory=False))


@router.get("/_api/binary-hacker/tables/{table_id}")
async def watch(visitor: CurrentVisitor, request: Request, table_id: str, known: str = "") -> Response:
    live = await _open(visitor, table_id)
    reasons = [asyncio.create_task(_departure(request)), asyncio.create_task(visitor.services.closing.wait())]
    stop = asyncio.create_task(asyncio.wait(reasons, return_when=asyncio.FIRST_COMPLETED))
    try:
        return JSONResponse(await live.watch(_OWNERS_SEAT, known, stop))
    finally:
        for task in (stop, *reasons):
            task.cancel()


@router.post("/_api/binary-hacker/tables/{table_id}")
async def act(visitor: CurrentVisitor, table_id: str, action: SeatAction) -> Response:
    live = await _open(visitor, table_id)
    return JSONResponse({"counted": await live.act(_OWNERS_SEAT, (action.type, action.value), action.moment)})


def _seat_visitor(visitor: Visitor, options: Options) -> Response:
    table_id = visitor.services.binary_hacker.start(visitor.own_profile(), options)
    return go_to(visitor, f"/binary-hacker/tables/{table_id}")


async def _open(visitor: Visitor, table_id: str) -> LiveTable:
    return await visitor.services.live.open(await run_in_threadpool(lambda: visitor.profile), table_id)


async def _departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
