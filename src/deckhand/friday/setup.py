"""Reads and checks a record's headers: a game's settings and its starting position."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from deckhand.friday.cards import (
    CARDS,
    HAZARDS,
    LEVELS,
    PIRATES,
    STARTING_CARDS,
    UNSEEN,
    AgingPile,
    Step,
)
from deckhand.friday.rules import HouseRule, Rules, read_house
from deckhand.messages import Message
from deckhand.records.errors import IllegalError, at_line
from deckhand.records.layout import Layout
from deckhand.records.words import only_word, read_number, read_word, wrong_form

_PILES = {
    "stack": (*CARDS, UNSEEN),
    "discard": tuple(CARDS),
    "destroyed": tuple(CARDS),
    "hazard-stack": tuple(HAZARDS),
    "hazard-discard": tuple(HAZARDS),
}
HEADERS = ("level", "pirates", "house", "step", "beaten", "life", *_PILES)


@dataclass(frozen=True)
class Setup:
    """A set-up holds what the headers say. `piles` holds only those that were given."""

    pirates: tuple[str, str]
    rules: Rules
    piles: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    step: Step = Step.GREEN
    beaten: tuple[str, ...] = ()
    """This holds the pirate that is already sunk, if there is one."""

    def pile(self, header: str) -> tuple[str, ...]:
        """Return the cards of a pile, or its default if the header was not given."""
        if header in self.piles:
            return self.piles[header]
        if header == "stack":
            return STARTING_CARDS + (UNSEEN,) * LEVELS[self.rules.level].starts_aged
        if header == "hazard-stack" and self.step is not Step.PIRATES:
            named = Counter(name for pile in self.piles.values() for name in pile)
            return tuple(name for name in HAZARDS for _ in range(CARDS[name].copies - named[name]))
        return ()

    @property
    def header_lines(self) -> list[str]:
        """These are the headers in canonical spelling."""
        lines = [f"level {self.rules.level}", "pirates " + " ".join(self.pirates)]
        if self.rules.house:
            lines.append("house " + " ".join(self.rules.house))
        if self.step is not Step.GREEN:
            lines.append(f"step {self.step}")
        if self.beaten:
            lines.append("beaten " + " ".join(self.beaten))
        if self.rules.life is not None:
            lines.append(f"life {self.rules.life}")
        return lines + [" ".join([name, *sorted(self.piles[name])]) for name in _PILES if name in self.piles]


def read_setup(layout: Layout) -> Setup:
    """Return the set-up that the headers give. Raises `RecordError` with the line that is wrong."""
    level, life, step, pirates = 1, None, Step.GREEN, ("", "")
    piles: dict[str, tuple[str, ...]] = {}
    beaten: tuple[str, ...] = ()
    house: tuple[HouseRule, ...] = ()
    for name, (line, words) in layout.headers.items():
        with at_line(line):
            match name:
                case "level":
                    level = Rules(read_number(only_word(words, "level N"))).level
                case "life":
                    life = read_number(only_word(words, "life N"))
                case "step":
                    step = Step(read_word(only_word(words, "step green"), [*map(str, Step)]))
                case "house":
                    house = _read_house_rules(words)
                case "pirates":
                    pirates = _read_pirates(words)
                case "beaten":
                    beaten = (read_word(only_word(words, "beaten A"), PIRATES),)
                case _:
                    piles[name] = tuple(read_word(word, _PILES[name]) for word in words)
    layout.required("pirates")
    lines = {name: header.line for name, header in layout.headers.items()}
    with at_line(lines.get("life", 0)):
        setup = Setup(pirates, Rules(level, life, house), piles, step, beaten)
    _check_beaten(setup, lines)
    _check_copies(setup, lines)
    _check_aging_order(setup, lines)
    return setup


def _read_house_rules(words: list[str]) -> tuple[HouseRule, ...]:
    house = read_house(words)
    if not 0 < len(set(house)) == len(words):
        raise wrong_form("house " + " ".join(HouseRule))
    return house


def _read_pirates(words: list[str]) -> tuple[str, str]:
    if len(words) != 2:
        raise wrong_form("pirates A B")
    first, second = (read_word(word, PIRATES) for word in words)
    if first == second:
        raise IllegalError(Message("the two pirates must differ"))
    return first, second


def _check_beaten(setup: Setup, lines: Mapping[str, int]) -> None:
    if setup.beaten and setup.step is not Step.PIRATES:
        raise IllegalError(Message("a pirate can be beaten only after the red step"), lines["beaten"])
    if not set(setup.beaten) <= set(setup.pirates):
        raise IllegalError(Message("the beaten pirate must be one of this game’s two"), lines["beaten"])


def _check_copies(setup: Setup, lines: Mapping[str, int]) -> None:
    named = Counter(() if "stack" in setup.piles else setup.pile("stack"))
    for header, pile in setup.piles.items():
        for name in pile:
            named[name] += 1
            if header == "destroyed" and not CARDS[name].aging:
                raise IllegalError(
                    Message('"destroyed" lists only aging cards; just leave {name} out', name=name),
                    lines[header],
                )
            if name != UNSEEN and named[name] > (copies := LEVELS[setup.rules.level].copies(name)):
                reason = Message(
                    "too many of {name}: level {level} has {copies}",
                    name=name,
                    level=setup.rules.level,
                    copies=copies,
                )
                if "stack" not in setup.piles and name in STARTING_CARDS:
                    reason = Message('{reason}, all in the stack unless "stack" is given', reason=reason)
                raise IllegalError(reason, lines[header])


def _check_aging_order(setup: Setup, lines: Mapping[str, int]) -> None:
    level = LEVELS[setup.rules.level]
    normal, difficult = (len(level.aging_cards(pile)) for pile in AgingPile)
    left = setup.pile("stack").count(UNSEEN) if "stack" not in setup.piles else 0
    seen_difficult, difficult_line = 0, None
    for header, pile in setup.piles.items():
        for name in pile:
            if name != UNSEEN and CARDS[name].aging is AgingPile.DIFFICULT:
                seen_difficult += 1
                difficult_line = difficult_line or lines[header]
            left += name == UNSEEN or CARDS[name].aging is not None
        if left > normal + difficult:
            raise IllegalError(
                Message(
                    "level {level} has only {count} aging cards",
                    level=setup.rules.level,
                    count=normal + difficult,
                ),
                lines[header],
            )
    if seen_difficult and left - seen_difficult < normal:
        raise IllegalError(
            Message("a difficult aging card comes only after all {count} normal ones", count=normal),
            difficult_line,
        )
