"""A game of Friday as the player knows it, in one small block of memory, and what can be read off it."""

from typing import Annotated

import numpy as np

from deckhand.coach.compiled import tables
from deckhand.coach.compiled.jit import compiled
from deckhand.coach.compiled.lanes import weigh
from deckhand.coach.compiled.structs import Array, Byte, Flag, Short
from deckhand.friday.legality import MOST_LOOKED_AT
from deckhand.friday.scoring import PER_HAZARD, PER_LIFE, PER_PIRATE

# Phases. Chance comes next in the first two, and a move in the next five.
HAZARDS_DUE, CARD_DUE, CHOOSING, FIGHTING, REPEATING, SORTING, DESTROYING, WON, LOST = range(9)
# Where a card that is due will go.
TO_FREE_SIDE, TO_PAID_SIDE, TO_HAND = range(3)
# Marks on a card on the table. The last two follow from the others, and are set by `tally`.
PAID, USED, FACE_DOWN, LOWERS_STEP, DOUBLED, ZEROED = (1 << bit for bit in range(6))

PIRATE_STEP = 3
NONE = 63
"""No slot, card or opponent. It is the largest number that a field of a move holds."""

Counts = Annotated[Array, (np.int8, tables.KINDS)]
_Row = Annotated[Array, (np.int8, tables.MOST_CARDS)]
_Few = Annotated[Array, (np.int8, MOST_LOOKED_AT)]
_Pair = Annotated[Array, (np.int8, 2)]


class Model:
    """It holds no hidden order: piles are counts by kind of card, and a draw is a sample from them."""

    hidden: Counts
    """The part of the stack between `top` and `bottom`."""
    discard: Counts
    deck: Counts
    """All of Robinson's cards that are still in the game, wherever they lie."""
    unaccounted: Counts
    """The aging cards never seen."""
    hazard_stack: Counts
    hazard_discard: Counts

    # The table is a row of slots in order of arrival. When a card leaves, the later ones close up.
    cards: _Row
    marks: _Row
    doubles: _Row
    """The slot that each card has doubled."""
    table_size: Byte

    top: _Few
    top_size: Byte
    bottom: _Row
    bottom_size: Byte
    hand: _Few
    """The cards that a sort has looked at."""
    hand_size: Byte
    hidden_size: Byte
    discard_size: Byte

    normal_aging_left: Byte
    aging_left: Byte
    aged: Byte
    offered: _Pair
    """The hazards that are turned up."""
    pirates: _Pair
    """Those not yet beaten."""

    phase: Byte
    step: Byte
    life: Short
    most_life: Byte
    tough_pirates: Flag
    immortal: Flag
    """For the start of training: life may go below zero, and whatever would kill costs life instead."""

    opponent: Byte
    pirate_target: Short
    free_draws: Short
    has_drawn: Flag
    departures: Short
    """How many cards have left the table in this fight."""
    ongoing: Byte
    """The ability that isn't finished."""
    actor: Byte
    arriving: Byte
    budget: Short

    # Kept up to date by `tally`.
    points: Short
    target: Short
    hunger: Byte
    stopped: Flag


@compiled
def is_over(model: Model) -> bool:
    return model.phase >= WON


@compiled
def is_chance_due(model: Model) -> bool:
    return model.phase <= CARD_DUE


@compiled
def stack_size(model: Model) -> int:
    return model.top_size + model.hidden_size + model.bottom_size


@compiled
def has_card(model: Model) -> bool:
    return stack_size(model) + model.discard_size > 0


@compiled
def is_face_up(model: Model, slot: int) -> bool:
    return not model.marks[slot] & FACE_DOWN


@compiled
def is_ready(model: Model, slot: int) -> bool:
    """Whether this card has an ability that may still be used."""
    return bool(tables.ABILITY[model.cards[slot]]) and not model.marks[slot] & (USED | FACE_DOWN)


@compiled
def destroy_cost(model: Model, slot: int) -> int:
    return 2 if tables.IS_AGING[model.cards[slot]] else 1


@compiled
def faces_pirate(model: Model) -> bool:
    return model.step == PIRATE_STEP


@compiled
def pirates_left(model: Model) -> int:
    return int(model.pirates[0] != NONE) + int(model.pirates[1] != NONE)


@compiled
def shortfall(model: Model) -> int:
    return max(0, model.target - model.points)


@compiled
def draw_cost(model: Model) -> int:
    if model.free_draws > 0 and not model.stopped:
        return 0
    return 2 if model.opponent == tables.COSTLY_PIRATE else 1


@compiled
def can_draw(model: Model) -> bool:
    return (model.immortal or draw_cost(model) <= model.life) and has_card(model)


@compiled
def can_end(model: Model) -> bool:
    if not can_draw(model):
        return True
    if faces_pirate(model) and shortfall(model):
        return model.immortal and draw_cost(model) > 0
    return model.has_drawn


@compiled
def over_piled_hazards(model: Model, table: Array) -> int:
    """A table's sum over the hazards in both piles."""
    return int(weigh(model.hazard_stack, table) + weigh(model.hazard_discard, table))


@compiled
def pirate_value(model: Model, pirate: int) -> int:
    value = int(tables.PIRATE_VALUE[pirate - tables.FIRST_PIRATE])
    if model.tough_pirates or pirate == tables.AGING_PIRATE:
        value += 2 * model.aged
    if model.tough_pirates or pirate == tables.HAZARDS_PIRATE:
        value += over_piled_hazards(model, tables.HAZARD_RED_VALUE)
    return value


@compiled
def pirate_free_cards(model: Model, pirate: int) -> int:
    if pirate == tables.HAZARDS_PIRATE:
        return over_piled_hazards(model, tables.HAZARD_FREE_CARDS)
    return int(tables.PIRATE_FREE_CARDS[pirate - tables.FIRST_PIRATE])


@compiled
def score(model: Model) -> int:
    in_play = int(model.offered[0] != NONE) + int(model.offered[1] != NONE)
    unbeaten = over_piled_hazards(model, tables.ONES) + in_play + int(model.opponent < tables.FIRST_PIRATE)
    return (
        int(weigh(model.deck, tables.SCORE))
        + PER_PIRATE * (2 - pirates_left(model))
        + (PER_LIFE * model.life if model.phase == WON else 0)
        + PER_HAZARD * unbeaten
    )
