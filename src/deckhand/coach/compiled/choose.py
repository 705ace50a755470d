"""Chooses the coach's move in one position, and values all the legal moves if asked."""

from deckhand.coach.codes import CARD_DUE
from deckhand.coach.compiled import tables
from deckhand.coach.compiled.chance import is_top_known, reveal
from deckhand.coach.compiled.jit import compiled, entry_point
from deckhand.coach.compiled.net import WIN, Net, store_estimate
from deckhand.coach.compiled.options import (
    Options,
    add_other_moves,
    best_option,
    bound_other_moves,
    list_options,
)
from deckhand.coach.compiled.playout import PlayoutBuffers
from deckhand.coach.compiled.proof import is_certain
from deckhand.coach.compiled.quick import evaluate_move, is_last_fight, reset_eval_buffers
from deckhand.coach.compiled.search import MoveSearch, race, refine, settle
from deckhand.coach.compiled.simd import dot
from deckhand.coach.compiled.solver import Solver, clear, least_positions, solve
from deckhand.coach.compiled.state import CompactState, faces_pirate
from deckhand.coach.compiled.structs import Array, Flag
from deckhand.coach.compiled.table import update_totals

QUICK_SOLVER_POSITIONS, FULL_SOLVER_POSITIONS = 2_000, 12_000
"""The solver may open this many positions for the sensible moves, and as many again for the others."""
_TINY_DECK, _TINY_DECK_POSITIONS = 9, 24_000
"""With so few cards the net is at its worst, and both pirates can often be solved together."""
_SAFE = 0.995
"""If a promising move has this chance, the quick coach saves the time of considering the others."""


class SearchBuffers:
    """The memory for choosing a move. The position goes in `state`, and values come out in `options`."""

    state: CompactState
    playout: PlayoutBuffers
    options: Options
    search: MoveSearch
    solver: Solver
    searches: Flag
    """Whether to use full effort."""
    values_all_moves: Flag
    """Whether `options` must hold every legal move with its estimate, or only a move is wanted."""
    is_initialised: Flag


@entry_point
def choose_move_from_arrays(nets: Array, buffers: Array) -> int:
    """Calls `choose_move`. Python passes an array of one struct much faster than the struct."""
    return choose_move(nets[0], buffers[0])


@entry_point
def choose_move(net: Net, buffers: SearchBuffers) -> int:
    """Returns the coach's move. The same buffers must always be used with the same net.

    A position in which chance is due is valued too, as if it had one move.
    """
    state, options, playout = buffers.state, buffers.options, buffers.playout
    initialise(net, buffers)
    update_totals(state)
    if state.phase == CARD_DUE and is_top_known(state):
        reveal(state, 0.0)
    list_options(state, options, playout.eval_buffers.found)
    if buffers.values_all_moves:
        add_other_moves(state, options, playout.eval_buffers.found)
    elif options.considered == 1:
        return int(options.legal.moves[0])
    options.is_exact = faces_pirate(state) and _solve_options(net, buffers)
    if options.is_exact:
        best = best_option(options)
    else:
        _estimate_options(net, buffers)
        best = race(net, playout, buffers.search, options, state, buffers.searches)
    if buffers.values_all_moves and not options.is_exact:
        if faces_pirate(state):
            settle(net, playout, options, state, best, buffers.searches)
        elif buffers.searches:
            refine(net, playout, buffers.search, options, state, best)
    bound_other_moves(options, best)
    return int(options.legal.moves[best])


@compiled
def initialise(net: Net, buffers: SearchBuffers) -> None:
    if not buffers.is_initialised:
        reset_eval_buffers(net, buffers.playout.eval_buffers)
        buffers.is_initialised = True


@compiled
def _estimate_options(net: Net, buffers: SearchBuffers) -> None:
    """Fills the estimates with those of the net."""
    options, chance = buffers.options, 0.0
    for index in range(options.legal.count):
        if index == options.promising and chance >= _SAFE and not buffers.searches:
            options.considered = options.promising
            if not buffers.values_all_moves:
                options.legal.count = options.promising
                return
        _estimate_option(net, buffers, index)
        chance = max(chance, options.estimates[index, WIN])


@compiled
def _estimate_option(net: Net, buffers: SearchBuffers, index: int) -> None:
    options = buffers.options
    estimate = evaluate_move(net, buffers.playout.eval_buffers, buffers.state, options.legal.moves[index])
    store_estimate(options.estimates[index], estimate)
    if is_certain(buffers.playout.prover, buffers.state, options.legal.moves[index]):
        options.estimates[index, WIN] = 1.0


@compiled
def _solve_options(net: Net, buffers: SearchBuffers) -> bool:
    """Fills the estimates with exact values, and returns True, if the rest of the game is small enough."""
    state, options, solver = buffers.state, buffers.options, buffers.solver
    allowance = FULL_SOLVER_POSITIONS if buffers.searches else QUICK_SOLVER_POSITIONS
    if dot(state.deck, tables.ONES) <= _TINY_DECK:
        allowance = _TINY_DECK_POSITIONS
    elif not is_last_fight(state) or least_positions(solver, state) > allowance // 2:
        return False
    clear(solver, allowance)
    for index in range(options.legal.count):
        if index == options.considered:
            solver.allowance += allowance
        if not solve(solver, state, options.legal.moves[index], options.estimates[index]):
            if index < options.considered:
                return False
            _estimate_option(net, buffers, index)
    return True
