"""One fight: the cards on the table, and what they add up to."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from deckhand.friday.cards import CARDS, HAZARDS, PIRATES, Card, Effect, Special


class Side(StrEnum):
    FREE = "free"
    PAID = "paid"


@dataclass(frozen=True, slots=True)
class TableCard:
    """A card on the table. Its marks lie here, so a card that leaves forgets them."""

    number: int
    name: str
    side: Side
    used: bool = False
    face_down: bool = False
    doubles: int | None = None
    """The number of the card that this one has doubled."""
    lowers_step: bool = False

    @property
    def card(self) -> Card:
        return CARDS[self.name]

    @property
    def destroy_cost(self) -> int:
        return 2 if self.card.aging else 1


@dataclass
class Fight:
    opponent: str
    free_draws_left: int
    values: tuple[int, ...]
    """The opponent's value at this step, and at each step below it."""
    table: dict[int, TableCard] = field(default_factory=dict)
    arrivals: int = 0

    @classmethod
    def against_hazard(cls, name: str, step_index: int) -> "Fight":
        hazard = HAZARDS[name]
        return cls(name, hazard.free_cards, hazard.values[step_index::-1])

    def copy(self) -> "Fight":
        return Fight(self.opponent, self.free_draws_left, self.values, dict(self.table), self.arrivals)

    def add(self, name: str, side: Side) -> None:
        self.arrivals += 1
        self.table[self.arrivals] = TableCard(self.arrivals, name, side)

    def turn_face_down(self, number: int) -> None:
        self.table[number] = replace(self.table[number], face_down=True)

    @property
    def is_pirate(self) -> bool:
        return self.opponent in PIRATES

    @property
    def special(self) -> Special | None:
        return PIRATES[self.opponent].special if self.is_pirate else None

    @property
    def face_up(self) -> list[TableCard]:
        return [lying for lying in self.table.values() if not lying.face_down]

    @property
    def is_stopped(self) -> bool:
        return any(lying.card.effect is Effect.STOP and lying.side is Side.FREE for lying in self.face_up)

    @property
    def draw_cost(self) -> int:
        """Life that the next draw costs. A stop forfeits free draws only while it lies face up."""
        if self.free_draws_left and not self.is_stopped:
            return 0
        return self.paid_cost

    @property
    def paid_cost(self) -> int:
        return 2 if self.special is Special.COSTLY_CARDS else 1

    @property
    def hunger(self) -> int:
        return sum(lying.card.amount for lying in self.face_up if lying.card.effect is Effect.HUNGER)

    @property
    def target(self) -> int:
        steps_down = sum(lying.lowers_step for lying in self.face_up)
        return self.values[min(steps_down, len(self.values) - 1)]

    @property
    def doubled(self) -> set[int]:
        """A double holds only while the card that gave it is face up."""
        return {lying.doubles for lying in self.face_up if lying.doubles is not None}

    @property
    def zeroed(self) -> set[int]:
        """The highest printed values. In a tie an undoubled card goes first: that leaves more points."""
        face_up, doubled = self.face_up, self.doubled
        count = sum(lying.card.effect is Effect.HIGHEST_ZERO for lying in face_up)
        positive = [lying for lying in face_up if lying.card.value > 0]
        positive.sort(key=lambda lying: (-lying.card.value, lying.number in doubled))
        return {lying.number for lying in positive[:count]}

    @property
    def worth(self) -> dict[int, int]:
        """What each card on the table is worth after zeroing and doubling, by its number."""
        zeroed, doubled = self.zeroed, self.doubled
        return {
            number: 0 if lying.face_down or number in zeroed else lying.card.value * (1 + (number in doubled))
            for number, lying in self.table.items()
        }

    @property
    def counted(self) -> dict[int, int]:
        """The part of `worth` that counts. Where only half does, aging cards always take a place."""
        worth = self.worth
        if self.special is not Special.HALF_COUNT:
            return worth
        aging = [lying.number for lying in self.face_up if lying.card.aging]
        others = sorted(
            (number for number in worth if number not in aging), key=lambda number: -worth[number]
        )
        places_left = max(0, (len(worth) + 1) // 2 - len(aging))
        return {number: worth[number] for number in aging + others[:places_left]}

    @property
    def points(self) -> int:
        bonus = len(self.table) if self.special is Special.PLUS_ONE else 0
        return sum(self.counted.values()) + bonus

    @property
    def shortfall(self) -> int:
        return max(0, self.target - self.points)
