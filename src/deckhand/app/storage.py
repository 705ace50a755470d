"""The storage interface. SQLite, PostgreSQL and a store in memory implement it, under one set of tests.

A game is stored as its settings and an append-only list of events. Times are milliseconds since 1970.
"""

import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, Protocol

from deckhand.app.errors import LimitError, StaleError
from deckhand.messages import Message
from deckhand.validation import Between

Json = Mapping[str, Any]
LATEST_TIME = 2**44
"""A time in the 26th century, which Python and browsers can still show as a date."""
Time = Annotated[int, Between(0, LATEST_TIME)]

MOST_MOVES = 20_000
"""The most moves in one game. A game of Friday has about 500, and the longest match a few thousand."""
GAME_ID = "[0-9a-f]{12}"
"""The pattern that every game's id matches."""


class Progress(NamedTuple):
    """What a list shows of a game without replaying it. It is derived from the events."""

    status: str
    summary: Json


@dataclass(frozen=True)
class Entry:
    """An event to append to a game, provided that the game is still at `version`."""

    game_id: str
    version: int
    event: Json
    progress: Progress
    updated_at: int | None = None
    """The game's new time in lists. None means now."""

    def __post_init__(self) -> None:
        check_length(self.version + 1)


@dataclass(frozen=True)
class StoredGame:
    """A stored game without its events. Its `version` is the number of events.

    Settings or a summary that cannot be read are empty, so that one corrupt game spoils no list.
    """

    id: str
    settings: Json
    status: str
    summary: Json
    version: int
    updated_at: int


class GameStore(ABC):
    """The stored games of one kind. A write is durable when it returns.

    A game belongs to a profile, or to a room, through which alone it can then be reached.
    """

    def create(
        self,
        profile: str,
        settings: Json,
        first_event: Json,
        progress: Progress,
        room: str | None = None,
        at: int | None = None,
    ) -> str:
        """Store a new game, and return its id. `at` is its time in lists, where None means now."""
        while True:
            game = StoredGame(secrets.token_hex(6), settings, *progress, version=1, updated_at=at or now())
            if self.insert(profile, game, [first_event], room):
                return game.id

    def append(self, entry: Entry) -> None:
        """Store an event, or raise `StaleError` if another was stored first."""
        if not self.append_all([entry]):
            raise StaleError

    @abstractmethod
    def insert(self, profile: str, game: StoredGame, events: Sequence[Json], room: str | None = None) -> bool:
        """Store a game with all its events. Return False, and store nothing, if its id is taken."""

    @abstractmethod
    def append_all(self, entries: Sequence[Entry]) -> list[Entry]:
        """Store entries in order and in one write, and return those that were not stale."""

    @abstractmethod
    def find(self, profile: str | None, game_id: str) -> StoredGame:
        """Return one of the profile's games, or raise `NoSuchGameError`."""

    @abstractmethod
    def find_any(self, game_id: str) -> StoredGame:
        """Return a game whoever owns it. Never pass an id that a visitor gave."""

    @abstractmethod
    def events(self, game: StoredGame) -> list[Json]:
        """Return the game's events up to its `version`."""

    @abstractmethod
    def recent(
        self, profile: str | None, *, limit: int | None = None, offset: int = 0, status: str | None = None
    ) -> list[StoredGame]:
        """Return the profile's games, with the one that was played last first."""

    @abstractmethod
    def with_setting(self, profile: str, key: str, value: int | str) -> list[StoredGame]:
        """Return the profile's games whose settings have this value under this key."""

    @abstractmethod
    def rewrite(self, old: StoredGame, new: StoredGame, events: Sequence[Json] | None = None) -> None:
        """Replace a game, and its events if they are given. Raises `StaleError` if it has moved on."""

    @abstractmethod
    def delete(self, profile: str, game_ids: Collection[str]) -> None:
        """Erase those of these games that are the profile's, with their events and reviews."""


class Storage(Protocol):
    """All that the application stores."""

    def games(self, kind: str) -> GameStore: ...

    def find_review(self, game_id: str, key: str) -> Json | None:
        """Return the game's review, if it was saved under this key."""

    def save_review(self, game_id: str, key: str, review: Json) -> None:
        """Replace the game's review. A game has only one, whatever its key."""

    def documents(self, profile: str | None, prefix: str) -> dict[str, Json]:
        """Return what the profile keeps besides games, under the keys that start with this prefix."""

    def save_documents(
        self, profile: str, changes: Mapping[str, Json | None], *, erase: bool = False
    ) -> None:
        """Store documents in one write, where None deletes. `erase` leaves no trace of what they replace."""

    def report_corruption(self, game_id: str) -> None:
        """Tell whoever runs the host that a game cannot be read."""

    def erase(self, profile: str) -> None:
        """Erase the profile's documents and games, except the games of its rooms."""


def check_length(moves: int) -> None:
    """Raise `LimitError` if a game cannot have this many moves."""
    if moves > MOST_MOVES:
        raise LimitError(Message("A game can have at most {most} moves. Start another.", most=MOST_MOVES))


def now() -> int:
    return time.time_ns() // 1_000_000
