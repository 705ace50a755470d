"""A move as one integer, and the list of all legal ones."""

from itertools import permutations
from typing import Annotated

import numpy as np

from deckhand.coach.compiled import tables
from deckhand.coach.compiled.jit import compiled
from deckhand.coach.compiled.model import (
    CHOOSING,
    DESTROYING,
    DOUBLED,
    FIGHTING,
    NONE,
    REPEATING,
    SORTING,
    Model,
    can_draw,
    can_end,
    destroy_cost,
    faces_pirate,
    has_card,
    is_face_up,
    is_ready,
)
from deckhand.coach.compiled.structs import Array, Long
from deckhand.friday.legality import MOST_LOOKED_AT

# A move is a verb and three fields of six bits. Slots stand where a record has the numbers of cards.
#   FIGHT opponent | USE actor, source, target | AGAIN -, -, target | DESTROY -, -, target | ORDER three kinds
# The source is the card whose ability applies: the actor itself, unless it copies.
VERBS = ("fight", "skip", "draw", "use", "again", "order", "end", "destroy", "done")
FIGHT, SKIP, DRAW, USE, AGAIN, ORDER, END, DESTROY, DONE = range(len(VERBS))

MOST_MOVES = 4096
"""More than any position has: with every card on the table, there are under 3,000."""
_ORDERS = np.array(list(permutations(range(MOST_LOOKED_AT))), np.int8)


class MoveList:
    moves: Annotated[Array, (np.int64, MOST_MOVES)]
    count: Long


@compiled
def pack(verb: int, first: int, second: int, third: int) -> int:
    return verb | first << 4 | second << 10 | third << 16


@compiled
def unpack(move: int) -> tuple[int, int, int, int]:
    return move & 15, move >> 4 & NONE, move >> 10 & NONE, move >> 16 & NONE


@compiled
def aimed(verb: int, target: int) -> int:
    return pack(verb, NONE, NONE, target)


@compiled
def bare(verb: int) -> int:
    return aimed(verb, NONE)


@compiled
def add(found: MoveList, move: int) -> None:
    found.moves[found.count] = move
    found.count += 1


@compiled
def takes_target(ability: int) -> bool:
    return ability in (tables.DESTROY, tables.DOUBLE, tables.EXCHANGE, tables.BELOW)


@compiled
def can_be_copied(model: Model, slot: int) -> bool:
    return is_face_up(model, slot) and tables.ABILITY[model.cards[slot]] not in (tables.NO_TRAIT, tables.COPY)


@compiled
def list_legal(model: Model, found: MoveList) -> None:
    found.count = 0
    if model.phase == FIGHTING:
        _list_fighting(model, found)
    elif model.phase == CHOOSING:
        _list_opponents(model, found)
    elif model.phase == SORTING:
        if model.hand_size < MOST_LOOKED_AT and has_card(model):
            add(found, bare(AGAIN))
        _list_orders(model, found)
    elif model.phase == REPEATING:
        _list_repeats(model, found)
    elif model.phase == DESTROYING:
        for slot in range(model.table_size):
            if is_face_up(model, slot) and destroy_cost(model, slot) <= model.budget:
                add(found, aimed(DESTROY, slot))
        add(found, bare(DONE))


@compiled
def _list_opponents(model: Model, found: MoveList) -> None:
    first, second = model.offered[0], model.offered[1]
    if faces_pirate(model):
        first, second = model.pirates[0], model.pirates[1]
    if first != NONE:
        add(found, pack(FIGHT, first, NONE, NONE))
    if second != first and second < NONE:
        add(found, pack(FIGHT, second, NONE, NONE))
    if second == NONE and not faces_pirate(model):
        add(found, bare(SKIP))


@compiled
def _list_fighting(model: Model, found: MoveList) -> None:
    if can_draw(model):
        add(found, bare(DRAW))
    for actor in range(model.table_size):
        if not is_ready(model, actor):
            continue
        if tables.ABILITY[model.cards[actor]] != tables.COPY:
            _list_uses(model, actor, actor, found)
            continue
        for source in range(model.table_size):
            if can_be_copied(model, source):
                _list_uses(model, actor, source, found)
    if can_end(model):
        add(found, bare(END))


@compiled
def _list_uses(model: Model, actor: int, source: int, found: MoveList) -> None:
    ability = tables.ABILITY[model.cards[source]]
    if takes_target(ability):
        for target in range(model.table_size):
            doubled_twice = ability == tables.DOUBLE and model.marks[target] & DOUBLED
            if target != actor and is_face_up(model, target) and not doubled_twice:
                add(found, pack(USE, actor, source, target))
    elif ability not in (tables.DRAW_CARDS, tables.SORT) or has_card(model):
        add(found, pack(USE, actor, source, NONE))


@compiled
def _list_repeats(model: Model, found: MoveList) -> None:
    if model.ongoing == tables.EXCHANGE:
        for target in range(model.table_size):
            if target != model.actor and is_face_up(model, target):
                add(found, aimed(AGAIN, target))
    elif has_card(model):
        add(found, bare(AGAIN))
    add(found, bare(DONE))


@compiled
def _list_orders(model: Model, found: MoveList) -> None:
    for kept in range(model.hand_size, model.hand_size - 2, -1):
        for order in _ORDERS:
            first = model.hand[order[0]] if kept > 0 else NONE
            second = model.hand[order[1]] if kept > 1 else NONE
            third = model.hand[order[2]] if kept > 2 else NONE
            move = pack(ORDER, first, second, third)
            if _picks_from_hand(model, order, kept) and not _is_listed(found, move):
                add(found, move)


@compiled
def _picks_from_hand(model: Model, order: Array, kept: int) -> bool:
    last = 0
    for place in range(kept):
        last = max(last, order[place])
    return last < model.hand_size


@compiled
def _is_listed(found: MoveList, move: int) -> bool:
    index = 0
    while index < found.count and found.moves[index] != move:
        index += 1
    return index < found.count
