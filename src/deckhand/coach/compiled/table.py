"""The cards on the table: how they come and go, and what they add up to."""

from deckhand.coach.compiled import tables
from deckhand.coach.compiled.jit import compiled
from deckhand.coach.compiled.model import (
    DOUBLED,
    FACE_DOWN,
    LOWERS_STEP,
    NONE,
    PAID,
    ZEROED,
    Model,
    faces_pirate,
    is_face_up,
)

_HIGHEST_WORTH = 2 * int(tables.VALUE.max())


@compiled
def lay_card(model: Model, card: int, paid: bool) -> None:
    slot = model.table_size
    model.cards[slot] = card
    model.marks[slot] = PAID if paid else 0
    model.doubles[slot] = NONE
    model.table_size += 1
    model.has_drawn = True


@compiled
def lift_card(model: Model, leaving: int) -> None:
    """Take a card off the table. The later slots close up, and whatever points at them follows."""
    model.table_size -= 1
    model.departures += 1
    for slot in range(leaving, model.table_size):
        model.cards[slot] = model.cards[slot + 1]
        model.marks[slot] = model.marks[slot + 1]
        model.doubles[slot] = model.doubles[slot + 1]
    for slot in range(model.table_size):
        if model.doubles[slot] == leaving:
            model.doubles[slot] = NONE
        elif leaving < model.doubles[slot] < NONE:
            model.doubles[slot] -= 1
    if model.actor > leaving:
        model.actor -= 1


@compiled
def turn_face_down(model: Model, slot: int) -> None:
    model.marks[slot] |= FACE_DOWN
    model.deck[model.cards[slot]] -= 1


@compiled
def clear_table(model: Model) -> None:
    for slot in range(model.table_size):
        if is_face_up(model, slot):
            model.discard[model.cards[slot]] += 1
            model.discard_size += 1
    model.table_size = model.budget = model.departures = model.free_draws = 0
    model.has_drawn = False
    model.opponent = NONE


@compiled
def worth(model: Model, slot: int) -> int:
    if model.marks[slot] & (FACE_DOWN | ZEROED):
        return 0
    return int(tables.VALUE[model.cards[slot]]) * (2 if model.marks[slot] & DOUBLED else 1)


@compiled
def tally(model: Model) -> None:
    """Work out the points, the target and the aging effects, after any change to the table."""
    steps_down = zeroes = hunger = 0
    model.stopped = False
    for slot in range(model.table_size):
        model.marks[slot] &= ~(DOUBLED | ZEROED)
    for slot in range(model.table_size):
        if is_face_up(model, slot):
            card, marks = model.cards[slot], model.marks[slot]
            trait = tables.TRAIT[card]
            steps_down += (marks & LOWERS_STEP) != 0
            zeroes += trait == tables.HIGHEST_ZERO
            hunger += tables.AMOUNT[card] * (trait == tables.HUNGER)
            model.stopped |= (trait == tables.STOP) & ((marks & PAID) == 0)
            if model.doubles[slot] != NONE:
                model.marks[model.doubles[slot]] |= DOUBLED
    for _ in range(zeroes):
        _zero_highest(model)
    model.hunger = hunger
    model.points = _points(model)
    if model.opponent == NONE:
        model.target = 0
    elif faces_pirate(model):
        model.target = model.pirate_target
    else:
        model.target = tables.HAZARD_VALUES[model.opponent, max(0, model.step - steps_down)]


@compiled
def _zero_highest(model: Model) -> None:
    """In a tie an undoubled card goes first: that leaves more points."""
    highest, highest_rank = NONE, 0
    for slot in range(model.table_size):
        rank = 2 * tables.VALUE[model.cards[slot]] - ((model.marks[slot] & DOUBLED) != 0)
        if rank > highest_rank and not model.marks[slot] & (FACE_DOWN | ZEROED):
            highest, highest_rank = slot, rank
    if highest != NONE:
        model.marks[highest] |= ZEROED


@compiled
def _points(model: Model) -> int:
    if model.opponent == tables.HALF_COUNT_PIRATE:
        return _points_of_half(model)
    points = model.table_size if model.opponent == tables.PLUS_ONE_PIRATE else 0
    for slot in range(model.table_size):
        points += worth(model, slot)
    return points


@compiled
def _points_of_half(model: Model) -> int:
    """Face-up aging cards always take a place. The best of the others fill the rest."""
    points, places = 0, (model.table_size + 1) // 2
    for slot in range(model.table_size):
        if _must_count(model, slot):
            points += worth(model, slot)
            places -= 1
    wanted = _HIGHEST_WORTH
    while places > 0:
        for slot in range(model.table_size):
            if places > 0 and worth(model, slot) == wanted and not _must_count(model, slot):
                points += wanted
                places -= 1
        wanted -= 1
    return points


@compiled
def _must_count(model: Model, slot: int) -> bool:
    return bool(tables.IS_AGING[model.cards[slot]]) and is_face_up(model, slot)
