"""The moves that the coach chooses among: the legal ones, less twins and those that cannot be best."""

from deckhand.coach.compiled import moves, tables
from deckhand.coach.compiled.jit import compiled
from deckhand.coach.compiled.model import (
    DOUBLED,
    FACE_DOWN,
    FIGHTING,
    NONE,
    SORTING,
    ZEROED,
    Model,
    faces_pirate,
    is_face_up,
    is_ready,
    shortfall,
    stack_size,
)
from deckhand.coach.compiled.moves import MoveList
from deckhand.friday.legality import MOST_LOOKED_AT

_MOST_DEPARTURES = 24
"""Cards can put each other below the stack for ever. After this many in one fight the coach stops."""
_HIGHEST_VALUE = int(tables.VALUE.max())


@compiled
def list_promising(model: Model, found: MoveList) -> None:
    """Never empty while a move is due: drawing, ending, declining and ordering always stay."""
    obvious = obvious_move(model)
    if obvious:
        found.moves[0], found.count = obvious, 1
        return
    moves.list_legal(model, found)
    legal, found.count = found.count, 0
    for index in range(legal):
        if _is_promising(model, found.moves[index]):
            moves.add(found, found.moves[index])


@compiled
def obvious_move(model: Model) -> int:
    """A move that costs nothing and may help, or 0: life that fits, or a look that doesn't reshuffle."""
    if model.phase == SORTING and model.hand_size < MOST_LOOKED_AT and stack_size(model):
        return moves.bare(moves.AGAIN)
    if model.phase == FIGHTING:
        for slot in range(model.table_size):
            card = model.cards[slot]
            heals = tables.ABILITY[card] == tables.LIFE and is_ready(model, slot)
            if heals and model.life + tables.AMOUNT[card] <= model.most_life:
                return moves.pack(moves.USE, slot, slot, NONE)
    return 0


@compiled
def _is_promising(model: Model, move: int) -> bool:
    verb, actor, source, target = moves.unpack(move)
    if verb == moves.USE:
        return (
            _is_useful(model, tables.ABILITY[model.cards[source]], actor, target)
            and not _has_earlier_twin(model, actor, NONE)
            and (source == actor or _is_best_source(model, source))
            and (target == NONE or not _has_earlier_twin(model, target, actor))
        )
    if verb == moves.DESTROY:
        return _is_expendable(model, target) and not _has_earlier_copy(model, target)
    if verb == moves.AGAIN and target != NONE:
        actor = model.actor
        return _is_worth_exchanging(model, actor, target) and not _has_earlier_twin(model, target, actor)
    return True


@compiled
def _is_useful(model: Model, ability: int, actor: int, target: int) -> bool:
    if ability == tables.DESTROY:
        return _is_expendable(model, target)
    if ability == tables.DOUBLE:
        return _is_worth_doubling(model, actor, target)
    if ability == tables.EXCHANGE:
        return model.departures < _MOST_DEPARTURES and _is_worth_exchanging(model, actor, target)
    if ability == tables.BELOW:
        return model.departures < _MOST_DEPARTURES
    if ability == tables.LIFE:
        return model.life < model.most_life
    if ability == tables.LOWER_STEP:
        return model.step > 0 and not faces_pirate(model) and shortfall(model) > 0
    return True


@compiled
def _is_expendable(model: Model, slot: int) -> bool:
    card = model.cards[slot]
    return bool(tables.VALUE[card] <= 1 and not tables.ABILITY[card])


@compiled
def _is_worth_exchanging(model: Model, actor: int, target: int) -> bool:
    """A poor card, one whose ability is spent, or else the lowest that there is."""
    card = model.cards[target]
    value = tables.VALUE[card]
    if is_ready(model, target):
        return bool(value == 0)
    if value <= 1 or (value == 2 and tables.ABILITY[card]):
        return True
    for slot in range(model.table_size):
        is_spare = slot != actor and is_face_up(model, slot) and not is_ready(model, slot)
        if is_spare and tables.VALUE[model.cards[slot]] < value:
            return False
    return True


@compiled
def _is_worth_doubling(model: Model, actor: int, target: int) -> bool:
    """The highest card once it can matter, or a negative one to lose by more and so destroy more."""
    value = tables.VALUE[model.cards[target]]
    if value <= 0:
        return bool(value < 0 and not faces_pirate(model) and model.points + value < model.target)
    doublers, is_highest, any_zeroed = 0, True, False
    for slot in range(model.table_size):
        card = model.cards[slot]
        doublers += is_ready(model, slot) and tables.ABILITY[card] in (tables.DOUBLE, tables.COPY)
        any_zeroed |= (model.marks[slot] & ZEROED) != 0
        if slot != actor and not model.marks[slot] & (FACE_DOWN | DOUBLED):
            is_highest &= tables.VALUE[card] <= value
    can_wait = faces_pirate(model) and not model.immortal and shortfall(model) > doublers * _HIGHEST_VALUE
    return shortfall(model) > 0 and not can_wait and (is_highest or any_zeroed)


@compiled
def _is_best_source(model: Model, source: int) -> bool:
    """Of the cards with one ability, only the first of the strongest is worth copying."""
    card = model.cards[source]
    for slot in range(model.table_size):
        other = model.cards[slot]
        if tables.ABILITY[other] == tables.ABILITY[card] and is_face_up(model, slot):
            stronger = tables.AMOUNT[other] - tables.AMOUNT[card]
            if stronger > 0 or (stronger == 0 and slot < source):
                return False
    return True


@compiled
def _has_earlier_twin(model: Model, slot: int, besides: int) -> bool:
    for other in range(slot):
        same_card = model.cards[other] == model.cards[slot] and model.marks[other] == model.marks[slot]
        if same_card and model.doubles[other] == model.doubles[slot] and other != besides:
            return True
    return False


@compiled
def _has_earlier_copy(model: Model, slot: int) -> bool:
    """Once the fight is over, sides and marks no longer matter."""
    other = 0
    while other < slot and not (model.cards[other] == model.cards[slot] and is_face_up(model, other)):
        other += 1
    return other < slot
