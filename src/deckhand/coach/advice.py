"""The public `Coach`, and the advice that it gives."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, get_args

from deckhand.coach.engine import Engine, Value
from deckhand.friday.moves import Move
from deckhand.friday.position import Position, state_of
from deckhand.friday.state import State

Effort = Literal["quick", "full"]


@dataclass(frozen=True)
class Option:
    """A legal move, and what to expect if it is played and the coach plays on from there."""

    move: Move
    win: float
    """The chance of winning, from 0 to 1."""
    life: float
    """The life that Robinson can expect to end with. A lost game counts as 0."""
    score: float = field(default=0.0, kw_only=True)
    """The final score to expect, whether the game is won or lost."""


@dataclass(frozen=True)
class Advice(Option):
    """The coach's move, with its chance of winning, life and score."""

    options: tuple[Option, ...]
    """Every legal move: first the coach's, and then the others by their chance of winning."""


class Coach:
    """Advises on Friday from what the player knows. Threads may share one.

    `effort` is "quick", which searches only close calls and briefly, or "full". `weights` is a file from
    `deckhand friday train`; one that cannot be used raises `WeightsError`. With `native`, the same answers
    come faster from machine code, which needs the extra `native` and a minute to compile once.
    """

    def __init__(
        self, effort: Effort = "full", *, weights: str | os.PathLike[str] | None = None, native: bool = False
    ) -> None:
        if effort not in get_args(Effort):
            raise ValueError(f'the effort is "quick" or "full", not {effort!r}')
        path = None if weights is None else Path(weights)
        self._engine = Engine(path, searches=effort == "full", native=native)

    def advise(self, position: Position) -> Advice:
        """Values every legal move, always in the same way. Raises `ValueError` if no move is due."""
        valued = self._engine.value_moves(_awaiting_move(position))
        options = tuple(Option(move, value.win, value.life, score=value.score) for move, value in valued)
        best = options[0]
        return Advice(best.move, best.win, best.life, options, score=best.score)

    def choose(self, position: Position) -> Move:
        """Returns the move that `advise` gives, without the work of valuing the others."""
        return self._engine.choose(_awaiting_move(position))

    def evaluate(self, positions: Iterable[Position]) -> list[Value]:
        """Returns the value of each position, whether a move or a chance line is due or the game is over."""
        return [self._value(position) for position in positions]

    def _value(self, position: Position) -> Value:
        state = _checked_state(position)
        if position.status == "playing":
            return self._engine.value(state)
        won = position.status == "won"
        return Value(float(won), float(position.life if won else 0), float(position.score))


def engine_of(coach: Coach) -> Engine:
    """Returns the engine behind a coach, for the package's own use."""
    return coach._engine


def _checked_state(position: Position) -> State:
    if not isinstance(position, Position):
        raise TypeError(f"the coach takes a position, such as game.position, not a {type(position).__name__}")
    return state_of(position)


def _awaiting_move(position: Position) -> State:
    state = _checked_state(position)
    if position.status != "playing":
        raise ValueError("no move is due: the game is over")
    if position.chance_due:
        raise ValueError('no move is due: first say what came to light, with "hazards" or "card"')
    return state
