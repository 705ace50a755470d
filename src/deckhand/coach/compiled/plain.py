"""Two players without a net: one by rules of thumb, and one at random."""

from deckhand.coach.compiled import moves, tables
from deckhand.coach.compiled.chance import Dice, roll_below
from deckhand.coach.compiled.jit import compiled
from deckhand.coach.compiled.lanes import weigh
from deckhand.coach.compiled.model import (
    NONE,
    Model,
    draw_cost,
    faces_pirate,
    pirate_value,
    shortfall,
    stack_size,
)
from deckhand.coach.compiled.moves import MoveList
from deckhand.coach.compiled.shortlist import list_promising
from deckhand.coach.compiled.table import worth
from deckhand.coach.compiled.tables import STRENGTH, STRENGTH_UNIT

# Ending, declining and skipping have an appeal of 0. A move with less is made only when it must be.
_NEVER = -100.0


@compiled
def random_move(model: Model, found: MoveList, dice: Dice) -> int:
    moves.list_legal(model, found)
    return int(found.moves[roll_below(dice, found.count)])


@compiled
def plain_move(model: Model, found: MoveList) -> int:
    list_promising(model, found)
    best, best_appeal = 0, -1e9
    for index in range(found.count):
        appeal = _appeal(model, found.moves[index])
        if appeal > best_appeal:
            best, best_appeal = found.moves[index], appeal
    return best


@compiled
def _appeal(model: Model, move: int) -> float:
    verb, first, second, third = moves.unpack(move)
    if verb == moves.FIGHT:
        return _appeal_of_opponent(model, first)
    if verb == moves.DRAW:
        return _appeal_of_drawing(model)
    if verb == moves.USE:
        return _appeal_of_ability(model, tables.ABILITY[model.cards[second]], third)
    if verb == moves.AGAIN:
        return _appeal_of_ability(model, tables.EXCHANGE if third != NONE else tables.DRAW_CARDS, third)
    if verb == moves.DESTROY:
        return 1.0 - int(STRENGTH[model.cards[third]])
    if verb == moves.ORDER:
        return 3.0 * _gain(first) + 2.0 * _gain(second) + _gain(third)
    return 0.0


@compiled
def _gain(card: int) -> float:
    return 0.0 if card == NONE else float(STRENGTH[card] - 1)


@compiled
def _mean_points(model: Model) -> float:
    return float(weigh(model.deck, STRENGTH) / (STRENGTH_UNIT * max(1, weigh(model.deck, tables.ONES))))


@compiled
def _appeal_of_opponent(model: Model, opponent: int) -> float:
    """The weaker pirate first. Of two hazards, the one whose card is worth more than it will cost."""
    if faces_pirate(model):
        return -1.0 * pirate_value(model, opponent)
    expected = tables.HAZARD_FREE_CARDS[opponent] * _mean_points(model)
    cost = max(0.0, tables.HAZARD_VALUES[opponent, model.step] - expected)
    return float(0.6 * STRENGTH[opponent] / STRENGTH_UNIT - cost)


@compiled
def _appeal_of_drawing(model: Model) -> float:
    """Draw while it is free. Pay when the next card is likely to bring more than it costs."""
    if not shortfall(model):
        return _NEVER
    if not draw_cost(model):
        return 50.0
    is_worth_paying = _mean_points(model) >= 0.8 or shortfall(model) + model.hunger > model.life
    return 1.0 if is_worth_paying and (stack_size(model) or model.aging_left) else _NEVER


@compiled
def _appeal_of_ability(model: Model, ability: int, target: int) -> float:
    """Destroy and heal in any case. Use the rest only when points are missing."""
    if ability == tables.DESTROY:
        strength = STRENGTH[model.cards[target]]
        return 10.0 - strength if strength <= 0 else _NEVER
    if ability == tables.LIFE:
        return 5.0
    if not shortfall(model):
        return _NEVER
    if ability == tables.DOUBLE:
        return 8.0 + worth(model, target) if worth(model, target) > 0 else _NEVER
    if target != NONE:
        return 20.0 - STRENGTH[model.cards[target]] if worth(model, target) < _mean_points(model) else _NEVER
    return 60.0 if ability == tables.SORT else 30.0
