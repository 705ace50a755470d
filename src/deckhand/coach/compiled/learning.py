"""How the net learns from a game: λ-returns, their gradient, and Adam."""

import math
from typing import Annotated

import numpy as np

from deckhand.coach.compiled.inputs import ROWS, USUAL, Inputs
from deckhand.coach.compiled.jit import compiled, entry_point
from deckhand.coach.compiled.lanes import (
    BLOCK,
    bytes_of,
    load,
    load_part,
    lowest_bit,
    positive_bits,
    store,
    total,
    where_positive,
)
from deckhand.coach.compiled.net import (
    FIXED_POINT,
    LEAK,
    LIFE_UNIT,
    OUTPUTS,
    PARTS,
    SCORE_UNIT,
    WIDE,
    Activity,
    Head,
    Net,
    Outlook,
    blend,
    conclude,
    list_changes,
    recall,
    reset,
    update,
)
from deckhand.coach.compiled.structs import Array, Flag

_LAMBDA = 0.7
_SIDE_WEIGHT = 0.15
"""How much errors in life and score count beside errors in the chance of winning."""
_MOMENTUM, _MEMORY, _EPSILON = np.float32(0.9), np.float32(0.998), np.float32(1e-3)

_Triple = Annotated[Array, (np.float64, OUTPUTS)]


class Weights:
    """The net in full precision, or a gradient. It is all float32, so Adam can take it as one array."""

    first: Annotated[Array, (np.float32, (ROWS + 1, WIDE))]
    head: Head


class Moment:
    """The position after one move of a game."""

    inputs: Inputs
    start: _Triple
    explored: Flag
    """The move was random, so what followed says nothing of the moves before it."""
    best: _Triple
    """If so, the outlook of the move that the coach would have made."""


class Learner:
    gradient: Weights
    carried: Annotated[Array, (np.float32, WIDE)]
    """The wide units' gradient, summed over the rest of the game."""
    activity: Activity


@compiled
def learn_from_game(net: Net, learner: Learner, moments: Array, outcome: Outlook, life_first: bool) -> None:
    """Add a game's gradient, going backwards from its end.

    A row of the first layer that is switched on at some moment counts for all the later ones. So only the
    rows that change are touched, each with the gradient carried back to there.
    """
    activity, target = learner.activity, outcome
    reset(net, activity)
    learner.carried[:] = 0
    for index in range(len(moments) - 1, -1, -1):
        moment = moments[index]
        update(net, activity, moment.inputs)
        _credit_changes(learner)
        outlook = conclude(net, activity, recall(moment.start))
        _propagate(net.head, learner, outlook, target, 1.0 if life_first else _SIDE_WEIGHT)
        target = recall(moment.best) if moment.explored else blend(outlook, target, _LAMBDA)
    list_changes(activity, bytes_of(activity.inputs), USUAL)
    _credit_changes(learner)
    _credit(learner, ROWS, 1.0)


@compiled
def _credit_changes(learner: Learner) -> None:
    """A row that is removed on the way back was on for the moments after this one."""
    activity = learner.activity
    for index in range(activity.added):
        _credit(learner, activity.rows[index], -1.0)
    for index in range(ROWS - activity.removed, ROWS):
        _credit(learner, activity.rows[index], 1.0)


@compiled
def _credit(learner: Learner, row: int, sign: float) -> None:
    first = learner.gradient.first
    for part in range(PARTS):
        place = row * PARTS + part
        store(first, place, load_part(first, place) + load_part(learner.carried, part) * sign)


@compiled
def _propagate(head: Head, learner: Learner, outlook: Outlook, target: Outlook, side_weight: float) -> None:
    """Cross-entropy for the chance of winning, and squared error for life and score."""
    activity, gradient, step = learner.activity, learner.gradient.head, learner.activity.inputs.step
    errors = (
        outlook.win - target.win,
        side_weight * (outlook.life - target.life) / LIFE_UNIT,
        side_weight * (outlook.score - target.score) / SCORE_UNIT,
    )
    narrow = load(activity.narrow, 0)
    blame = narrow * 0
    for output in range(OUTPUTS):
        row = step * OUTPUTS + output
        blame = blame + load(head.last, row) * errors[output]
        store(gradient.last, row, load(gradient.last, row) + narrow * errors[output])
        gradient.last_bias[row] += errors[output]
    blame = where_positive(narrow, blame) * (1 - LEAK) + blame * LEAK
    store(gradient.second_bias, step, load(gradient.second_bias, step) + blame)
    scaled = blame * (1 / FIXED_POINT)
    for block in range(WIDE // BLOCK):
        bits = positive_bits(activity.sums, block)
        while bits:
            unit = block * BLOCK + lowest_bit(bits)
            bits &= bits - 1
            row = step * WIDE + unit
            learner.carried[unit] += total(blame * load(head.second, row))
            store(gradient.second, row, load(gradient.second, row) + scaled * activity.sums[unit])


@entry_point
def adam_step(weights: Array, gradient: Array, mean: Array, square: Array, rate: float) -> None:
    """Move the weights, and clear the gradient. Its averages are kept from fading into slow subnormals."""
    one, tiny, step = np.float32(1), np.float32(1e-12), np.float32(rate)
    for index in range(len(weights)):
        slope = gradient[index] + tiny
        gradient[index] = 0
        mean[index] = _MOMENTUM * mean[index] + (one - _MOMENTUM) * slope
        square[index] = _MEMORY * square[index] + (one - _MEMORY) * slope * slope
        weights[index] -= step * mean[index] / (math.sqrt(square[index]) + _EPSILON)


@entry_point
def round_weights(weights: Weights, net: Net) -> None:
    for row in range(ROWS + 1):
        for unit in range(WIDE):
            net.first[row, unit] = np.int32(np.rint(weights.first[row, unit] * np.float32(FIXED_POINT)))
    net.head = weights.head
