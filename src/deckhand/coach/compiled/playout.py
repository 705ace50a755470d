"""Playing a move out to the end of the turn, where the net judges best."""

import numpy as np

from deckhand.coach.compiled import tables
from deckhand.coach.compiled.chance import Dice, reveal, roll, seed_dice
from deckhand.coach.compiled.jit import compiled
from deckhand.coach.compiled.model import CARD_DUE, NONE, Model, is_over
from deckhand.coach.compiled.net import Net, Outlook
from deckhand.coach.compiled.quick import Mind, judge, play_through, quick_move
from deckhand.coach.compiled.shortlist import obvious_move
from deckhand.coach.compiled.structs import Long

_PRIMES = [number for number in range(2, 200) if all(number % factor for factor in range(2, number))]
_STRIDES = np.sqrt(_PRIMES) % 1
"""From one playout to the next, the luck of each draw moves on by an irrational stride of its own.

That spreads the playouts evenly over what can happen, so fewer are needed than with independent luck.
"""


class Sandbox:
    mind: Mind
    model: Model
    dice: Dice
    seed: Long
    work: Long
    """How many moves have been weighed. A search is bounded by this, and never by the clock."""


@compiled
def prepare(sandbox: Sandbox, model: Model) -> None:
    """The luck follows from the position, so the same question always gets the same answer."""
    seed = int(model.life)
    for kind in range(tables.KINDS):
        seed = (seed * 31 + model.hidden[kind] + 9 * model.discard[kind]) & 0xFFFF_FFFF_FFFF
    sandbox.seed, sandbox.work = seed, 0


@compiled
def play_out(net: Net, sandbox: Sandbox, start: Model, move: int, number: int) -> Outlook:
    """Playouts of the same number have the same luck, so that moves are compared like for like."""
    sandbox.model = start
    model, mind, draws = sandbox.model, sandbox.mind, 0
    seed_dice(sandbox.dice, sandbox.seed, 0)
    play_through(model, move)
    while model.opponent != NONE and not is_over(model):
        if model.phase == CARD_DUE:
            luck = roll(sandbox.dice) + number * _STRIDES[draws % len(_STRIDES)]
            reveal(model, luck - int(luck))
            play_through(model, obvious_move(model))
            draws += 1
        else:
            play_through(model, quick_move(net, mind, model))
            sandbox.work += mind.found.count
    sandbox.work += 1
    return judge(net, mind, model)
