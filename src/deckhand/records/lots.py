"""Chance that follows from a deal number: the same on every platform and in every release."""

import hashlib
import secrets
from collections.abc import Iterable
from typing import TypeVar

from deckhand.records.errors import IllegalError
from deckhand.records.phrase import Phrase

MAX_DEAL = 999_999_999

_Item = TypeVar("_Item")


def draw_lot(deal: int, role: str, among: int) -> int:
    """A number below `among`. Shared deal numbers depend on this very formula."""
    digest = hashlib.sha256(f"{deal}/{role}".encode()).digest()
    return int.from_bytes(digest, "big") % among


def shuffled(items: Iterable[_Item], deal: int, role: str) -> list[_Item]:
    left = list(items)
    return [left.pop(draw_lot(deal, f"{role}/{count}", count)) for count in range(len(left), 0, -1)]


def deal_or_random(deal: int | None) -> int:
    if deal is None:
        return secrets.randbelow(MAX_DEAL + 1)
    if isinstance(deal, bool) or not hasattr(deal, "__index__") or not 0 <= deal <= MAX_DEAL:
        raise IllegalError(Phrase("a deal number is a whole number from 0 to {most}", most=MAX_DEAL))
    return int(deal)
