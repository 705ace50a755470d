"""Judges a game's moves. Each gets its evaluation, unless the rest of its turn excuses it."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import takewhile
from typing import Any

from deckhand.coach import Option
from deckhand.friday.game import opens_turn
from deckhand.friday.moves import RESIGN, Chance, Line, Move, as_line
from deckhand.friday.position import Position, advance
from deckhand.records.errors import IllegalError
from deckhand.teaching.friday.evaluation.evaluate import Evaluation, evaluate, rough_costs, worst_card_first
from deckhand.teaching.friday.evaluation.moves import sent_back_by
from deckhand.teaching.friday.explain.habits import Habit
from deckhand.teaching.friday.review.diagnosis import diagnose, past_healing


@dataclass(frozen=True, eq=False)
class JudgedMove(Evaluation):
    """A move of a game, with its evaluation. `index` is its line in the game."""

    index: int
    is_forced: bool = False
    habit: Habit | None = None
    """The kind of error, if the move is a decision and an error."""
    is_excused: bool = False
    """Whether it costs nothing only because of the other moves of its turn."""

    @property
    def is_decision(self) -> bool:
        """Whether the move says something of how one plays. Resigning doesn't."""
        return not self.is_forced and self.played.move != RESIGN

    @property
    def turn(self) -> Hashable:
        """A key that is equal for the moves of one turn of a game."""
        return self.position.step, len(self.position.hazard_stack), self.position.beaten_pirates

    @property
    def loss(self) -> float:
        """The chance of winning that the move gave up."""
        return max(0.0, self.best.win - self.played.win)

    @property
    def life_loss(self) -> float:
        """The expected final life that the move gave up."""
        return max(0.0, self.best.life - self.played.life)

    def excused(self) -> "JudgedMove":
        return replace(self, best=self.played, cost=0.0, habit=None, is_excused=True)

    def to_json(self) -> list[Any]:
        played, best = ([str(one.move), one.win, one.life] for one in (self.played, self.best))
        return [self.index, played, best, self.cost, self.is_forced, self.habit, self.is_excused]

    @classmethod
    def from_json(cls, stored: list[Any], positions: Sequence[Position]) -> "JudgedMove":
        """Read what `to_json` wrote. `positions` has the position before each line of the game."""
        index, played, best, cost, is_forced, habit, is_excused = stored
        options = _option(*played), _option(*best)
        return cls(positions[index], *options, cost, index, is_forced, habit and Habit(habit), is_excused)


def judge_moves(start: Position, lines: Sequence[Line], first: int = 0) -> Iterator[JudgedMove]:
    """Judge a game's moves one at a time, from the line at index `first`, so that a caller can pause."""
    position = start
    for index, line in enumerate(lines):
        if index >= first and isinstance(line, Move):
            later = list(takewhile(lambda line: not opens_turn(line), lines[index + 1 :]))
            yield _judge(position, line, index, later)
        position = advance(position, line)


def charged_once(moves: Sequence[JudgedMove]) -> list[JudgedMove]:
    """Excuse all but the costliest of the errors in a turn that pass over one and the same ability."""
    costliest: dict[Hashable, JudgedMove] = {}
    repeats = set()
    for error in sorted((one for one in moves if one.habit), key=lambda one: -one.cost):
        better = error.best.move
        is_about_an_ability = better.verb == "use" or (better.verb == "again" and better.target)
        # A card's ability is used once, so it is the same loss whatever its best target has become.
        key = error.turn, better.card or better
        if is_about_an_ability and costliest.setdefault(key, error) is not error:
            repeats.add(error)
    return [judged.excused() if judged in repeats else judged for judged in moves]


def with_plainer_habits(moves: Sequence[JudgedMove]) -> list[JudgedMove]:
    """Blame unused abilities, not spent cards, if the player hardly swapped, and missed others too."""
    made = sum(bool(sent_back_by(one.position, one.played.move)) for one in moves)
    missed = [one.habit for one in moves if one.habit and sent_back_by(one.position, one.best.move)]
    if 2 * made >= len(missed) or Habit.UNUSED_ABILITY not in missed:
        return list(moves)
    return [
        replace(one, habit=Habit.UNUSED_ABILITY) if one.habit is Habit.NOT_REUSING else one for one in moves
    ]


def _judge(position: Position, move: Move, index: int, later: Sequence[Line]) -> JudgedMove:
    found = evaluate(position, move)
    is_forced = move != RESIGN and len(rough_costs(position)) == 1
    judged = JudgedMove(position, found.played, found.best, found.cost, index, is_forced)
    if not judged.is_error or move == RESIGN:
        return judged
    # Where the order of the coach's next moves makes no difference, advise the one that shows the error.
    better = past_healing(position, worst_card_first(position, found.best.move), move, found.cost)
    candidates = {better, found.best.move, next(iter(rough_costs(position)))}
    if better == move or any(_is_only_order(position, [move, *later], one) for one in candidates):
        return judged.excused()
    if evaluate(position, better).is_error:
        better = found.best.move
    habit = diagnose(position, move, better, later)
    return replace(judged, best=replace(found.best, move=better), habit=habit)


def _is_only_order(position: Position, rest: Sequence[Line], better: Move) -> bool:
    """Whether the player made the better move later in the turn, and making it first would change nothing."""
    if better not in rest[1:]:
        return False
    first = rest.index(better, 1)
    last = first + 1
    while last < len(rest) and isinstance(rest[last], Chance):
        last += 1
    try:
        after_better = reduce(advance, rest[first:last], position)
        reordered = reduce(advance, rest[:first], after_better)
    except IllegalError:
        return False
    if reordered != reduce(advance, rest[:last], position):
        return False
    # Having seen the better move's card, the coach might have known better than the move that was played.
    return not evaluate(after_better, rest[0]).is_error


def _option(text: str, win: float, life: float) -> Option:
    move = as_line(text)
    assert isinstance(move, Move)
    return Option(move, win, life)
