"""The text format that both games share, and the errors that refuse a line of it."""

from deckhand.records.errors import IllegalError, RecordError, UnreadableError

__all__ = ["IllegalError", "RecordError", "UnreadableError"]
