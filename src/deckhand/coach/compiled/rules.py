"""What each move does. Moves are legal here. The readable twin of this is `friday.turn`."""

from deckhand.coach.compiled import moves, tables
from deckhand.coach.compiled.jit import compiled
from deckhand.coach.compiled.lanes import load, store, weigh
from deckhand.coach.compiled.model import (
    CARD_DUE,
    CHOOSING,
    DESTROYING,
    FIGHTING,
    HAZARDS_DUE,
    LOST,
    LOWERS_STEP,
    NONE,
    PAID,
    PIRATE_STEP,
    REPEATING,
    TO_FREE_SIDE,
    TO_HAND,
    TO_PAID_SIDE,
    USED,
    WON,
    Model,
    destroy_cost,
    draw_cost,
    faces_pirate,
    pirate_free_cards,
    pirate_value,
    pirates_left,
    shortfall,
    stack_size,
)
from deckhand.coach.compiled.table import clear_table, lift_card, tally, turn_face_down

# The life that an immortal Robinson pays in place of dying.
_OLD_AGE_FINE = 10
_PIRATE_FINE = 3


@compiled
def play(model: Model, move: int) -> None:
    verb, first, second, third = moves.unpack(move)
    if verb == moves.DRAW:
        _draw(model)
        return  # The table is as it was, and this is the commonest move.
    if verb == moves.USE:
        _use(model, first, second, third)
    elif verb == moves.END:
        _end_fight(model)
    elif verb == moves.FIGHT:
        _begin_fight(model, first)
    elif verb == moves.AGAIN:
        _use_again(model, third)
    elif verb == moves.ORDER:
        _put_back(model, first, second, third)
    elif verb == moves.DESTROY:
        model.budget -= destroy_cost(model, third)
        turn_face_down(model, third)
    elif verb == moves.SKIP:
        _discard_offered(model)
        begin_turn(model)
    elif model.phase == DESTROYING:
        model.hazard_discard[model.opponent] += 1
        clear_table(model)
        begin_turn(model)
    else:
        model.phase, model.ongoing = FIGHTING, tables.NO_TRAIT
    tally(model)


@compiled
def begin_turn(model: Model) -> None:
    while model.step != PIRATE_STEP and not weigh(model.hazard_stack, tables.ONES):
        model.step += 1
        if model.step != PIRATE_STEP:
            store(model.hazard_stack, 0, load(model.hazard_discard, 0))
            model.hazard_discard[:] = 0
    if model.step != PIRATE_STEP:
        model.phase = HAZARDS_DUE
    else:
        model.phase = CHOOSING if pirates_left(model) else WON


@compiled
def add_aging_card(model: Model) -> None:
    """The top aging card joins the stack, unseen."""
    kind = tables.UNSEEN_NORMAL if model.normal_aging_left else tables.UNSEEN_DIFFICULT
    model.normal_aging_left = max(0, model.normal_aging_left - 1)
    model.aging_left -= 1
    model.aged += 1
    model.hidden[kind] += 1
    model.hidden_size += 1
    model.deck[kind] += 1


@compiled
def _discard_offered(model: Model) -> None:
    for place in range(2):
        if model.offered[place] != NONE:
            model.hazard_discard[model.offered[place]] += 1
            model.offered[place] = NONE


@compiled
def _begin_fight(model: Model, opponent: int) -> None:
    if faces_pirate(model):
        model.pirate_target = pirate_value(model, opponent)
        model.free_draws = pirate_free_cards(model, opponent)
    else:
        _discard_offered(model)
        model.hazard_discard[opponent] -= 1
        model.free_draws = tables.HAZARD_FREE_CARDS[opponent]
    model.phase, model.opponent = FIGHTING, opponent


@compiled
def _draw(model: Model) -> None:
    cost = draw_cost(model)
    model.life -= cost
    model.free_draws -= cost == 0
    _call_for_card(model, TO_PAID_SIDE if cost else TO_FREE_SIDE)


@compiled
def _call_for_card(model: Model, arriving: int) -> None:
    if _refill(model):
        model.phase, model.arriving = CARD_DUE, arriving


