"""Taking the net's readings of a position. The estimates here are rough on purpose: the net corrects them."""

import numpy as np

from deckhand.coach.compiled import tables
from deckhand.coach.compiled.inputs import HIGH, LOW, READINGS, Inputs
from deckhand.coach.compiled.jit import compiled
from deckhand.coach.compiled.lanes import bytes_of, load, store, weigh
from deckhand.coach.compiled.model import (
    CARD_DUE,
    DESTROYING,
    DOUBLED,
    NONE,
    PAID,
    PIRATE_STEP,
    REPEATING,
    TO_HAND,
    ZEROED,
    Model,
    destroy_cost,
    faces_pirate,
    is_face_up,
    is_ready,
    pirate_free_cards,
    pirate_value,
    shortfall,
    stack_size,
)
from deckhand.coach.compiled.tables import STRENGTH, STRENGTH_UNIT
from deckhand.friday.legality import MOST_LOOKED_AT

_HIGHEST_VALUE = int(tables.VALUE.max())
_IS_AT_LEAST = np.array([value <= tables.VALUE for value in range(_HIGHEST_VALUE + 1)], np.int8)
_DRAWS_A_TURN = 4.5
_POOREST_MEAN = 0.4
"""Keeps the number of draws that a weak deck needs finite."""


@compiled
def describe(model: Model, inputs: Inputs) -> None:
    levels = bytes_of(inputs)
    levels[:] = 0
    _describe_piles(model, inputs)
    _describe_known_cards(model, inputs)
    deck_mean = weigh(model.deck, STRENGTH) / (STRENGTH_UNIT * max(1, inputs.deck_size))
    life, stack = float(model.life), float(stack_size(model))
    inputs.life_after_ending = _level(life)
    if model.opponent != NONE:
        inputs.opponent[model.opponent] = 1
        _describe_table(model, inputs)
        if model.phase != DESTROYING:
            life, stack = _describe_fight(model, inputs, deck_mean)
    inputs.life_after_winning, inputs.stack_after_winning = _level(life), _level(stack)
    _describe_future(model, inputs, deck_mean, life if faces_pirate(model) else float(model.life))
    for reading in range(READINGS):
        levels[reading] = min(max(levels[reading], LOW[reading]), HIGH[reading])


@compiled
def _level(amount: float) -> int:
    """Rounded, and small enough for a byte."""
    return int(min(max(amount, -100.0), 100.0) + 100.5) - 100


@compiled
def _describe_piles(model: Model, inputs: Inputs) -> None:
    store(inputs.deck, 0, load(model.deck, 0))
    store(inputs.hidden, 0, load(model.hidden, 0))
    store(inputs.unaccounted, 0, load(model.unaccounted, 0))
    store(inputs.hazard_stack, 0, load(model.hazard_stack, 0))
    store(inputs.hazard_discard, 0, load(model.hazard_discard, 0))
    inputs.phase[model.phase] = inputs.ongoing[model.ongoing] = 1
    inputs.arriving[model.arriving] = model.phase == CARD_DUE
    inputs.step, inputs.tough_pirates, inputs.aging_left = model.step, model.tough_pirates, model.aging_left
    inputs.life, inputs.room_for_life = _level(model.life), min(model.most_life - model.life, 100)
    inputs.deck_size, inputs.stack_size = weigh(model.deck, tables.ONES), stack_size(model)
    inputs.deck_points_by_two = weigh(model.deck, tables.VALUE) >> 1
    inputs.hidden_mean = _level(weigh(model.hidden, STRENGTH) / max(1, model.hidden_size))


@compiled
def _describe_known_cards(model: Model, inputs: Inputs) -> None:
    for place in range(min(MOST_LOOKED_AT, model.hand_size + _known_count(model))):
        card = model.hand[place] if place < model.hand_size else _known_card(model, place - model.hand_size)
        inputs.next_traits[place, tables.TRAIT[card]] = 1
        inputs.next_values[place] = tables.VALUE[card]
    strength = 0
    for place in range(model.bottom_size):
        strength += STRENGTH[model.bottom[place]]
    inputs.bottom_size, inputs.bottom_points = model.bottom_size, _level(strength / STRENGTH_UNIT)


