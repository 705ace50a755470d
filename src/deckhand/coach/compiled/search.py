"""Improves the net's estimates by playing the moves out.

A move that is not being played out keeps its distance from the leader, whose estimate is the best known.
"""

import math
from typing import Annotated

import numpy as np

from deckhand.coach.compiled.jit import compiled
from deckhand.coach.compiled.moves import MOST_MOVES
from deckhand.coach.compiled.net import OUTPUTS, WIN, Estimate, Net, blend, load_estimate, store_estimate
from deckhand.coach.compiled.options import Options, best_option, copy_from_twins, find_twins, swap_options
from deckhand.coach.compiled.playout import PlayoutBuffers, play_out, prepare
from deckhand.coach.compiled.quick import WIN_PER_POINT, is_last_fight, move_utility, utility
from deckhand.coach.compiled.state import CompactState, faces_pirate
from deckhand.coach.compiled.structs import Array

_MOST_CANDIDATES = 16
_ROUND = 8
"""The number of playouts of each candidate before the weak ones are dropped."""
_MOST_PLAYOUTS = 24 * _ROUND
_MOST_WORK = 100_000
_MARGIN_PER_VARIANCE, _MARGIN_IN_POINTS = 0.6, 3
_QUICK_PLAYOUTS, _QUICK_WORK = 4 * _ROUND, 8_000
_QUICK_MARGIN_PER_VARIANCE, _LEAST_OPEN_VARIANCE = 0.12, 0.04
"""At quick effort only close calls are raced, with a chance of winning of about 4% to 96%.

Against the pirates none is, since a playout there takes too long.
"""
_STANDARD_ERRORS = 1.5
_NEGLIGIBLE_PER_VARIANCE = 0.005
"""A candidate is dropped when it is unlikely to beat the leader by this and a point of score."""
_NET_WEIGHT, _NET_WEIGHT_IN_LAST_FIGHT = 12, 4
"""The net's own estimate counts as this many playouts. Those of the last fight end in real results."""
_REFINED_PLAYOUTS, _MOST_REFINING_WORK = 96, 50_000
_SETTLING_PLAYOUTS, _SETTLING_PLAYOUTS_AT_FULL_EFFORT = 128, 384
_FEWEST_SETTLING_PLAYOUTS, _AGREEMENT = 16, 0.01
"""So few are enough if they all end alike, and the estimate was within this of that result."""


class MoveSearch:
    """The playouts of one search. Each array has a row for each of the `Options`."""

    priors: Annotated[Array, (np.float64, (MOST_MOVES, OUTPUTS))]
    """The estimates of the net alone."""
    means: Annotated[Array, (np.float64, (MOST_MOVES, OUTPUTS))]
    playouts: Annotated[Array, (np.int64, MOST_MOVES)]
    active: Annotated[Array, (np.int8, MOST_MOVES)]
    """Whether each move is still being played out."""
    results: Annotated[Array, (np.float64, (_MOST_CANDIDATES, _MOST_PLAYOUTS))]
    """The utility of each playout of the candidates, which are the first options."""


@compiled
def race(
    net: Net,
    playout: PlayoutBuffers,
    search: MoveSearch,
    options: Options,
    state: CompactState,
    is_full: bool,
) -> int:
    """Returns the best option, after rounds of playouts that end when one is left or the work runs out."""
    favourite = best_option(options)
    if not is_full and (faces_pirate(state) or _variance(options, favourite) < _LEAST_OPEN_VARIANCE):
        return favourite
    _sort_candidates(options)
    prepare(playout, state)
    for index in range(options.legal.count):
        store_estimate(search.priors[index], load_estimate(options.estimates[index]))
        search.playouts[index] = search.active[index] = 0
    margin = _QUICK_MARGIN_PER_VARIANCE * _variance(options, 0)
    most_playouts, most_work = _QUICK_PLAYOUTS, _QUICK_WORK
    if is_full:
        margin, most_playouts, most_work = _margin(net, playout, options, state), _MOST_PLAYOUTS, _MOST_WORK
    least = move_utility(load_estimate(options.estimates[0])) - margin
    leader = left = 0
    for index in range(min(options.considered, _MOST_CANDIDATES)):
        search.active[index] = move_utility(load_estimate(options.estimates[index])) >= least
        left += search.active[index]
    while left > 1 and search.playouts[leader] < most_playouts and playout.work < most_work:
        _play_round(net, playout, search, options, state, leader)
        leader = _leader(search, options)
        left = _drop_weak_candidates(search, options, leader)
    return best_option(options)


