"""What comes to light: the set-up, hazards and cards. Luck is always passed in."""

from typing import Annotated

import numpy as np

from deckhand.coach.compiled import tables
from deckhand.coach.compiled.jit import compiled
from deckhand.coach.compiled.lanes import bytes_of, weigh
from deckhand.coach.compiled.model import (
    CHOOSING,
    FIGHTING,
    HAZARDS_DUE,
    NONE,
    REPEATING,
    SORTING,
    TO_HAND,
    TO_PAID_SIDE,
    Model,
)
from deckhand.coach.compiled.rules import add_aging_card
from deckhand.coach.compiled.structs import Array
from deckhand.coach.compiled.table import lay_card, tally

# The constants of SplitMix64.
_STRIDE = np.uint64(0x9E3779B97F4A7C15)
_MIXERS = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


class Dice:
    state: Annotated[np.uint64, np.uint64]


@compiled
def _mix(bits: np.uint64) -> np.uint64:
    bits = (bits ^ bits >> np.uint64(30)) * _MIXERS[0]
    bits = (bits ^ bits >> np.uint64(27)) * _MIXERS[1]
    return bits ^ bits >> np.uint64(31)


@compiled
def seed_dice(dice: Dice, seed: int, game: int) -> None:
    """Each game has its own stream, so it doesn't matter who plays it, or when."""
    dice.state = _mix(_mix(np.uint64(seed) + _STRIDE) + np.uint64(game))


@compiled
def roll(dice: Dice) -> float:
    """A number from 0 up to, but not including, 1."""
    dice.state += _STRIDE
    return float(_mix(dice.state) >> np.uint64(11)) * 2.0**-53


@compiled
def roll_below(dice: Dice, limit: int) -> int:
    return int(roll(dice) * limit)


@compiled
def set_up(model: Model, level: int, tough_pirates: bool, dice: Dice) -> None:
    bytes_of(model)[:] = 0
    for kind in range(tables.KINDS):
        model.hidden[kind] = model.deck[kind] = tables.STARTING_COPIES[kind]
        model.hazard_stack[kind] = tables.COPIES[kind] * tables.IS_HAZARD[kind]
        model.unaccounted[kind] = tables.LEVEL_AGING_CARDS[level - 1, kind]
    model.hidden_size = weigh(model.hidden, tables.ONES)
    model.aging_left = weigh(model.unaccounted, tables.ONES)
    model.normal_aging_left = weigh(model.unaccounted, tables.IS_NORMAL_AGING)
    if tables.LEVEL_STARTS_AGED[level - 1]:
        add_aging_card(model)
    model.life, model.most_life = tables.LEVEL_LIFE[level - 1], tables.LEVEL_MOST_LIFE[level - 1]
    model.tough_pirates = tough_pirates
    first = roll_below(dice, tables.PIRATE_COUNT)
    second = (first + 1 + roll_below(dice, tables.PIRATE_COUNT - 1)) % tables.PIRATE_COUNT
    model.pirates[0], model.pirates[1] = tables.FIRST_PIRATE + first, tables.FIRST_PIRATE + second
    model.phase = HAZARDS_DUE
    model.opponent = model.offered[0] = model.offered[1] = NONE


@compiled
def reveal(model: Model, luck: float) -> None:
    """Bring to light whatever is due. `luck` is uniform from 0 to 1, and picks among the possibilities."""
    if model.phase != HAZARDS_DUE:
        receive_card(model, _top_card(model, luck))
        return
    for place in range(2):
        if weigh(model.hazard_stack, tables.ONES):
            hazard, luck = _pick(model.hazard_stack, tables.ONES, luck)
            turn_up(model, place, hazard)


@compiled
def turn_up(model: Model, place: int, hazard: int) -> None:
    model.hazard_stack[hazard] -= 1
    model.offered[place] = hazard
    model.phase = CHOOSING


@compiled
def is_top_known(model: Model) -> bool:
    return model.top_size > 0 or model.hidden_size == 0


@compiled
def receive_card(model: Model, card: int) -> None:
    _take(model, card)
    if model.arriving == TO_HAND:
        model.hand[model.hand_size] = card
        model.hand_size += 1
        model.phase = SORTING
    else:
        lay_card(model, card, model.arriving == TO_PAID_SIDE)
        model.phase = REPEATING if model.ongoing else FIGHTING
        tally(model)


@compiled
def _pick(counts: Array, among: Array, luck: float) -> tuple[int, float]:
    """One of the counted cards that `among` marks, and what is left of the luck, uniform again."""
    scaled = luck * weigh(counts, among)
    kind, passed = 0, counts[0] * among[0]
    while passed <= int(scaled):
        kind += 1
        passed += counts[kind] * among[kind]
    return kind, scaled - int(scaled)


@compiled
def _top_card(model: Model, luck: float) -> int:
    if is_top_known(model):
        return int(model.top[0] if model.top_size else model.bottom[0])
    kind, luck = _pick(model.hidden, tables.ONES, luck)
    if kind < tables.UNSEEN_NORMAL:
        return kind
    pile = tables.IS_NORMAL_AGING if kind == tables.UNSEEN_NORMAL else tables.IS_DIFFICULT_AGING
    return _pick(model.unaccounted, pile, luck)[0]


@compiled
def _take(model: Model, card: int) -> None:
    """A seen card goes before its unseen twin, as in a record."""
    if model.top_size:
        model.top[0], model.top[1] = model.top[1], model.top[2]
        model.top_size -= 1
    elif model.hidden[card]:
        model.hidden[card] -= 1
        model.hidden_size -= 1
    elif model.hidden_size:
        unseen = tables.UNSEEN_NORMAL if tables.IS_NORMAL_AGING[card] else tables.UNSEEN_DIFFICULT
        model.hidden[unseen] -= 1
        model.hidden_size -= 1
        model.unaccounted[card] -= 1
        model.deck[unseen] -= 1
        model.deck[card] += 1
    else:
        model.bottom_size -= 1
        for place in range(model.bottom_size):
            model.bottom[place] = model.bottom[place + 1]