@compiled
def _known_count(model: Model) -> int:
    """How many of the next cards are known."""
    return model.top_size + (0 if model.hidden_size else model.bottom_size)


@compiled
def _known_card(model: Model, depth: int) -> int:
    return int(model.top[depth] if depth < model.top_size else model.bottom[depth - model.top_size])


@compiled
def _describe_table(model: Model, inputs: Inputs) -> None:
    is_open = model.phase != DESTROYING
    junk_cost, worst, worst_free = 0, 3 * STRENGTH_UNIT, 3 * STRENGTH_UNIT
    for slot in range(model.table_size):
        if is_face_up(model, slot):
            card, ready = model.cards[slot], is_open and is_ready(model, slot)
            inputs.table[card] += 1
            inputs.ready[tables.ABILITY[card]] += tables.AMOUNT[card] * ready
            junk_cost += destroy_cost(model, slot) * (STRENGTH[card] <= 0)
            is_spent = tables.ABILITY[card] and not ready
            strength = tables.VALUE[card] * STRENGTH_UNIT if is_spent else STRENGTH[card]
            worst = min(worst, strength)
            worst_free = worst_free if model.marks[slot] & PAID else min(worst_free, strength)
    inputs.junk_cost, inputs.budget = junk_cost, min(model.budget, 100)
    budget = 0 if faces_pirate(model) else shortfall(model) if is_open else model.budget
    inputs.junk_destroyed = min(junk_cost, budget + inputs.ready[tables.DESTROY])
    inputs.worst_on_table = worst // STRENGTH_UNIT
    inputs.worst_on_free_side = worst_free // STRENGTH_UNIT if inputs.ready[tables.BELOW] else 0


@compiled
def _describe_fight(model: Model, inputs: Inputs, deck_mean: float) -> tuple[float, float]:
    """Gives the life and the stack that would be left after fighting on until the fight is won."""
    missing = model.target - model.points
    inputs.free_draws, inputs.stopped = min(model.free_draws, 100), model.stopped
    inputs.hunger = model.hunger
    inputs.missing, inputs.missing_by_four = _level(missing), _level(missing / 4)
    inputs.life_after_ending = _level(model.life - model.hunger - max(0.0, missing))
    missing -= _gain_from_abilities(model, inputs)
    inputs.missing_after_abilities = _level(missing)
    if 0 < missing <= _HIGHEST_VALUE and model.hidden_size:
        inputs.finishing_eighths = _level(8 * weigh(model.hidden, _IS_AT_LEAST[missing]) / model.hidden_size)

    draws = _costless_draws(model, inputs)
    expected = _expected_points(model, draws, deck_mean)
    still_missing = missing - _as_counted(model.opponent, expected, float(draws))
    inputs.missing_after_draws = _level(still_missing)
    paid_mean = _as_counted(model.opponent, _expected_points(model, draws + 3, deck_mean) - expected, 3.0) / 3
    paid = max(0.0, still_missing) / max(_POOREST_MEAN, paid_mean)
    life = model.life + inputs.ready[tables.LIFE] - model.hunger - paid * _paid_card_cost(model.opponent)
    return life, stack_size(model) - paid - (draws if missing > 0 else int(model.phase == CARD_DUE))