@compiled
def refine(
    net: Net, playout: PlayoutBuffers, search: MoveSearch, options: Options, state: CompactState, best: int
) -> None:
    """Plays the best option out further, and with it the moves that were not considered.

    The considered moves keep their order in chance, life and score, so the choice stands.
    """
    find_twins(options, search.priors)
    for index in range(options.legal.count):
        search.active[index] = index == best or (
            index >= options.considered and options.twins[index] == index
        )
    playout.work = 0
    while search.playouts[best] < _REFINED_PLAYOUTS and playout.work < _MOST_REFINING_WORK:
        if options.estimates[best, WIN] == 0:
            break
        _play_round(net, playout, search, options, state, best)
    copy_from_twins(options)


@compiled
def settle(
    net: Net, playout: PlayoutBuffers, options: Options, state: CompactState, best: int, searches: bool
) -> None:
    """Values the best option against the pirates by playing the game to its end, where the net is unsure.

    The other moves keep their distance from it, so the choice stands.
    """
    before = load_estimate(options.estimates[best])
    if before.win == 0:
        return
    prepare(playout, state)
    mean, playouts = before, 0
    while playouts < (_SETTLING_PLAYOUTS_AT_FULL_EFFORT if searches else _SETTLING_PLAYOUTS):
        # The race's playouts favour the move that won it, so these have other numbers.
        number = _MOST_PLAYOUTS + playouts
        result = play_out(net, playout, state, options.legal.moves[best], number, True)
        mean = blend(result, mean, playouts / (playouts + 1))
        playouts += 1
        is_as_expected = mean.win in (0.0, 1.0) and abs(mean.win - before.win) < _AGREEMENT
        if playouts >= _FEWEST_SETTLING_PLAYOUTS and (is_as_expected or playout.work > _MOST_REFINING_WORK):
            break
    after = blend(mean, before, _NET_WEIGHT_IN_LAST_FIGHT / (_NET_WEIGHT_IN_LAST_FIGHT + playouts))
    if before.win == 1:
        after = Estimate(1.0, mean.life, mean.score)
    for index in range(options.legal.count):
        estimate = load_estimate(options.estimates[index])
        store_estimate(options.estimates[index], _shifted(estimate, before, after))


@compiled
def _sort_candidates(options: Options) -> None:
    """Sorts the considered moves by the net's estimate, best first."""
    for index in range(1, options.considered):
        value, place = move_utility(load_estimate(options.estimates[index])), index
        while place > 0 and value > move_utility(load_estimate(options.estimates[place - 1])):
            swap_options(options, place, place - 1)
            place -= 1


@compiled
def _margin(net: Net, playout: PlayoutBuffers, options: Options, state: CompactState) -> float:
    """Returns how far behind the net's favourite a move may be, and still be played out.

    The net errs most in an open game. In the last fight it can be far out, so every move is played out
    unless the favourite wins all of a round.
    """
    if is_last_fight(state) and options.considered > 1:
        for number in range(_ROUND):
            if play_out(net, playout, state, options.legal.moves[0], number, False).win < 1:
                return 1.0
    return _MARGIN_PER_VARIANCE * _variance(options, 0) + _MARGIN_IN_POINTS * WIN_PER_POINT


