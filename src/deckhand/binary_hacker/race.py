"""One round in real time: who has answered, whose touch waits, and how it came out."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from deckhand.binary_hacker.cards import Card
from deckhand.binary_hacker.game import Game
from deckhand.binary_hacker.moves import PASS, REVEAL, Move


class FalseTouch(NamedTuple):
    seat: int
    returned: int | None


class Outcome(NamedTuple):
    """Who got the card: by a touch, as the Revealer's own pair, or into the Revealer's hand."""

    kind: Literal["claimed", "matched", "kept"]
    seat: int


@dataclass
class Race:
    game: Game
    card: Card
    revealer: int
    opened_at: int
    answered: dict[int, int] = field(default_factory=dict)
    """When each seat touched or passed. It stays secret: a seat that hasn't passed may hold the match."""
    waiting: list[int] = field(default_factory=list)
    """Touches in their order, held up behind a choice."""
    chooser: int | None = None
    choosing_since: int = 0
    false_touches: list[FalseTouch] = field(default_factory=list)
    outcome: Outcome | None = None

    @classmethod
    def open(cls, game: Game, at: int) -> "Race":
        game.play(REVEAL)
        assert game.revealed is not None
        assert game.revealer is not None
        return cls(game, game.revealed, game.players.index(game.revealer), at)

    @property
    def undecided(self) -> list[int]:
        return [seat for seat in range(len(self.game.players)) if seat not in (self.revealer, *self.answered)]

    def hand(self, seat: int) -> list[Card]:
        return self.game.hands[self.game.players[seat]]

    def pairs(self, seat: int) -> list[int]:
        return self.game.pairs[self.game.players[seat]]

    def answer(self, seat: int, at: int, *, touches: bool) -> None:
        self.answered[seat] = at
        if touches:
            self.waiting.append(seat)
            self._judge_waiting(at)

    def choose(self, returned: int | None, at: int) -> None:
        assert self.chooser is not None
        self._pay(self.chooser, returned)
        self.chooser = None
        self._judge_waiting(at)

    def close(self) -> None:
        holds_match = self.card.match in self.hand(self.revealer)
        self.game.play(PASS)
        self.outcome = Outcome("matched" if holds_match else "kept", self.revealer)

    def _judge_waiting(self, at: int) -> None:
        while self.waiting and self.chooser is None and self.outcome is None:
            seat = self.waiting.pop(0)
            if self.card.match in self.hand(seat):
                self.game.play(Move("touch", self.game.players[seat]))
                self.outcome = Outcome("claimed", seat)
            elif self.pairs(seat):
                self.chooser, self.choosing_since = seat, at
            else:
                self._pay(seat, None)

    def _pay(self, seat: int, returned: int | None) -> None:
        self.game.play(Move("touch", self.game.players[seat], returned))
        self.false_touches.append(FalseTouch(seat, returned))
