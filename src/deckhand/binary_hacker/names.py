"""What people are called at a table: a name that they typed, or a friendly one that they are given."""

import itertools
import unicodedata
from collections.abc import Collection

from deckhand.records.errors import IllegalError
from deckhand.records.lots import shuffled
from deckhand.records.phrase import Phrase, Translate

LONGEST_TYPED_NAME = 20
_JOINER = "\N{ZERO WIDTH JOINER}"

_QUALITIES = (
    Phrase("Sunny {animal}"),
    Phrase("Jolly {animal}"),
    Phrase("Starry {animal}"),
    Phrase("Fluffy {animal}"),
    Phrase("Lucky {animal}"),
    Phrase("Brave {animal}"),
    Phrase("Merry {animal}"),
)
_ANIMALS = (
    Phrase("Panda"),
    Phrase("Otter"),
    Phrase("Koala"),
    Phrase("Fox"),
    Phrase("Owl"),
    Phrase("Tiger"),
    Phrase("Rabbit"),
    Phrase("Seal"),
    Phrase("Lion"),
    Phrase("Deer"),
    Phrase("Whale"),
    Phrase("Swan"),
    Phrase("Wolf"),
)


def tidy(typed: str) -> str:
    """One line, without the invisible characters that can reverse or hide the text around it."""
    line = " ".join(typed.split())
    visible = (letter for letter in line if letter == _JOINER or unicodedata.category(letter)[0] != "C")
    return unicodedata.normalize("NFC", "".join(visible)).strip(f" {_JOINER}")


def choose_name(typed: str, taken: Collection[str], seed: int, translate: Translate) -> str:
    """The typed name, or a friendly one if nothing was typed."""
    name = tidy(typed)
    if len(name) > LONGEST_TYPED_NAME:
        raise IllegalError(Phrase("A name can have at most {most} letters.", most=LONGEST_TYPED_NAME))
    if name.casefold() in map(str.casefold, taken):
        raise IllegalError(Phrase("Somebody has that name already. Choose another."))
    return name or next(name for name in _friendly_names(seed, translate) if name not in taken)


def _friendly_names(seed: int, translate: Translate) -> list[str]:
    # The two lists' lengths share no factor, so going round both meets every combination once.
    qualities = itertools.cycle(shuffled(_QUALITIES, seed, "qualities"))
    animals = shuffled(_ANIMALS, seed, "animals") * len(_QUALITIES)
    return [Phrase(next(qualities).template, animal=animal).render(translate) for animal in animals]
