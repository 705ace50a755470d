"""The games that the net learns from."""

from deckhand.coach.compiled import tables
from deckhand.coach.compiled.chance import Dice, reveal, roll, roll_below, seed_dice, set_up
from deckhand.coach.compiled.describe import describe
from deckhand.coach.compiled.jit import compiled, entry_point
from deckhand.coach.compiled.learning import Learner, learn_from_game
from deckhand.coach.compiled.model import PIRATE_STEP, Model, is_chance_due, is_over
from deckhand.coach.compiled.net import Net, head_start, remember
from deckhand.coach.compiled.plain import plain_move, random_move
from deckhand.coach.compiled.quick import (
    Mind,
    best_listed,
    can_escape,
    clear_mind,
    final_outlook,
    play_through,
)
from deckhand.coach.compiled.rules import add_aging_card, begin_turn, play
from deckhand.coach.compiled.shortlist import list_promising
from deckhand.coach.compiled.structs import Array

MOST_MOMENTS = 2048

# People bring positions that the coach would never reach, and lost games teach more than easy ones.
_LEVELS = (1, 2, 2, 3, 4, 4, 4, 4)
_TOUGH_PIRATES = 0.04
_BEGUN_BY_BEGINNER = 0.25
_MADE_UP = 0.12
_SHORT_OF_LIFE = 0.25
_BEGINNER_MOVES = 220
_BEGINNER_BLUNDERS = 0.03
_EXPLORING = 0.006


class Pupil:
    learner: Learner
    mind: Mind
    model: Model
    dice: Dice


@entry_point
def practise(
    net: Net, pupil: Pupil, moments: Array, seed: int, first_game: int, games: int, immortal: bool
) -> tuple[int, int]:
    """Play games and add up their gradient. Gives how many were ordinary games, and the wins among those."""
    model, ordinary, wins = pupil.model, 0, 0
    clear_mind(net, pupil.mind)
    for game in range(first_game, first_game + games):
        # Negative numbers, so that no simulation ever meets a game of the training.
        seed_dice(pupil.dice, seed, -1 - game)
        is_ordinary = _begin(pupil, immortal)
        count = _play_out(net, pupil, moments)
        outcome = final_outlook(model)
        learn_from_game(net, pupil.learner, moments[:count], outcome, immortal)
        ordinary += is_ordinary
        wins += is_ordinary and outcome.win > 0
    return ordinary, wins


@compiled
def _begin(pupil: Pupil, immortal: bool) -> bool:
    model, dice = pupil.model, pupil.dice
    tough = not immortal and roll(dice) < _TOUGH_PIRATES
    set_up(model, _LEVELS[roll_below(dice, len(_LEVELS))], tough, dice)
    model.immortal = immortal
    lot = roll(dice)
    if immortal or lot >= _BEGUN_BY_BEGINNER + _MADE_UP + _SHORT_OF_LIFE:
        return not tough
    if lot < _BEGUN_BY_BEGINNER:
        _play_as_beginner(pupil, roll_below(dice, _BEGINNER_MOVES))
    elif lot < _BEGUN_BY_BEGINNER + _MADE_UP:
        _make_up_position(model, dice)
    else:
        model.life -= 2 + roll_below(dice, model.life // 2)
    return False


@compiled
def _play_as_beginner(pupil: Pupil, moves: int) -> None:
    model, found, dice = pupil.model, pupil.mind.found, pupil.dice
    while moves and not is_over(model):
        if is_chance_due(model):
            reveal(model, roll(dice))
        else:
            blunders = roll(dice) < _BEGINNER_BLUNDERS
            play(model, random_move(model, found, dice) if blunders else plain_move(model, found))
            moves -= 1


@compiled
def _make_up_position(model: Model, dice: Dice) -> None:
    """Any deck at any step, as a puzzle may have it."""
    model.step = min(PIRATE_STEP, roll_below(dice, PIRATE_STEP + 2))
    model.life = roll_below(dice, model.most_life + 1)
    kept, learnt, unbeaten, stacked = roll(dice) ** 2, roll(dice), roll(dice), roll(dice)
    for kind in range(tables.UNSEEN_NORMAL):
        copies = model.hidden[kind] + model.hazard_stack[kind]
        model.hidden[kind] = model.deck[kind] = model.hazard_stack[kind] = 0
        for _ in range(copies):
            if roll(dice) < (learnt if tables.IS_HAZARD[kind] else kept):
                model.deck[kind] += 1
                (model.hidden if roll(dice) < stacked else model.discard)[kind] += 1
            elif tables.IS_HAZARD[kind] and roll(dice) < unbeaten:
                is_to_come = model.step != PIRATE_STEP and roll(dice) < 0.5
                (model.hazard_stack if is_to_come else model.hazard_discard)[kind] += 1
    for _ in range(roll_below(dice, model.aging_left + 1)):
        _age_in_the_past(model, dice)
    model.hidden_size, model.discard_size = model.hidden.sum(), model.discard.sum()
    begin_turn(model)


@compiled
def _age_in_the_past(model: Model, dice: Dice) -> None:
    """An aging card that has been seen, and is now in the discard or destroyed."""
    is_normal = model.normal_aging_left > 0
    unseen = tables.UNSEEN_NORMAL if is_normal else tables.UNSEEN_DIFFICULT
    add_aging_card(model)
    model.hidden[unseen] -= 1
    model.deck[unseen] -= 1
    card = 0
    while not model.unaccounted[card] or tables.IS_NORMAL_AGING[card] != is_normal:
        card = roll_below(dice, tables.KINDS)
    model.unaccounted[card] -= 1
    if roll(dice) < 0.3:
        model.discard[card] += 1
        model.deck[card] += 1


@compiled
def _play_out(net: Net, pupil: Pupil, moments: Array) -> int:
    """Finish the game, and give the number of moments that were noted."""
    model, mind, dice, count = pupil.model, pupil.mind, pupil.dice, 0
    while not is_over(model) and count < len(moments):
        if is_chance_due(model):
            reveal(model, roll(dice))
            continue
        moment = moments[count]
        list_promising(model, mind.found)
        move = mind.found.moves[0]
        moment.explored = roll(dice) < _EXPLORING
        if mind.found.count > 1 or moment.explored:
            move, outlook = best_listed(net, mind, model)
            remember(moment.best, outlook)
        if moment.explored:
            best, move = move, _exploring_move(pupil)
            mind.trial = model
            play_through(mind.trial, move)
            # There is nothing to learn from a move that ends the game.
            if is_over(mind.trial) or can_escape(model) or can_escape(mind.trial):
                move, moment.explored = best, False
        play_through(model, move)
        if not is_over(model) and not can_escape(model):
            describe(model, moment.inputs)
            remember(moment.start, head_start(model))
            count += 1
    return count


@compiled
def _exploring_move(pupil: Pupil) -> int:
    """Half the time any legal move, since the coach must put a value on those too."""
    found, dice = pupil.mind.found, pupil.dice
    if roll(dice) < 0.5:
        return random_move(pupil.model, found, dice)
    return int(found.moves[roll_below(dice, found.count)])
