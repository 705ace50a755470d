"""Who is playing. A profile has no name or password: whoever holds one of its tokens is it."""

import hashlib
import secrets
import threading
from typing import NamedTuple

from cachetools import LRUCache
from sqlalchemy import Connection, insert, select, update

from deckhand.store.database import Database
from deckhand.store.schema import GUEST_ROLE, HOST_ROLE, games, profiles, rooms, tokens

_HOLDERS_KEPT = 10_000


class Guest(NamedTuple):
    profile: str
    token: str


class Profiles:
    def __init__(self, database: Database) -> None:
        self._database = database
        with database.reading() as connection:
            query = select(profiles.c.id).where(profiles.c.role == HOST_ROLE)
            self.host: str = connection.execute(query).scalar_one()
        # A token never changes hands, so this can't go out of date.
        self._holders: LRUCache[str, str] = LRUCache(_HOLDERS_KEPT)
        self._lock = threading.Lock()

    def add_guest(self) -> Guest:
        profile = secrets.token_hex(8)
        with self._database.writing() as connection:
            connection.execute(insert(profiles), {"id": profile, "role": GUEST_ROLE})
            return Guest(profile, _issue(connection, profile))

    def issue_token(self, profile: str) -> str:
        with self._database.writing() as connection:
            return _issue(connection, profile)

    def known_holder_of(self, token: str) -> str | None:
        """Only if that takes no query."""
        with self._lock:
            return self._holders.get(_digest(token))

    def holder_of(self, token: str) -> str | None:
        if known := self.known_holder_of(token):
            return known
        with self._database.reading() as connection:
            holder: str | None = connection.scalar(
                select(tokens.c.profile_id).where(tokens.c.digest == _digest(token))
            )
        if holder:
            with self._lock:
                self._holders[_digest(token)] = holder
        return holder

    def give_games_to_host(self, guest: str) -> None:
        with self._database.writing() as connection:
            for owned in (games, rooms):
                connection.execute(
                    update(owned).where(owned.c.profile_id == guest).values(profile_id=self.host)
                )


def _issue(connection: Connection, profile: str) -> str:
    token = secrets.token_urlsafe(24)
    connection.execute(insert(tokens), {"digest": _digest(token), "profile_id": profile})
    return token


def _digest(token: str) -> str:
    """Only this is stored, so a copy of the database lets nobody in."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
