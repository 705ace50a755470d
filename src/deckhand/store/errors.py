"""How the store refuses."""

from deckhand.records.phrase import Phrase


class StoreError(Exception):
    """The database cannot be used just now. Nothing was changed."""

    def __init__(self, reason: Phrase) -> None:
        super().__init__(reason)
        self.reason = reason


class StaleError(Exception):
    """The game has moved on since the caller last saw it."""


class NoSuchRoomError(Exception):
    """No table or class has this code."""


class NoSuchGameError(Exception):
    """There is no such game, or it is somebody else's: callers are not told which."""
