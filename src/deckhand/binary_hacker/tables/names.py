"""Checks the names that people type, and makes nicknames for those who type none."""

import itertools
import unicodedata
from collections.abc import Collection, Iterator

from deckhand.messages import Message, Translate
from deckhand.records.errors import IllegalError
from deckhand.seeded_random import shuffled

LONGEST_TYPED_NAME = 20
_JOINER = "\N{ZERO WIDTH JOINER}"

_QUALITIES = (
    Message("Sunny {animal}"),
    Message("Jolly {animal}"),
    Message("Starry {animal}"),
    Message("Fluffy {animal}"),
    Message("Lucky {animal}"),
    Message("Brave {animal}"),
    Message("Merry {animal}"),
)
_ANIMALS = (
    Message("Panda"),
    Message("Otter"),
    Message("Koala"),
    Message("Fox"),
    Message("Owl"),
    Message("Tiger"),
    Message("Rabbit"),
    Message("Seal"),
    Message("Lion"),
    Message("Deer"),
    Message("Whale"),
    Message("Swan"),
    Message("Wolf"),
)


def tidy(typed: str) -> str:
    """Return the text on one line, without the invisible characters that can reverse or hide other text."""
    line = " ".join(typed.split())
    visible = (letter for letter in line if letter == _JOINER or unicodedata.category(letter)[0] != "C")
    return unicodedata.normalize("NFC", "".join(visible)).strip(f" {_JOINER}")


def choose_name(typed: str, taken: Collection[str], seed: int, translate: Translate) -> str:
    """Return the typed name, or else a free nickname. Raises `IllegalError` if it is too long or taken."""
    name = tidy(typed)
    if len(name) > LONGEST_TYPED_NAME:
        raise IllegalError(Message("A name can have at most {most} letters.", most=LONGEST_TYPED_NAME))
    if name.casefold() in map(str.casefold, taken):
        raise IllegalError(Message("Somebody has that name already. Choose another."))
    return name or next(name for name in nicknames(seed, translate) if name not in taken)


def nicknames(seed: int, translate: Translate) -> Iterator[str]:
    """Yield different nicknames without end. Once all have been used, they come again with a number."""
    # The two lists' lengths share no factor, so cycling through both meets every combination once.
    qualities = shuffled(_QUALITIES, seed, "qualities")
    animals = shuffled(_ANIMALS, seed, "animals") * len(_QUALITIES)
    for number in itertools.count(1):
        for quality, animal in zip(itertools.cycle(qualities), animals):
            name = Message(quality.template, animal=animal).render(translate)
            yield name if number == 1 else f"{name} {number}"
