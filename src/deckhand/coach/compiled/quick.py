"""Plays by the net alone: it tries each promising move, and takes the one that the net values highest."""

from deckhand.coach.codes import CARD_DUE, DESTROYING, FIGHTING, NONE, WON
from deckhand.coach.compiled import moves
from deckhand.coach.compiled.chance import is_top_known, reveal
from deckhand.coach.compiled.encode import encode
from deckhand.coach.compiled.inputs import Inputs
from deckhand.coach.compiled.jit import compiled
from deckhand.coach.compiled.moves import MoveList
from deckhand.coach.compiled.net import Activations, Estimate, Net, baseline, reset, run_head, update
from deckhand.coach.compiled.rules import play
from deckhand.coach.compiled.shortlist import list_promising, obvious_move
from deckhand.coach.compiled.state import (
    CompactState,
    can_end,
    faces_pirate,
    is_over,
    pirates_left,
    score,
    shortfall,
)
from deckhand.friday.scoring import PER_LIFE, PER_PIRATE

WIN_PER_POINT = 4e-5
"""What a point of score is worth in chance of winning. It matters when a game is all but decided."""


class EvalBuffers:
    """The memory for evaluating positions with the net."""

    in_fight: Activations
    between_fights: Activations
    """These are kept apart, since an update is cheapest from a position of the same sort."""
    inputs: Inputs
    trial: CompactState
    found: MoveList


@compiled
def reset_eval_buffers(net: Net, eval_buffers: EvalBuffers) -> None:
    """Prepares the buffers for this net. It must be called once before they are used."""
    reset(net, eval_buffers.in_fight)
    reset(net, eval_buffers.between_fights)


@compiled
def utility(estimate: Estimate) -> float:
    """Returns the one number that the coach maximises."""
    return estimate.win + WIN_PER_POINT * estimate.score


@compiled
def move_utility(estimate: Estimate) -> float:
    """Returns the utility, but ranks a move that loses at once last, even if it keeps a better score."""
    return utility(estimate) if estimate.win > 0 else utility(estimate) - 1


@compiled
def final_result(state: CompactState) -> Estimate:
    """Returns the result of a finished game. In training, a win with less than no life is a loss."""
    won = state.phase == WON
    return Estimate(
        1.0 if won and state.life >= 0 else 0.0, float(state.life if won else 0), float(score(state))
    )


@compiled
def is_last_fight(state: CompactState) -> bool:
    return faces_pirate(state) and pirates_left(state) == 1


@compiled
def can_escape(state: CompactState) -> bool:
    """Returns whether ending this fight now would win the game."""
    is_open = is_last_fight(state) and state.phase == FIGHTING
    return is_open and not shortfall(state) and state.hunger <= state.life and can_end(state)


@compiled
def play_through(state: CompactState, move: int) -> None:
    """Plays a move and the obvious ones after it, up to the next real choice or unknown card.

    0 is no move.
    """
    while move:
        play(state, move)
        if state.phase == CARD_DUE and is_top_known(state):
            reveal(state, 0.0)
        spent = state.phase == DESTROYING and not state.budget
        move = moves.without_target(moves.DONE) if spent else obvious_move(state)


@compiled
def evaluate(net: Net, eval_buffers: EvalBuffers, state: CompactState) -> Estimate:
    """Returns the estimate for a position that `play_through` left."""
    if is_over(state):
        return final_result(state)
    if can_escape(state):
        life = state.life - state.hunger
        return Estimate(1.0, float(life), float(score(state) + PER_PIRATE + PER_LIFE * life))
    activations = eval_buffers.between_fights if state.opponent == NONE else eval_buffers.in_fight
    encode(state, eval_buffers.inputs)
    update(net, activations, eval_buffers.inputs)
    return run_head(net, activations, baseline(state))


@compiled
def evaluate_move(net: Net, eval_buffers: EvalBuffers, state: CompactState, move: int) -> Estimate:
    eval_buffers.trial = state
    play_through(eval_buffers.trial, move)
    return evaluate(net, eval_buffers, eval_buffers.trial)


@compiled
def best_listed(net: Net, eval_buffers: EvalBuffers, state: CompactState) -> tuple[int, Estimate]:
    """Returns the best move in `eval_buffers.found`, with its estimate.

    A tie goes to the later move, so that the coach ends a fight instead of making moves that gain nothing.
    """
    best, best_estimate, best_utility = 0, Estimate(0.0, 0.0, 0.0), -1e9
    for index in range(eval_buffers.found.count):
        move = eval_buffers.found.moves[index]
        estimate = evaluate_move(net, eval_buffers, state, move)
        value = estimate.life if state.immortal else move_utility(estimate)
        if value >= best_utility:
            best, best_estimate, best_utility = move, estimate, value
    return best, best_estimate


@compiled
def quick_move(net: Net, eval_buffers: EvalBuffers, state: CompactState) -> int:
    list_promising(state, eval_buffers.found)
    return (
        int(eval_buffers.found.moves[0])
        if eval_buffers.found.count == 1
        else best_listed(net, eval_buffers, state)[0]
    )
