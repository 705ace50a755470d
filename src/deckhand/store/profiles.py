"""Who is playing. A profile has no name or password: whoever holds one of its tokens is it."""

import hashlib
import secrets

from sqlalchemy import insert, select, update

from deckhand.store.database import Database
from deckhand.store.schema import GUEST_ROLE, HOST_ROLE, games, profiles, rooms, tokens


class Profiles:
    def __init__(self, database: Database) -> None:
        self._database = database
        with database.reading() as connection:
            query = select(profiles.c.id).where(profiles.c.role == HOST_ROLE)
            self.host: str = connection.execute(query).scalar_one()

    def add_guest(self) -> str:
        profile = secrets.token_hex(8)
        with self._database.writing() as connection:
            connection.execute(insert(profiles).values(id=profile, role=GUEST_ROLE))
        return profile

    def issue_token(self, profile: str) -> str:
        token = secrets.token_urlsafe(24)
        with self._database.writing() as connection:
            connection.execute(insert(tokens).values(digest=_digest(token), profile_id=profile))
        return token

    def holder_of(self, token: str) -> str | None:
        with self._database.reading() as connection:
            query = select(tokens.c.profile_id).where(tokens.c.digest == _digest(token))
            return connection.execute(query).scalar()

    def give_games_to_host(self, guest: str) -> None:
        with self._database.writing() as connection:
            for owned in (games, rooms):
                connection.execute(
                    update(owned).where(owned.c.profile_id == guest).values(profile_id=self.host)
                )


def _digest(token: str) -> str:
    """Only this is stored, so a copy of the database lets nobody in."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