@compiled
def _refill(model: Model) -> bool:
    """Reshuffle if the stack is empty. False when Robinson dies of old age."""
    if stack_size(model) or not model.discard_size:
        return True
    if not model.aging_left and not model.immortal:
        model.phase = LOST
        return False
    store(model.hidden, 0, load(model.discard, 0))
    model.discard[:] = 0
    model.hidden_size, model.discard_size = model.discard_size, 0
    if model.aging_left:
        add_aging_card(model)
    else:
        model.life -= _OLD_AGE_FINE
    return True


@compiled
def _discard(model: Model, card: int) -> None:
    model.discard[card] += 1
    model.discard_size += 1


@compiled
def _use(model: Model, actor: int, source: int, target: int) -> None:
    ability, amount = tables.ABILITY[model.cards[source]], tables.AMOUNT[model.cards[source]]
    model.marks[actor] |= USED
    model.actor = actor
    if ability == tables.LIFE:
        model.life = min(model.most_life, model.life + amount)
    elif ability == tables.DESTROY:
        turn_face_down(model, target)
    elif ability == tables.DOUBLE:
        model.doubles[actor] = target
    elif ability == tables.LOWER_STEP:
        model.marks[actor] |= LOWERS_STEP
    elif ability == tables.BELOW:
        _put_below(model, target)
    else:
        model.ongoing = ability if amount > 1 or ability == tables.SORT else tables.NO_TRAIT
        if ability == tables.EXCHANGE:
            _exchange(model, target)
        else:
            _call_for_card(model, TO_HAND if ability == tables.SORT else TO_PAID_SIDE)


@compiled
def _use_again(model: Model, target: int) -> None:
    ability = model.ongoing
    if ability == tables.SORT:
        _call_for_card(model, TO_HAND)
        return
    model.ongoing = tables.NO_TRAIT
    if ability == tables.EXCHANGE:
        _exchange(model, target)
    else:
        _call_for_card(model, TO_FREE_SIDE if ability == tables.BELOW else TO_PAID_SIDE)


@compiled
def _exchange(model: Model, target: int) -> None:
    side = TO_PAID_SIDE if model.marks[target] & PAID else TO_FREE_SIDE
    _discard(model, model.cards[target])
    lift_card(model, target)
    _call_for_card(model, side)


@compiled
def _put_below(model: Model, target: int) -> None:
    if not _refill(model):
        return
    if not model.marks[target] & PAID:
        model.phase, model.ongoing = REPEATING, tables.BELOW
    model.bottom[model.bottom_size] = model.cards[target]
    model.bottom_size += 1
    lift_card(model, target)


@compiled
def _put_back(model: Model, first: int, second: int, third: int) -> None:
    """The whole hand goes to the discard, and the named cards go from there to the top."""
    for place in range(model.hand_size):
        _discard(model, model.hand[place])
    for card in (third, second, first):
        if card != NONE:
            model.discard[card] -= 1
            model.discard_size -= 1
            model.top[2], model.top[1], model.top[0] = model.top[1], model.top[0], card
            model.top_size += 1
    model.hand_size = 0
    model.phase, model.ongoing = FIGHTING, tables.NO_TRAIT


@compiled
def _end_fight(model: Model) -> None:
    missing = shortfall(model)
    if not _pay(model, model.hunger):
        return
    if not faces_pirate(model):
        if missing:
            if _pay(model, missing):
                model.phase, model.budget = DESTROYING, missing
            return
        _discard(model, model.opponent)
        model.deck[model.opponent] += 1
    elif missing and not model.immortal:
        model.phase = LOST
        return
    else:
        model.life -= _PIRATE_FINE + missing if missing else 0
        model.pirates[0 if model.pirates[0] == model.opponent else 1] = NONE
    clear_table(model)
    begin_turn(model)


@compiled
def _pay(model: Model, owed: int) -> bool:
    if owed > model.life and not model.immortal:
        model.life, model.phase = 0, LOST
        return False
    model.life -= owed
    return True
