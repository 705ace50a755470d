"""What is settled before a table starts: who sits where, and the variations."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from deckhand.binary_hacker.bots import Strength

TOKENS = ("robot", "rocket", "cat", "bolt", "ghost", "key", "bug", "gem")
BOT_NAMES = ("Bit", "Byte", "Nibble", "Pixel", "Chip", "Logic", "Cache")


@dataclass(frozen=True)
class Seat:
    name: str
    token: str
    bot: Strength | None = None
    """None for a person."""


@dataclass(frozen=True)
class Options:
    seats: tuple[Seat, ...]
    """Clockwise."""
    seed: int
    """The secret behind the shuffles and the bots' whims."""
    first: int = 0
    clockwise: bool = True
    expanded: bool = False
    any_four: bool = False
    countdown: int = 0
    """The seconds of a Speed Round, or 0."""
    memory: bool = False
    match: bool = False

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Options":
        seats = (
            Seat(seat["name"], seat["token"], seat["bot"] and Strength(seat["bot"]))
            for seat in stored["seats"]
        )
        return cls(**{**stored, "seats": tuple(seats)})

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.bot is None]

    @property
    def game_count(self) -> int:
        return len(self.seats) if self.match else 1

    def seat_in_turn(self, turn: int) -> int:
        """Counting from the first Revealer, in the direction of play."""
        return (self.first + (turn if self.clockwise else -turn)) % len(self.seats)


def against_bots(token: str, count: int, strength: Strength) -> tuple[Seat, ...]:
    spare_tokens = [other for other in TOKENS if other != token]
    bots = (Seat(name, spare, strength) for name, spare in zip(BOT_NAMES[:count], spare_tokens, strict=False))
    return (Seat("You", token), *bots)
