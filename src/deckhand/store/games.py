"""Games with their events and reviews, and documents, in a SQL database."""

import json
import logging
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    Text,
    and_,
    bindparam,
    cast,
    delete,
    insert,
    select,
    update,
)

from deckhand.app.errors import DAMAGED, NoSuchGameError, StaleError, StoreError
from deckhand.app.storage import GAME_ID, Entry, GameStore, Json, StoredGame, now
from deckhand.store.database import Database
from deckhand.store.documents import parse_or_empty, unparsed
from deckhand.store.schema import documents, events, games, profiles, reviews

_Row = tuple[str | int, ...]

_GAMES = select(
    *(games.c.id, unparsed(games.c.settings), games.c.status, unparsed(games.c.summary)),
    *(games.c.version, games.c.updated_at),
)
_VERSIONS = (
    select(games.c.id, games.c.version)
    .where(games.c.id.in_(bindparam("ids")))
    .with_for_update(key_share=True)
)
# Every event of every live table is written with these. As plain SQL they cost a quarter less.
_UPDATE_GAME = "UPDATE games SET version = ?, updated_at = ?, status = ?, summary = ? WHERE id = ?"
_INSERT_EVENT = "INSERT INTO events (game_id, number, body, saved_at) VALUES (?, ?, ?, ?)"
_DELETE_EVENTS = "DELETE FROM events WHERE game_id = ?"


