"""How routes refuse."""

from deckhand.records.phrase import Phrase


class RefusalError(Exception):
    def __init__(self, status: int, reason: Phrase) -> None:
        super().__init__(reason)
        self.status, self.reason = status, reason