@compiled
def _gain_from_abilities(model: Model, inputs: Inputs) -> int:
    """The points to be had without a new card: by doubling, lowering the step and removing the worst card."""
    ready = inputs.ready
    best = second_best = has_double = 0
    for slot in range(model.table_size):
        if is_face_up(model, slot):
            card = model.cards[slot]
            has_double |= tables.ABILITY[card] == tables.DOUBLE
            value = 0 if model.marks[slot] & (DOUBLED | ZEROED) else tables.VALUE[card]
            best, second_best = max(best, value), max(second_best, min(best, value))
    doubles = ready[tables.DOUBLE] + ready[tables.COPY] * has_double
    gain = inputs.double_gain = (best if doubles else 0) + second_best * min(2, max(0, doubles - 1))
    if ready[tables.LOWER_STEP] and 0 < model.step < PIRATE_STEP:
        gain += max(0, model.target - tables.HAZARD_VALUES[model.opponent, model.step - 1])
    if ready[tables.DESTROY] or ready[tables.EXCHANGE] or ready[tables.BELOW]:
        gain -= min(0, inputs.worst_on_table)
    return gain


@compiled
def _costless_draws(model: Model, inputs: Inputs) -> int:
    arriving = model.phase == CARD_DUE and model.arriving != TO_HAND
    repeats = model.ongoing == tables.DRAW_CARDS or (
        model.phase == REPEATING and model.ongoing == tables.BELOW
    )
    free = 0 if model.stopped else model.free_draws
    return int(free + inputs.ready[tables.DRAW_CARDS] + arriving + repeats)


@compiled
def _expected_points(model: Model, draws: int, deck_mean: float) -> float:
    """What the next draws bring: the known top, then the hidden cards, the bottom, and a reshuffle."""
    strength = 0.0
    for place in range(min(draws, model.top_size)):
        strength += STRENGTH[model.top[place]]
    draws = max(0, draws - model.top_size)
    strength += min(draws, model.hidden_size) * weigh(model.hidden, STRENGTH) / max(1, model.hidden_size)
    draws = max(0, draws - model.hidden_size)
    for place in range(min(draws, model.bottom_size)):
        strength += STRENGTH[model.bottom[place]]
    return float(strength / STRENGTH_UNIT + max(0, draws - model.bottom_size) * deck_mean)


@compiled
def _as_counted(opponent: int, points: float, cards: float) -> float:
    if opponent == tables.HALF_COUNT_PIRATE:
        return 0.75 * points
    return points + cards if opponent == tables.PLUS_ONE_PIRATE else points


@compiled
def _paid_card_cost(opponent: int) -> int:
    return 2 if opponent == tables.COSTLY_PIRATE else 1


@compiled
def _describe_future(model: Model, inputs: Inputs, deck_mean: float, life: float) -> None:
    """Whether life will last through the pirates, and the cards until then, before old age comes."""
    hazards = weigh(model.hazard_stack, tables.ONES)
    unbeaten = hazards + weigh(model.hazard_discard, tables.ONES)
    inputs.turns_left_in_step, inputs.odd_hazard = (hazards + 1) >> 1, hazards & 1
    inputs.unbeaten_hazards, inputs.deck_mean_twice = unbeaten, _level(2 * STRENGTH_UNIT * deck_mean)
    later_steps = max(0, PIRATE_STEP - 1 - model.step)
    draws = _DRAWS_A_TURN * (hazards / 2 + later_steps * (unbeaten - hazards / 3) / 2.5) + model.free_draws
    for pirate in (model.pirates[0], model.pirates[1]):
        if pirate in (np.int8(NONE), model.opponent):
            continue
        inputs.waiting_pirates[pirate - tables.FIRST_PIRATE] = 1
        needed = pirate_value(model, pirate) / max(_POOREST_MEAN, _as_counted(pirate, deck_mean, 1.0))
        cost = (needed - pirate_free_cards(model, pirate)) * _paid_card_cost(pirate)
        inputs.pirate_costs[0 if inputs.pirate_costs[0] == 0 else 1] = _level(cost) or -1
        draws += min(needed, 20.0)
        life -= max(0.0, cost)
    costs = inputs.pirate_costs
    if costs[1] and costs[1] > costs[0]:
        costs[0], costs[1] = costs[1], costs[0]
    inputs.life_after_pirates_by_two = _level(life / 2)
    inputs.spare_draws_by_six = _level((stack_size(model) + model.aging_left * inputs.deck_size - draws) / 6)
