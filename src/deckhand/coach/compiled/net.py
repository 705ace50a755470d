"""The value net: readings → 384 units → 32 units for the current step → win, life and score."""

import math
from typing import Annotated, NamedTuple

import numpy as np

from deckhand.coach.compiled.inputs import READINGS, ROW_OF_ZERO, ROWS, USUAL, Inputs
from deckhand.coach.compiled.jit import compiled
from deckhand.coach.compiled.lanes import (
    BLOCK,
    PART,
    bytes_of,
    load,
    load_part,
    lowest_bit,
    positive_bits,
    store,
    total,
    unequal_bits,
    where_positive,
)
from deckhand.coach.compiled.model import PIRATE_STEP, Model, score
from deckhand.coach.compiled.structs import Array, Long
from deckhand.friday.scoring import PER_LIFE

WIDE, NARROW = 384, 32
PARTS = WIDE // PART
STEPS = PIRATE_STEP + 1
OUTPUTS = 3
WIN, LIFE, SCORE = range(OUTPUTS)

FIXED_POINT = 1024
"""The first layer is in whole 1024ths. Its sums are then exact, whatever position they were updated from."""
LEAK = 0.1
"""The slope of a narrow unit below zero. There are too few of them to let any fall silent for good."""
LIFE_UNIT, SCORE_UNIT = 10.0, 50.0
_LOG_ODDS_PER_LIFE = 0.25

Narrow = Annotated[Array, (np.float32, NARROW)]


class Outlook(NamedTuple):
    """What Robinson can expect at the end of the game. After a loss, life counts as 0."""

    win: float
    life: float
    score: float


class Head:
    """The layers after the first. Each step of the game has its own."""

    second: Annotated[Array, (np.float32, (STEPS * WIDE, NARROW))]
    second_bias: Annotated[Array, (np.float32, (STEPS, NARROW))]
    last: Annotated[Array, (np.float32, (STEPS * OUTPUTS, NARROW))]
    last_bias: Annotated[Array, (np.float32, STEPS * OUTPUTS)]


class Net:
    first: Annotated[Array, (np.int16, (ROWS + 1, WIDE))]
    """The last row is the bias: the sums when every reading is at its usual level."""
    head: Head


class Activity:
    """The net's units for one position, and the rows by which it differs from the one before."""

    sums: Annotated[Array, (np.int16, WIDE)]
    narrow: Narrow
    inputs: Inputs
    rows: Annotated[Array, (np.int16, ROWS)]
    """The rows that were added fill this from the front, and those taken away from the back."""
    added: Long
    removed: Long


@compiled
def reset(net: Net, activity: Activity) -> None:
    levels = bytes_of(activity.inputs)
    for reading in range(READINGS):
        levels[reading] = USUAL[reading]
    for part in range(PARTS):
        store(activity.sums, part, load_part(net.first, ROWS * PARTS + part))


@compiled
def list_changes(activity: Activity, old: Array, new: Array) -> None:
    added = removed = 0
    for block in range(READINGS // BLOCK):
        bits = unequal_bits(old, new, block)
        while bits:
            reading = block * BLOCK + lowest_bit(bits)
            bits &= bits - 1
            row, goal = ROW_OF_ZERO[reading] + old[reading], ROW_OF_ZERO[reading] + new[reading]
            while row < goal:
                activity.rows[added] = row
                row, added = row + 1, added + 1
            while row > goal:
                row, removed = row - 1, removed + 1
                activity.rows[ROWS - removed] = row
    activity.added, activity.removed = added, removed


@compiled
def update(net: Net, activity: Activity, inputs: Inputs) -> None:
    """Take the first layer from the position before to this one."""
    list_changes(activity, bytes_of(activity.inputs), bytes_of(inputs))
    for part in range(PARTS):
        sums = load_part(activity.sums, part)
        for index in range(activity.added):
            sums = sums + load_part(net.first, activity.rows[index] * PARTS + part)
        for index in range(ROWS - activity.removed, ROWS):
            sums = sums - load_part(net.first, activity.rows[index] * PARTS + part)
        store(activity.sums, part, sums)
    activity.inputs = inputs


@compiled
def head_start(model: Model) -> Outlook:
    """The net learns only what to add to this. `win` is in log-odds here."""
    return Outlook(
        _LOG_ODDS_PER_LIFE * model.life, float(model.life), float(score(model) + PER_LIFE * model.life)
    )


@compiled
def conclude(net: Net, activity: Activity, start: Outlook) -> Outlook:
    """The layers after the first. Most wide units are at rest, and are passed over."""
    head, step = net.head, activity.inputs.step
    narrow = load(head.second_bias, step) * FIXED_POINT
    for block in range(WIDE // BLOCK):
        bits = positive_bits(activity.sums, block)
        while bits:
            unit = block * BLOCK + lowest_bit(bits)
            bits &= bits - 1
            narrow = narrow + load(head.second, step * WIDE + unit) * activity.sums[unit]
    narrow = (where_positive(narrow, narrow) * (1 - LEAK) + narrow * LEAK) * (1 / FIXED_POINT)
    store(activity.narrow, 0, narrow)
    row = step * OUTPUTS
    log_odds = total(narrow * load(head.last, row + WIN)) + head.last_bias[row + WIN]
    life = total(narrow * load(head.last, row + LIFE)) + head.last_bias[row + LIFE]
    points = total(narrow * load(head.last, row + SCORE)) + head.last_bias[row + SCORE]
    win = 1 / (1 + math.exp(-start.win - log_odds))
    return Outlook(win, start.life + LIFE_UNIT * life, start.score + SCORE_UNIT * points)


@compiled
def blend(first: Outlook, second: Outlook, share: float) -> Outlook:
    """`share` of the second, and the rest of the first."""
    return Outlook(
        first.win + share * (second.win - first.win),
        first.life + share * (second.life - first.life),
        first.score + share * (second.score - first.score),
    )


@compiled
def remember(triple: Array, outlook: Outlook) -> None:
    triple[WIN], triple[LIFE], triple[SCORE] = outlook


@compiled
def recall(triple: Array) -> Outlook:
    return Outlook(triple[WIN], triple[LIFE], triple[SCORE])