class SqlStorage:
    """Implements the application's `Storage` on a database."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def games(self, kind: str) -> GameStore:
        return SqlGames(self._database, kind)

    def list_all(self) -> list[tuple[str, str, str | None]]:
        """Return the id and kind of every game, with the code of its room if it has one."""
        with self._database.reading() as connection:
            rows = connection.execute(select(games.c.id, games.c.kind, games.c.room_code))
            return [(row.id, row.kind, row.room_code) for row in rows]

    def document_owners(self) -> list[str]:
        """Return the profiles that have any document."""
        with self._database.reading() as connection:
            return list(connection.scalars(select(documents.c.profile_id).distinct()))

    def find_review(self, game_id: str, key: str) -> Json | None:
        query = select(unparsed(reviews.c.body)).where(reviews.c.game_id == game_id, reviews.c.key == key)
        with self._database.reading() as connection:
            found = connection.scalar(query)
        # A corrupt review is made afresh.
        return (parse_or_empty(found) or None) if found else None

    def save_review(self, game_id: str, key: str, review: Json) -> None:
        with self._database.writing() as connection:
            # Locking the game makes a rival in another process wait, where its insert would fail.
            if not connection.execute(_VERSIONS, {"ids": [game_id]}).first():
                raise NoSuchGameError
            connection.execute(delete(reviews).where(reviews.c.game_id == game_id))
            connection.execute(insert(reviews), {"game_id": game_id, "key": key, "body": review})

    def documents(self, profile: str | None, prefix: str) -> dict[str, Json]:
        query = select(documents.c.key, unparsed(documents.c.body)).where(
            documents.c.profile_id == profile, documents.c.key.startswith(prefix, autoescape=True)
        )
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(documents.c.key)).all()
        # SQLite's LIKE ignores case.
        return {key: parse_or_empty(body) for key, body in rows if key.startswith(prefix)}

    def save_documents(
        self, profile: str, changes: Mapping[str, Json | None], *, erase: bool = False
    ) -> None:
        rows = [{"profile_id": profile, "key": key, "body": body} for key, body in changes.items()]
        old = delete(documents).where(documents.c.profile_id == profile, documents.c.key == bindparam("key"))
        with self._database.writing() as connection:
            connection.execute(
                select(profiles).where(profiles.c.id == profile).with_for_update(key_share=True)
            )
            if rows:
                connection.execute(old, [{"key": key} for key in changes])
            if kept := [row for row in rows if row["body"] is not None]:
                connection.execute(insert(documents), kept)
        if erase:
            self._database.forget_deleted()

    def report_corruption(self, game_id: str) -> None:
        logging.getLogger("deckhand").error("The saved game %s is damaged, and is left out.", game_id)

    def erase(self, profile: str) -> None:
        with self._database.writing() as connection:
            _delete_games(connection, and_(games.c.profile_id == profile, games.c.room_code.is_(None)))
            connection.execute(delete(documents).where(documents.c.profile_id == profile))
        self._database.forget_deleted()


class SqlGames(GameStore):
    """The games of one kind in a database."""

    def __init__(self, database: Database, kind: str) -> None:
        self._database = database
        self._kind = kind

    def insert(self, profile: str, game: StoredGame, events: Sequence[Json], room: str | None = None) -> bool:
        row = {"profile_id": profile, "kind": self._kind, "room_code": room, "created_at": now()}
        with self._database.writing() as connection:
            if connection.execute(_VERSIONS, {"ids": [game.id]}).first():
                return False
            connection.execute(insert(games), asdict(game) | row)
            _insert_events(connection, game.id, events)
        return True

    def append_all(self, entries: Sequence[Entry]) -> list[Entry]:
        with self._database.writing() as connection:
            rows = connection.execute(_VERSIONS, {"ids": [entry.game_id for entry in entries]})
            versions = {row.id: row.version for row in rows}
            fresh = []
            for entry in entries:
                if versions.get(entry.game_id) == entry.version:
                    versions[entry.game_id] += 1
                    fresh.append(entry)
            if fresh:
                _run_for_each(connection, _UPDATE_GAME, [_game_row(entry) for entry in fresh])
                _run_for_each(
                    connection,
                    _INSERT_EVENT,
                    [_event_row(entry.game_id, entry.version, entry.event) for entry in fresh],
                )
        return fresh

    def find(self, profile: str | None, game_id: str) -> StoredGame:
        # PostgreSQL refuses some characters outright.
        if not re.fullmatch(GAME_ID, game_id):
            raise NoSuchGameError
        return self._one(_GAMES.where(self._own(profile), games.c.id == game_id))

    def find_any(self, game_id: str) -> StoredGame:
        return self._one(_GAMES.where(games.c.id == game_id))

    def events(self, game: StoredGame) -> list[Json]:
        query = (
            select(events.c.body)
            .where(events.c.game_id == game.id, events.c.number < game.version)
            .order_by(events.c.number)
        )
        with self._database.reading() as connection:
            found = list(connection.execute(query).scalars())
        if len(found) != game.version:
            raise StoreError(DAMAGED, f"game {game.id} lacks events")
        return found

    def recent(
        self, profile: str | None, *, limit: int | None = None, offset: int = 0, status: str | None = None
    ) -> list[StoredGame]:
        query = _GAMES.where(self._own(profile))
        if status:
            query = query.where(games.c.status == status)
        return self._all(query.order_by(games.c.updated_at.desc(), games.c.id).limit(limit).offset(offset))

    def with_setting(self, profile: str, key: str, value: int | str) -> list[StoredGame]:
        # The database's JSON functions would fail on any one corrupt row.
        pair = json.dumps({key: value})[1:-1]
        query = _GAMES.where(self._own(profile), cast(games.c.settings, Text).contains(pair, autoescape=True))
        return [game for game in self._all(query) if game.settings.get(key) == value]

    def rewrite(self, old: StoredGame, new: StoredGame, events: Sequence[Json] | None = None) -> None:
        unchanged = and_(games.c.id == old.id, games.c.version == old.version)
        with self._database.writing() as connection:
            if not connection.execute(update(games).where(unchanged).values(asdict(new))).rowcount:
                raise StaleError
            if events is not None:
                _run_for_each(connection, _DELETE_EVENTS, [(old.id,)])
                _insert_events(connection, old.id, events)

    def delete(self, profile: str, game_ids: Collection[str]) -> None:
        with self._database.writing() as connection:
            _delete_games(connection, and_(self._own(profile), games.c.id.in_(game_ids)))
        self._database.forget_deleted()

    def _own(self, profile: str | None) -> ColumnElement[bool]:
        return and_(games.c.profile_id == profile, games.c.kind == self._kind, games.c.room_code.is_(None))

    def _one(self, query: Executable) -> StoredGame:
        for game in self._all(query):
            return game
        raise NoSuchGameError

    def _all(self, query: Executable) -> list[StoredGame]:
        with self._database.reading() as connection:
            return [
                StoredGame(game_id, parse_or_empty(settings), status, parse_or_empty(summary), *rest)
                for game_id, settings, status, summary, *rest in connection.execute(query)
            ]


def _delete_games(connection: Connection, condition: ColumnElement[bool]) -> None:
    for part in (events, reviews):
        connection.execute(delete(part).where(part.c.game_id.in_(select(games.c.id).where(condition))))
    connection.execute(delete(games).where(condition))


def _insert_events(connection: Connection, game_id: str, bodies: Sequence[Json]) -> None:
    _run_for_each(connection, _INSERT_EVENT, [_event_row(game_id, *event) for event in enumerate(bodies)])


def _run_for_each(connection: Connection, statement: str, rows: list[_Row]) -> None:
    marker = "?" if connection.dialect.paramstyle == "qmark" else "%s"
    connection.exec_driver_sql(statement.replace("?", marker), rows)


def _game_row(entry: Entry) -> _Row:
    status, summary = entry.progress
    return entry.version + 1, entry.updated_at or now(), status, json.dumps(summary), entry.game_id


def _event_row(game_id: str, number: int, event: Json) -> _Row:
    return game_id, number, json.dumps(event), now()
