"""How the rest of a turn tends to go after a move, when the quick coach plays on."""

from dataclasses import dataclass

from deckhand.coach import Coach
from deckhand.friday.dealer import NumberedDealer
from deckhand.friday.moves import Move
from deckhand.friday.position import Position, advance, state_of

_MOST_TRIES, _FEWEST_TRIES = 100, 20
_MOST_LINES = 2500


@dataclass(frozen=True)
class Forecast:
    """Over `tries` shuffles: the fights won, the games lost, and the means of the rest."""

    tries: int
    won: int
    died: int
    life_change: float
    destroyed: float


def _is_in_turn(position: Position) -> bool:
    return position.status == "playing" and position.opponent is not None


def sure_continuation(coach: Coach, position: Position) -> list[tuple[Position, Move]]:
    """The coach's moves from here until chance has a say or the turn ends."""
    steps = []
    while _is_in_turn(position) and not position.chance_due:
        steps.append((position, coach.choose(position)))
        position = advance(position, steps[-1][1])
    return steps


def forecast(coach: Coach, position: Position, move: Move) -> Forecast | None:
    """None if chance has no part in the rest of the turn. Every move meets the same shuffles."""
    start = advance(position, move)
    opponent, before = start.opponent, state_of(position)
    ends: list[Position] = []
    lines = 0
    while len(ends) < _FEWEST_TRIES or (len(ends) < _MOST_TRIES and lines < _MOST_LINES):
        dealer, end = NumberedDealer(len(ends)), start
        while _is_in_turn(end):
            end = advance(end, dealer.reveal(state_of(end)) if end.chance_due else coach.choose(end))
            lines += 1
        if state_of(end).chance_lines == before.chance_lines:
            return None
        ends.append(end)
    already_down = sum(lying.face_down for lying in position.table)
    return Forecast(
        tries=len(ends),
        won=sum(_has_beaten(position, end, opponent) for end in ends),
        died=sum(end.status == "lost" for end in ends),
        life_change=sum(end.life for end in ends) / len(ends) - position.life,
        destroyed=max(
            0, sum(len(end.destroyed) for end in ends) / len(ends) - len(position.destroyed) - already_down
        ),
    )


def _has_beaten(before: Position, end: Position, opponent: str | None) -> bool:
    fewer_hazards = len(state_of(end).unbeaten_hazards) < len(state_of(before).unbeaten_hazards)
    return fewer_hazards or opponent in end.beaten_pirates
