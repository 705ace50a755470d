"""How routes refuse."""

from deckhand.records.phrase import Phrase

BUSY = Phrase("The server is too busy just now. Try again soon.")
TOO_FAST = Phrase("That was too much, too fast. Wait a moment, and try again.")


class RefusalError(Exception):
    def __init__(self, status: int, reason: Phrase) -> None:
        super().__init__(reason)
        self.status, self.reason = status, reason