@compiled
def _variance(options: Options, index: int) -> float:
    win = options.estimates[index, WIN]
    return float(win * (1 - win))


@compiled
def _play_round(
    net: Net, playout: PlayoutBuffers, search: MoveSearch, options: Options, state: CompactState, leader: int
) -> None:
    """Plays out the active moves, and shifts the estimates of the others as far as the leader's moved."""
    before = load_estimate(options.estimates[leader])
    weight = _NET_WEIGHT_IN_LAST_FIGHT if is_last_fight(state) else _NET_WEIGHT
    for index in range(options.legal.count):
        if index >= options.considered and playout.work >= _MOST_REFINING_WORK:
            search.active[index] = False
        if not search.active[index]:
            continue
        mean = load_estimate(search.means[index])
        for number in range(search.playouts[index], search.playouts[index] + _ROUND):
            result = play_out(net, playout, state, options.legal.moves[index], number, False)
            mean = blend(result, mean, number / (number + 1))
            if index < _MOST_CANDIDATES and number < _MOST_PLAYOUTS:
                search.results[index, number] = utility(result)
        search.playouts[index] += _ROUND
        store_estimate(search.means[index], mean)
        share = weight / (weight + search.playouts[index])
        store_estimate(options.estimates[index], blend(mean, load_estimate(search.priors[index]), share))
    after = load_estimate(options.estimates[leader])
    for index in range(options.legal.count):
        if not search.active[index]:
            shifted = _shifted(load_estimate(options.estimates[index]), before, after)
            store_estimate(options.estimates[index], shifted)


@compiled
def _shifted(estimate: Estimate, before: Estimate, after: Estimate) -> Estimate:
    """Returns an estimate with the same change as from `before` to `after`, in odds, life and score."""
    if estimate.win == 0:
        return estimate
    win = estimate.win
    if 0 < before.win < 1 and 0 < after.win < 1:
        wins = estimate.win * after.win * (1 - before.win)
        win = wins / (wins + (1 - estimate.win) * (1 - after.win) * before.win)
    # A gain in life is shared by the chance of living to have it, and a loss in proportion.
    life = estimate.life + (after.life - before.life) * min(1.0, win / max(after.win, 1e-9))
    if before.life > max(after.life, 0.0):
        life = estimate.life * max(after.life, 0.0) / before.life
    return Estimate(win, life, estimate.score + after.score - before.score)


@compiled
def _leader(search: MoveSearch, options: Options) -> int:
    leader, best = 0, -math.inf
    for index in range(min(options.considered, _MOST_CANDIDATES)):
        value = move_utility(load_estimate(options.estimates[index]))
        if search.active[index] and value > best:
            leader, best = index, value
    return leader


@compiled
def _drop_weak_candidates(search: MoveSearch, options: Options, leader: int) -> int:
    """Drops the candidates that are clearly behind the leader, and returns how many remain."""
    left, best = 0, utility(load_estimate(options.estimates[leader]))
    negligible = _NEGLIGIBLE_PER_VARIANCE * _variance(options, leader) + WIN_PER_POINT
    for index in range(min(options.considered, _MOST_CANDIDATES)):
        if search.active[index] and index != leader:
            gap = best - utility(load_estimate(options.estimates[index]))
            search.active[index] = _STANDARD_ERRORS * _error_of_gap(search, leader, index) - gap > negligible
        left += search.active[index]
    return left


@compiled
def _error_of_gap(search: MoveSearch, leader: int, candidate: int) -> float:
    """Returns the standard error of the mean difference between two candidates' playouts."""
    summed = squared = 0.0
    playouts = search.playouts[leader]
    for number in range(playouts):
        gap = search.results[leader, number] - search.results[candidate, number]
        summed, squared = summed + gap, squared + gap * gap
    return float(math.sqrt(max(0.0, squared - summed * summed / playouts)) / playouts)
