"""Games: their settings, and an append-only log of what happened in each."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, insert, select, update

from deckhand.store.database import Database, now
from deckhand.store.errors import NoSuchGameError, StaleError
from deckhand.store.schema import events, games

Json = Mapping[str, Any]


class Progress(NamedTuple):
    """What a list shows of a game, without replaying it."""

    status: str
    summary: Json


@dataclass(frozen=True)
class StoredGame:
    id: str
    settings: Json
    status: str
    summary: Json
    version: int
    """The number of events."""
    updated_at: int


_COLUMNS = [games.c[field.name] for field in fields(StoredGame)]


class Games:
    """The games of one kind."""

    def __init__(self, database: Database, kind: str) -> None:
        self._database = database
        self._kind = kind

    def create(
        self, profile: str, settings: Json, first_event: Json, progress: Progress, room: str | None = None
    ) -> str:
        game_id = secrets.token_hex(6)
        row = {"id": game_id, "profile_id": profile, "kind": self._kind, "settings": settings, "version": 1}
        with self._database.writing() as connection:
            connection.execute(
                insert(games),
                row | progress._asdict() | {"room_code": room, "created_at": now(), "updated_at": now()},
            )
            _log(connection, game_id, 0, first_event)
        return game_id

    def append(self, game_id: str, version: int, event: Json, progress: Progress) -> None:
        """Add an event to a game that is still at `version`: of two rivals only one gets through."""
        with self._database.writing() as connection:
            changed = connection.execute(
                update(games).where(games.c.id == game_id, games.c.version == version),
                {"version": version + 1, "updated_at": now(), **progress._asdict()},
            )
            if not changed.rowcount:
                raise StaleError
            _log(connection, game_id, version, event)

    def find(self, profile: str | None, game_id: str) -> StoredGame:
        return self._one(self._own(profile), games.c.id == game_id)

    def find_any(self, game_id: str) -> StoredGame:
        """Whoever owns it. Not for an id that a visitor gave."""
        return self._one(games.c.id == game_id)

    def events(self, game: StoredGame, start: int = 0) -> list[Json]:
        query = (
            select(events.c.body)
            .where(events.c.game_id == game.id, events.c.number.between(start, game.version - 1))
            .order_by(events.c.number)
        )
        with self._database.reading() as connection:
            return list(connection.execute(query).scalars())

    def recent(
        self, profile: str | None, *, limit: int, offset: int = 0, status: str | None = None
    ) -> list[StoredGame]:
        query = select(*_COLUMNS).where(self._own(profile))
        if status:
            query = query.where(games.c.status == status)
        query = query.order_by(games.c.updated_at.desc(), games.c.id).limit(limit).offset(offset)
        with self._database.reading() as connection:
            return [StoredGame(*row) for row in connection.execute(query)]

    def unfinished(self, profile: str | None) -> StoredGame | None:
        """The game that Continue opens."""
        return next(iter(self.recent(profile, limit=1, status="playing")), None)

    def _own(self, profile: str | None) -> ColumnElement[bool]:
        """A table in a room is reached only through that room."""
        return and_(games.c.profile_id == profile, games.c.kind == self._kind, games.c.room_code.is_(None))

    def _one(self, *conditions: ColumnElement[bool]) -> StoredGame:
        with self._database.reading() as connection:
            row = connection.execute(select(*_COLUMNS).where(*conditions)).first()
        if row is None:
            raise NoSuchGameError
        return StoredGame(*row)


def _log(connection: Connection, game_id: str, number: int, event: Json) -> None:
    connection.execute(
        insert(events), {"game_id": game_id, "number": number, "body": event, "saved_at": now()}
    )
