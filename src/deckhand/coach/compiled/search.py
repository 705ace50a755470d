"""The full effort: the moves that the net finds close race each other in playouts."""

import math
from typing import Annotated

import numpy as np

from deckhand.coach.compiled.jit import compiled
from deckhand.coach.compiled.model import Model
from deckhand.coach.compiled.net import Net
from deckhand.coach.compiled.playout import Sandbox, play_out, prepare
from deckhand.coach.compiled.quick import is_last_fight, judge_move, merit, merit_of_move
from deckhand.coach.compiled.shortlist import list_promising
from deckhand.coach.compiled.structs import Array, Long

_MOST_RUNNERS = 6
_LAP = 12
"""Playouts between two looks at the standings."""
_MOST_PLAYOUTS = 16 * _LAP
_MOST_WORK = 100_000
_MARGIN_PER_DOUBT = 0.25
_LEAST_DOUBT = 0.002
"""In a game that is this well decided, no move can gain enough to be worth a search."""
_STANDARD_ERRORS = 1.5
_NEGLIGIBLE = 0.0002
"""A runner that can hardly be better than the leader by more than this drops out."""
NET_WEIGHT = 12
"""The net's own opinion counts as this many playouts."""


class Race:
    """The runners are in order of the net's opinion, best first."""

    moves: Annotated[Array, (np.int64, _MOST_RUNNERS + 1)]
    opinions: Annotated[Array, (np.float64, _MOST_RUNNERS + 1)]
    results: Annotated[Array, (np.float64, (_MOST_RUNNERS, _MOST_PLAYOUTS))]
    running: Annotated[Array, (np.int8, _MOST_RUNNERS)]
    runners: Long
    playouts: Long


@compiled
def searched_move(net: Net, sandbox: Sandbox, race: Race, model: Model) -> int:
    found = sandbox.mind.found
    list_promising(model, found)
    if found.count == 1:
        return int(found.moves[0])
    _line_up(net, sandbox, race, model)
    prepare(sandbox, model)
    leader, left = 0, race.runners
    while left > 1 and race.playouts < _MOST_PLAYOUTS and sandbox.work < _MOST_WORK:
        for runner in range(race.runners):
            for number in range(race.playouts, race.playouts + _LAP * race.running[runner]):
                race.results[runner, number] = merit(
                    play_out(net, sandbox, model, race.moves[runner], number)
                )
        race.playouts += _LAP
        leader = _leader(race)
        left = _drop_stragglers(race, leader)
    return int(race.moves[leader])


@compiled
def _line_up(net: Net, sandbox: Sandbox, race: Race, model: Model) -> None:
    """The net errs most where the game is most in doubt. In the last fight playouts don't err at all."""
    found, count, win = sandbox.mind.found, 0, 0.0
    for index in range(found.count):
        outlook = judge_move(net, sandbox.mind, model, found.moves[index])
        _enter(race, count, found.moves[index], merit_of_move(outlook))
        count, win = min(count + 1, _MOST_RUNNERS), max(win, outlook.win)
    doubt = win * (1 - win) * (4 if is_last_fight(model) else 1)
    margin = _MARGIN_PER_DOUBT * doubt if doubt > _LEAST_DOUBT else 0.0
    while count > 1 and race.opinions[count - 1] <= race.opinions[0] - margin:
        count -= 1
    race.runners, race.playouts = count, 0
    race.running[:] = True


@compiled
def _enter(race: Race, place: int, move: int, opinion: float) -> None:
    """Insert in order. Whoever is pushed into the spare last place is out."""
    while place > 0 and opinion >= race.opinions[place - 1]:
        race.moves[place], race.opinions[place] = race.moves[place - 1], race.opinions[place - 1]
        place -= 1
    race.moves[place], race.opinions[place] = move, opinion


@compiled
def _standing(race: Race, runner: int) -> float:
    summed = NET_WEIGHT * race.opinions[runner]
    for number in range(race.playouts):
        summed += race.results[runner, number]
    return float(summed / (NET_WEIGHT + race.playouts))


@compiled
def _leader(race: Race) -> int:
    leader, best = 0, -math.inf
    for runner in range(race.runners):
        if race.running[runner] and _standing(race, runner) > best:
            leader, best = runner, _standing(race, runner)
    return leader


@compiled
def _drop_stragglers(race: Race, leader: int) -> int:
    """Gives the number of those still running."""
    left = 0
    for runner in range(race.runners):
        if race.running[runner] and runner != leader:
            gap = _standing(race, leader) - _standing(race, runner)
            race.running[runner] = _STANDARD_ERRORS * _error_of_gap(race, leader, runner) - gap > _NEGLIGIBLE
        left += race.running[runner]
    return left


@compiled
def _error_of_gap(race: Race, leader: int, runner: int) -> float:
    summed = squared = 0.0
    for number in range(race.playouts):
        gap = race.results[leader, number] - race.results[runner, number]
        summed, squared = summed + gap, squared + gap * gap
    return math.sqrt(max(0.0, squared - summed * summed / race.playouts)) / race.playouts
