"""Chance that follows from a deal number: the same on every platform and in every release."""

import hashlib
import secrets
from collections.abc import Iterable
from typing import TypeVar

from deckhand.records.errors import IllegalError
from deckhand.records.phrase import Phrase
from deckhand.records.text import split_words

MAX_DEAL = 999_999_999
_NOT_A_DEAL = Phrase("a deal number is a whole number from 0 to {most}", most=MAX_DEAL)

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
        raise IllegalError(_NOT_A_DEAL)
    return int(deal)


def read_deal(typed: str) -> int | None:
    """A deal number as people type it: `1719`, `#1,719` or `１７１９`. None if nothing was typed."""
    digits = "".join(split_words(typed.strip().lstrip("#＃")))
    if not typed.strip():
        return None
    if not (digits.isascii() and digits.isdigit() and len(digits) <= 20):
        raise IllegalError(_NOT_A_DEAL)
    return deal_or_random(int(digits))
