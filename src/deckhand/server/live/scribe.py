"""Saving the events of all live tables. Those that come while the disk is busy share its next wait."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from deckhand.binary_hacker.table import Event
from deckhand.saved.binary_hacker import BinaryHackerTables, SavedTable
from deckhand.store.database import Database
from deckhand.store.errors import StoreError
from deckhand.store.games import Entry

_RETRY_SECONDS = 0.5
_SECONDS_TO_GATHER = 0.015


class Scribe:
    def __init__(self, database: Database, tables: BinaryHackerTables) -> None:
        self._database, self._tables = database, tables
        self._waiting: list[tuple[Entry, asyncio.Future[bool]]] = []
        self._writer: asyncio.Task[None] | None = None
        # Its own, so that no pile of other work can come between a table and the disk.
        self._thread = ThreadPoolExecutor(1, "scribe")

    async def append(self, saved: SavedTable, event: Event) -> SavedTable:
        """The table as it is on disk afterwards."""
        if trouble := self._database.write_trouble:
            raise StoreError(trouble.reason, trouble.detail)
        changed, entry = saved.after(event)
        is_stored = asyncio.get_running_loop().create_future()
        self._waiting.append((entry, is_stored))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())
        if await asyncio.shield(is_stored):
            return changed
        # A write that seemed to fail went through, or a backup has been restored. The store is right.
        return await asyncio.to_thread(self._tables.reload, saved.id)

    async def recovery(self) -> None:
        """Wait until it is worth trying again."""
        await asyncio.sleep(_RETRY_SECONDS)
        while self._database.write_trouble:
            await asyncio.sleep(_RETRY_SECONDS)

    async def _write(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            writing = self._thread.submit(self._tables.stored.append_all, [entry for entry, _ in batch])
            try:
                stored = {id(entry) for entry in await asyncio.wrap_future(writing)}
            except Exception as error:
                # Those who came meanwhile would only wait as long again for the same answer.
                batch, self._waiting = batch + self._waiting, []
                for _, is_stored in batch:
                    is_stored.set_exception(error)
            else:
                for entry, is_stored in batch:
                    is_stored.set_result(id(entry) in stored)
            # With many tables, fewer and fuller transactions leave the processor more time for them.
            if len(batch) + len(self._waiting) > 1:
                await asyncio.sleep(_SECONDS_TO_GATHER)
