"""The venues that are in memory. Each is there only once, and is let go once it has long been empty."""

import asyncio
from collections.abc import Callable
from typing import TypeVar, cast

from deckhand.binary_hacker.party import Party
from deckhand.classroom.roster import Roster
from deckhand.saved.rooms import SavedRooms
from deckhand.server.live.classroom import LiveClass
from deckhand.server.live.clock import Clock
from deckhand.server.live.party import LiveParty
from deckhand.server.live.venue import OwnTable, Venue
from deckhand.store.rooms import read_code

_IDLE_SECONDS = 600.0

_Kind = TypeVar("_Kind", bound=Venue)


class Venues:
    def __init__(self, parties: SavedRooms[Party], classes: SavedRooms[Roster], clock: Clock) -> None:
        self._parties, self._classes, self._clock = parties, classes, clock
        self._open: dict[str, Venue] = {}
        self._used_at: dict[str, float] = {}

    async def own_table(self, profile: str | None, table_id: str) -> OwnTable:
        tables = self._parties.tables
        stored = await asyncio.to_thread(tables.stored.find, profile, table_id)
        return await self._only(table_id, lambda: OwnTable(tables, tables.load(stored), self._clock))

    async def room(self, typed_code: str) -> LiveParty | LiveClass:
        stored = await asyncio.to_thread(self._parties.stored.find, read_code(typed_code))
        room: LiveParty | LiveClass
        if stored.kind == self._classes.kind:
            room = await self._only(stored.code, lambda: LiveClass(self._classes, stored, self._clock))
        else:
            room = await self._only(stored.code, lambda: LiveParty(self._parties, stored, self._clock))
        room.owner = stored.owner
        return room

    async def delete(self, room: LiveParty | LiveClass) -> None:
        await room.delete()
        self._open.pop(room.code, None)

    async def _only(self, key: str, load: Callable[[], _Kind]) -> _Kind:
        now = self._used_at[key] = self._clock.seconds()
        if key not in self._open:
            loaded = await asyncio.to_thread(load)
            self._let_idle_go(now)
            self._open.setdefault(key, loaded)
        return cast(_Kind, self._open[key])

    def _let_idle_go(self, now: float) -> None:
        for key, used_at in list(self._used_at.items()):
            if key in self._open and self._open[key].audience:
                self._used_at[key] = now
            elif now - used_at > _IDLE_SECONDS:
                self._open.pop(key, None)
                del self._used_at[key]
