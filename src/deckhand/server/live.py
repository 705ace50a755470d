"""Binary Hacker tables in real time.

A table is driven by those who watch it: each waits for the next change or the next timed event, and
plays that event when it is due. So table time stands still while nobody is there.
"""

import asyncio
import hashlib
import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from deckhand.binary_hacker.pacing import next_event
from deckhand.binary_hacker.table import Action, Event
from deckhand.binary_hacker.view import seat_view
from deckhand.saved.binary_hacker import BinaryHackerTables, SavedTable
from deckhand.store.games import StoredGame

_LONGEST_WATCH = 20.0
_IDLE_SECONDS = 600.0
# Between one answer and the next request a seat is still there.
_GRACE_SECONDS = 0.25


@dataclass(frozen=True)
class Clock:
    speed: float = 1.0
    """Seconds at the table for each real one."""
    seconds: Callable[[], float] = time.monotonic


class LiveTable:
    def __init__(self, tables: BinaryHackerTables, saved: SavedTable, clock: Clock) -> None:
        self.saved = saved
        self._tables, self._clock = tables, clock
        self._time = float(saved.table.changed_at)
        self._last_tick = clock.seconds()
        self._watchers: set[asyncio.Event] = set()
        self._lock = asyncio.Lock()

    @property
    def is_idle(self) -> bool:
        return not self._watchers and self._clock.seconds() - self._last_tick > _IDLE_SECONDS

    async def act(self, seat: int, action: Action, moment: int) -> bool:
        """False if the action was dropped, as too late or not on offer."""
        arrived = self._tick()
        async with self._lock:
            await self._play_due(arrived)
            table = self.saved.table
            event = table.plan_action(seat, action, moment, max(arrived, table.changed_at))
            if event:
                await self._append(event)
            return event is not None

    async def watch(self, seat: int, known_tag: str, stop: "asyncio.Future[Any]") -> dict[str, Any]:
        """The seat's view, once it differs from the one it knows. Hidden events don't end the wait."""
        self._tick()
        give_up_at = self._clock.seconds() + _LONGEST_WATCH
        changed = asyncio.Event()
        self._watchers.add(changed)
        stop.add_done_callback(lambda _: changed.set())
        try:
            while True:
                async with self._lock:
                    await self._play_due(self._tick())
                changed.clear()
                view = seat_view(self.saved.table, seat)
                tag = hashlib.sha256(json.dumps(view).encode()).hexdigest()[:16]
                patience = give_up_at - self._clock.seconds()
                if tag != known_tag or stop.done() or patience <= 0:
                    return {"view": view, "tag": tag, "now": self._tick()}
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), min(patience, self._seconds_to_next_event()))
        finally:
            self._tick()
            self._watchers.remove(changed)

    async def catch_up(self, stored: StoredGame) -> None:
        """Follow the store, should another server have played at this table."""
        async with self._lock:
            if stored.version > self.saved.version:
                self.saved = await asyncio.to_thread(self._tables.load, stored)
                self._time = max(self._time, self.saved.table.changed_at)

    def _tick(self) -> int:
        now = self._clock.seconds()
        elapsed, self._last_tick = now - self._last_tick, now
        self._time += 1000 * self._clock.speed * (elapsed if self._watchers else min(elapsed, _GRACE_SECONDS))
        return int(self._time)

    def _seconds_to_next_event(self) -> float:
        event = next_event(self.saved.table)
        return (event["at"] + 1 - self._tick()) / 1000 / self._clock.speed if event else _LONGEST_WATCH

    async def _play_due(self, now: int) -> None:
        while (event := next_event(self.saved.table)) and event["at"] <= now:
            await self._append(event)

    async def _append(self, event: Event) -> None:
        self.saved = await asyncio.to_thread(self._tables.append, self.saved, event)
        for watcher in self._watchers:
            watcher.set()


class LiveTables:
    def __init__(self, tables: BinaryHackerTables, clock: Clock) -> None:
        self._tables, self._clock = tables, clock
        self._live: dict[str, LiveTable] = {}

    async def open(self, profile: str | None, table_id: str) -> LiveTable:
        stored = await asyncio.to_thread(self._tables.stored.find, profile, table_id)
        if table_id not in self._live:
            saved = await asyncio.to_thread(self._tables.load, stored)
            self._live = {key: live for key, live in self._live.items() if not live.is_idle}
            self._live.setdefault(table_id, LiveTable(self._tables, saved, self._clock))
        live = self._live[table_id]
        await live.catch_up(stored)
        return live
