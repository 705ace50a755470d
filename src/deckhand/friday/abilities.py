"""What abilities do, and the drawing of cards that they share with `draw`."""

from dataclasses import replace

from deckhand.friday.cards import Ability
from deckhand.friday.fight import Side
from deckhand.friday.legality import acting_as
from deckhand.friday.moves import Move
from deckhand.friday.state import Ending, Ongoing, Phase, State


def end_game(state: State, ending: Ending) -> None:
    state.phase, state.ending = Phase.OVER, ending


def call_for_card(state: State, side: Side | None) -> None:
    """Get the stack ready, and wait for the chance line that names its top card."""
    if _refill(state):
        state.phase, state.arriving_at = Phase.CARD, side


def receive_card(state: State, name: str) -> None:
    state.piles.take(name)
    if state.arriving_at is None:
        state.looked_at.append(name)
        state.phase = Phase.SORT
    else:
        state.current_fight.add(name, state.arriving_at)
        state.phase = Phase.AGAIN if state.ongoing else Phase.FIGHT
    state.arriving_at = None


def use(state: State, move: Move) -> None:
    assert move.card is not None
    fight = state.current_fight
    source = acting_as(fight, move)
    assert source.ability is not None
    fight.table[move.card] = replace(
        fight.table[move.card],
        used=True,
        doubles=move.target if source.ability is Ability.DOUBLE else None,
        lowers_step=source.ability is Ability.STEP,
    )
    ongoing = Ongoing(source.ability, move.card)
    match source.ability, move.target:
        case Ability.LIFE, _:
            state.life = min(state.most_life, state.life + source.amount)
        case Ability.CARDS, _:
            state.ongoing = ongoing if source.amount > 1 else None
            call_for_card(state, Side.PAID)
        case Ability.SORT, _:
            state.ongoing = ongoing
            call_for_card(state, None)
        case Ability.DESTROY, int(target):
            fight.turn_face_down(target)
        case Ability.EXCHANGE, int(target):
            state.ongoing = ongoing if source.amount > 1 else None
            _exchange(state, target)
        case Ability.BELOW, int(target):
            _put_below(state, target, ongoing)


def use_again(state: State, move: Move) -> None:
    assert state.ongoing is not None
    ability = state.ongoing.ability
    if ability is Ability.SORT:
        call_for_card(state, None)
        return
    state.ongoing = None
    if move.target is not None:
        _exchange(state, move.target)
    else:
        call_for_card(state, Side.FREE if ability is Ability.BELOW else Side.PAID)


def put_back(state: State, names: tuple[str, ...]) -> None:
    for name in names:
        state.looked_at.remove(name)
    state.piles.top[:0] = names
    state.piles.discard += state.looked_at
    state.looked_at = []
    finish(state)


def finish(state: State) -> None:
    state.phase, state.ongoing = Phase.FIGHT, None


def _exchange(state: State, target: int) -> None:
    lying = state.current_fight.table.pop(target)
    state.piles.discard.append(lying.name)
    call_for_card(state, lying.side)


def _put_below(state: State, target: int, ongoing: Ongoing) -> None:
    if not _refill(state):
        return
    lying = state.current_fight.table.pop(target)
    state.piles.bottom.append(lying.name)
    if lying.side is Side.FREE:
        state.phase, state.ongoing = Phase.AGAIN, ongoing


def _refill(state: State) -> bool:
    survived = state.piles.refill()
    if not survived:
        end_game(state, Ending.OLD_AGE)
    return survived
