"""Storage in memory, for one thread. The static site copies its changes to IndexedDB before it replies."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, fields
from itertools import zip_longest
from typing import Any, Literal, NamedTuple, get_args

from deckhand.app.errors import DAMAGED, NoSuchGameError, StaleError, StoreError
from deckhand.app.storage import Entry, GameStore, Json, StoredGame, now

Table = Literal["games", "events", "reviews", "documents"]


class Row(NamedTuple):
    """One stored value, as JSON text. Its key is the game's id, and for an event `ID/NUMBER`.

    A document's key is `PROFILE/KEY`. A value of None says that the row is deleted.
    The site stores rows as they are, so their form falls under the promise on stored data.
    """

    table: Table
    key: str
    value: str | None


class MemoryStorage:
    """Implements `Storage`, and keeps a list of the rows that have changed."""

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self._tables: dict[Table, dict[str, str]] = {table: {} for table in get_args(Table)}
        self._changes: dict[tuple[Table, str], Row] = {}
        self.load(rows)

    def load(self, rows: Iterable[Row]) -> None:
        """Take in rows that were saved earlier or elsewhere. They don't count as changes."""
        for table, key, value in rows:
            if value is None:
                self._tables[table].pop(key, None)
            else:
                self._tables[table][key] = value

    def take_changes(self) -> list[Row]:
        """Return the rows that were written since the last call."""
        changes, self._changes = self._changes, {}
        return list(changes.values())

    def games(self, kind: str) -> GameStore:
        return _MemoryGames(self, kind)

    def find_review(self, game_id: str, key: str) -> Json | None:
        found = self.read("reviews", game_id)
        return found["body"] if found and found["key"] == key else None

    def save_review(self, game_id: str, key: str, review: Json) -> None:
        self.write("reviews", game_id, {"key": key, "body": review})

    def documents(self, profile: str | None, prefix: str) -> dict[str, Json]:
        keys = (key for key in self._tables["documents"] if key.startswith(f"{profile}/{prefix}"))
        return {key.partition("/")[2]: self.read("documents", key) for key in sorted(keys)}

    def save_documents(
        self, profile: str, changes: Mapping[str, Json | None], *, erase: bool = False
    ) -> None:
        for key, body in changes.items():
            self.write("documents", f"{profile}/{key}", body)

    def report_corruption(self, game_id: str) -> None:
        """Do nothing, since the player runs this host, and their page names the game."""

    def erase(self, profile: str) -> None:
        for row in list(self.read_all("games")):
            self.games(row["kind"]).delete(profile, [row["id"]])
        self.save_documents(profile, dict.fromkeys(self.documents(profile, "")))

    def read(self, table: Table, key: str) -> Any:
        """Return a row's value, or None if there is no such row."""
        return json.loads(self._tables[table].get(key, "null"))

    def read_all(self, table: Table) -> Iterator[Any]:
        return map(json.loads, self._tables[table].values())

    def write(self, table: Table, key: str, value: Json | None) -> None:
        text = None if value is None else json.dumps(value, separators=(",", ":"))
        row = self._changes[table, key] = Row(table, key, text)
        self.load([row])


class _MemoryGames(GameStore):
    def __init__(self, storage: MemoryStorage, kind: str) -> None:
        self._storage, self._kind = storage, kind

    def insert(self, profile: str, game: StoredGame, events: Sequence[Json], room: str | None = None) -> bool:
        if self._storage.read("games", game.id):
            return False
        self._storage.write(
            "games", game.id, asdict(game) | {"profile": profile, "kind": self._kind, "room": room}
        )
        for number, event in enumerate(events):
            self._storage.write("events", f"{game.id}/{number}", event)
        return True

    def append_all(self, entries: Sequence[Entry]) -> list[Entry]:
        stored = []
        for entry in entries:
            row = self._storage.read("games", entry.game_id)
            if row and row["version"] == entry.version:
                row |= {"version": entry.version + 1, "updated_at": entry.updated_at or now()}
                self._storage.write("games", entry.game_id, row | entry.progress._asdict())
                self._storage.write("events", f"{entry.game_id}/{entry.version}", entry.event)
                stored.append(entry)
        return stored

    def find(self, profile: str | None, game_id: str) -> StoredGame:
        row = self._storage.read("games", game_id)
        return _game(row if row and self._is_own(row, profile) else None)

    def find_any(self, game_id: str) -> StoredGame:
        return _game(self._storage.read("games", game_id))

    def events(self, game: StoredGame) -> list[Json]:
        found = [self._storage.read("events", f"{game.id}/{number}") for number in range(game.version)]
        if None in found:
            raise StoreError(DAMAGED, f"game {game.id} lacks events")
        return found

    def recent(
        self, profile: str | None, *, limit: int | None = None, offset: int = 0, status: str | None = None
    ) -> list[StoredGame]:
        wanted = [row for row in self._latest_first(profile) if status in (None, row["status"])]
        return list(map(_game, wanted[offset:][:limit]))

    def with_setting(self, profile: str, key: str, value: int | str) -> list[StoredGame]:
        return [_game(row) for row in self._latest_first(profile) if row["settings"].get(key) == value]

    def rewrite(self, old: StoredGame, new: StoredGame, events: Sequence[Json] | None = None) -> None:
        row = self._storage.read("games", old.id)
        if not row or row["version"] != old.version:
            raise StaleError
        self._storage.write("games", old.id, row | asdict(new))
        if events is not None:
            for number, event in zip_longest(range(max(old.version, new.version)), events):
                self._storage.write("events", f"{old.id}/{number}", event)

    def delete(self, profile: str, game_ids: Collection[str]) -> None:
        for game_id in game_ids:
            if (row := self._storage.read("games", game_id)) and self._is_own(row, profile):
                for number in range(row["version"]):
                    self._storage.write("events", f"{game_id}/{number}", None)
                self._storage.write("reviews", game_id, None)
                self._storage.write("games", game_id, None)

    def _latest_first(self, profile: str | None) -> list[Json]:
        own = [row for row in self._storage.read_all("games") if self._is_own(row, profile)]
        return sorted(own, key=lambda row: (-row["updated_at"], row["id"]))

    def _is_own(self, row: Json, profile: str | None) -> bool:
        return (row["profile"], row["kind"], row["room"]) == (profile, self._kind, None)


def _game(row: Json | None) -> StoredGame:
    if row is None:
        raise NoSuchGameError
    return StoredGame(*(row[field.name] for field in fields(StoredGame)))
