"""The quick coach: make each promising move, and take the one after which the net likes the game best."""

from deckhand.coach.compiled import moves
from deckhand.coach.compiled.chance import is_top_known, reveal
from deckhand.coach.compiled.describe import describe
from deckhand.coach.compiled.inputs import Inputs
from deckhand.coach.compiled.jit import compiled
from deckhand.coach.compiled.model import (
    CARD_DUE,
    DESTROYING,
    FIGHTING,
    NONE,
    WON,
    Model,
    can_end,
    faces_pirate,
    is_over,
    pirates_left,
    score,
    shortfall,
)
from deckhand.coach.compiled.moves import MoveList
from deckhand.coach.compiled.net import Activity, Net, Outlook, conclude, head_start, reset, update
from deckhand.coach.compiled.rules import play
from deckhand.coach.compiled.shortlist import list_promising, obvious_move
from deckhand.friday.scoring import PER_LIFE, PER_PIRATE

WIN_PER_POINT = 4e-5
"""What a point of score is worth in chance of winning. It decides when a game is all but won or lost."""


class Mind:
    """The working memory of one thread."""

    in_fight: Activity
    between_fights: Activity
    """Positions between fights are more like each other than like those in a fight."""
    inputs: Inputs
    trial: Model
    found: MoveList


@compiled
def clear_mind(net: Net, mind: Mind) -> None:
    """Needed once before a mind is used with this net."""
    reset(net, mind.in_fight)
    reset(net, mind.between_fights)


@compiled
def merit(outlook: Outlook) -> float:
    return outlook.win + WIN_PER_POINT * outlook.score


@compiled
def merit_of_move(outlook: Outlook) -> float:
    """A move that loses on the spot comes last, even if dying now would keep a better score."""
    return merit(outlook) if outlook.win > 0 else merit(outlook) - 1


@compiled
def final_outlook(model: Model) -> Outlook:
    won = model.phase == WON
    return Outlook(
        1.0 if won and model.life >= 0 else 0.0, float(model.life if won else 0), float(score(model))
    )


@compiled
def is_last_fight(model: Model) -> bool:
    return faces_pirate(model) and pirates_left(model) == 1


@compiled
def can_escape(model: Model) -> bool:
    """Whether ending this fight now would win the game."""
    is_open = is_last_fight(model) and model.phase == FIGHTING
    return is_open and not shortfall(model) and model.hunger <= model.life and can_end(model)


@compiled
def play_through(model: Model, move: int) -> None:
    """Play a move and all that plainly follows, up to the next real choice or real chance."""
    while move:
        play(model, move)
        if model.phase == CARD_DUE and is_top_known(model):
            reveal(model, 0.0)
        spent = model.phase == DESTROYING and not model.budget
        move = moves.bare(moves.DONE) if spent else obvious_move(model)


@compiled
def judge(net: Net, mind: Mind, model: Model) -> Outlook:
    """The outlook of a position that `play_through` left."""
    if is_over(model):
        return final_outlook(model)
    if can_escape(model):
        life = model.life - model.hunger
        return Outlook(1.0, float(life), float(score(model) + PER_PIRATE + PER_LIFE * life))
    activity = mind.between_fights if model.opponent == NONE else mind.in_fight
    describe(model, mind.inputs)
    update(net, activity, mind.inputs)
    return conclude(net, activity, head_start(model))


@compiled
def judge_move(net: Net, mind: Mind, model: Model, move: int) -> Outlook:
    mind.trial = model
    play_through(mind.trial, move)
    return judge(net, mind, mind.trial)


@compiled
def best_listed(net: Net, mind: Mind, model: Model) -> tuple[int, Outlook]:
    """The best of `mind.found`. A tie goes to the later move, and so to ending rather than dawdling."""
    best, best_outlook, best_merit = 0, Outlook(0.0, 0.0, 0.0), -1e9
    for index in range(mind.found.count):
        move = mind.found.moves[index]
        outlook = judge_move(net, mind, model, move)
        value = outlook.life if model.immortal else merit_of_move(outlook)
        if value >= best_merit:
            best, best_outlook, best_merit = move, outlook, value
    return best, best_outlook


@compiled
def quick_move(net: Net, mind: Mind, model: Model) -> int:
    list_promising(model, mind.found)
    return int(mind.found.moves[0]) if mind.found.count == 1 else best_listed(net, mind, model)[0]
