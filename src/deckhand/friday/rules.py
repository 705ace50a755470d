"""Defines `Rules`, the one value that says how hard a game is: its level, starting life and house rules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from deckhand.friday.cards import LEVELS
from deckhand.messages import Message
from deckhand.records.errors import IllegalError
from deckhand.records.words import read_word


class HouseRule(StrEnum):
    """A variation on the published game. Its value is its name in records and links."""

    TOUGH_PIRATES = "tough-pirates"

    @property
    def switch(self) -> str:
        """The rule's name as a keyword argument, a JSON key and a column."""
        return self.name.lower()


@dataclass(frozen=True, order=True)
class Rules:
    """The rules of one game. Raises `IllegalError` for a level or a life that the game doesn't have.

    >>> Rules(level=4).starting_life, Rules(level=4).is_standard
    (18, True)
    >>> Rules(level=4, life=12).is_standard
    False
    """

    level: int = 1
    life: int | None = field(default=None, compare=False)
    """The starting life as it was given, or None for the level's. Comparisons use `starting_life`."""
    house: tuple[HouseRule, ...] = ()
    starting_life: int = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if isinstance(self.level, bool | float) or self.level not in LEVELS:
            raise IllegalError(Message("the level is 1, 2, 3 or 4"))
        level, life = LEVELS[self.level], self.life
        if life is not None and (isinstance(life, bool | float) or life not in range(level.most_life + 1)):
            reason = Message(
                "life is from 0 to {most} at level {level}", most=level.most_life, level=self.level
            )
            raise IllegalError(reason)
        # NumPy's integers become plain ones, and the house rules get one order.
        vars(self).update(
            level=int(self.level),
            life=None if life is None else int(life),
            house=tuple(sorted(set(map(HouseRule, self.house)))),
            starting_life=level.life if life is None else int(life),
        )

    @property
    def is_standard(self) -> bool:
        """Whether these are the published rules of the level."""
        return self == Rules(self.level)

    @property
    def switches(self) -> dict[str, bool]:
        """Whether each house rule is on, by its `switch`."""
        return {rule.switch: rule in self.house for rule in HouseRule}

    @property
    def form(self) -> dict[str, str]:
        """The fields of a form or a link that asks for these rules."""
        fields = {"level": str(self.level)}
        if self.starting_life != LEVELS[self.level].life:
            fields["life"] = str(self.starting_life)
        return fields | ({"house": ",".join(self.house)} if self.house else {})


LADDER = tuple(Rules(level=4, life=life) for life in range(17, 9, -1))
"""The rungs above the last level, lowest first. Each starts with 1 life less than the one below."""


def switched_on(switches: Mapping[str, object]) -> tuple[HouseRule, ...]:
    """Return the house rules whose `switch` is true. A missing one is off, and other keys are ignored."""
    return tuple(rule for rule in HouseRule if switches.get(rule.switch))


def read_house(names: Iterable[str]) -> tuple[HouseRule, ...]:
    """Return the house rules with these names, skipping empty ones. Raises `UnreadableError`."""
    return tuple(HouseRule(read_word(name, [*map(str, HouseRule)])) for name in names if name)
