"""Rooms: a table of friends or a class, found by its code. Its state is one document."""

import secrets
import unicodedata
from dataclasses import dataclass

from sqlalchemy import delete, insert, select, update

from deckhand.store.database import Database, now
from deckhand.store.errors import NoSuchRoomError, StaleError
from deckhand.store.games import Json
from deckhand.store.schema import events, games, rooms

# No two of these look alike, and without vowels they spell no words.
CODE_LETTERS = "CDFGHJKMNPRTWXY34679"
CODE_LENGTH = 5
_DASHES = "-‐−–—ー"


@dataclass(frozen=True)
class StoredRoom:
    code: str
    owner: str
    kind: str
    state: Json
    version: int
    updated_at: int


_ROOMS = select(
    rooms.c.code, rooms.c.profile_id, rooms.c.kind, rooms.c.state, rooms.c.version, rooms.c.updated_at
)


def read_code(typed: str) -> str:
    """A code as people type it: in any case, with spaces or dashes, or in full width."""
    letters = unicodedata.normalize("NFKC", typed).upper()
    code = "".join(letter for letter in letters if not letter.isspace() and letter not in _DASHES)
    if len(code) != CODE_LENGTH or not set(code) <= set(CODE_LETTERS):
        raise NoSuchRoomError
    return code


class Rooms:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, owner: str, kind: str, state: Json) -> str:
        row = {"profile_id": owner, "kind": kind, "state": state, "version": 1}
        with self._database.writing() as connection:
            while True:
                code = "".join(secrets.SystemRandom().sample(CODE_LETTERS, CODE_LENGTH))
                if connection.execute(select(rooms.c.code).where(rooms.c.code == code)).first() is None:
                    break
            connection.execute(insert(rooms), row | {"code": code, "created_at": now(), "updated_at": now()})
        return code

    def find(self, code: str) -> StoredRoom:
        with self._database.reading() as connection:
            row = connection.execute(_ROOMS.where(rooms.c.code == code)).first()
        if row is None:
            raise NoSuchRoomError
        return StoredRoom(*row)

    def owned(self, profile: str | None, kind: str, *, limit: int) -> list[StoredRoom]:
        query = _ROOMS.where(rooms.c.profile_id == profile, rooms.c.kind == kind)
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(rooms.c.updated_at.desc()).limit(limit))
            return [StoredRoom(*row) for row in rows]

    def save(self, code: str, version: int, state: Json) -> None:
        """Replace the state of a room that is still at `version`."""
        with self._database.writing() as connection:
            changed = connection.execute(
                update(rooms).where(rooms.c.code == code, rooms.c.version == version),
                {"state": state, "version": version + 1, "updated_at": now()},
            )
            if not changed.rowcount:
                raise StaleError

    def delete(self, code: str) -> None:
        """The room with all its tables, leaving nothing of them in the file."""
        its_games = select(games.c.id).where(games.c.room_code == code)
        with self._database.writing() as connection:
            connection.execute(delete(events).where(events.c.game_id.in_(its_games)))
            connection.execute(delete(games).where(games.c.room_code == code))
            connection.execute(delete(rooms).where(rooms.c.code == code))
        self._database.forget_deleted()
