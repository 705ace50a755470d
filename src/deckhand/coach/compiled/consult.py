"""One question to the coach: which move, and what is each legal move worth?"""

from typing import Annotated

import numpy as np

from deckhand.coach.compiled.jit import compiled, entry_point
from deckhand.coach.compiled.model import Model
from deckhand.coach.compiled.moves import MOST_MOVES, MoveList, list_legal
from deckhand.coach.compiled.net import OUTPUTS, Net, blend, recall, remember
from deckhand.coach.compiled.playout import Sandbox, play_out, prepare
from deckhand.coach.compiled.quick import clear_mind, is_last_fight, judge_move, quick_move
from deckhand.coach.compiled.search import NET_WEIGHT, Race, searched_move
from deckhand.coach.compiled.structs import Array, Flag
from deckhand.coach.compiled.table import tally

_PLAYOUTS, _PLAYOUTS_IN_LAST_FIGHT = 96, 1024
_MOST_WORK = 60_000


class Study:
    """The working memory of one thread, with the question in `model` and the values in `outlooks`."""

    model: Model
    sandbox: Sandbox
    race: Race
    legal: MoveList
    outlooks: Annotated[Array, (np.float64, (MOST_MOVES, OUTPUTS))]
    searches: Flag
    appraises: Flag
    """Whether `legal` and `outlooks` are wanted, or only the move."""
    is_open: Flag


@entry_point
def consult(net: Net, study: Study) -> int:
    """Gives the coach's move. A study must always be used with the same net."""
    if not study.is_open:
        clear_mind(net, study.sandbox.mind)
        study.is_open = True
    tally(study.model)
    if study.appraises:
        _appraise(net, study)
    if study.searches:
        return searched_move(net, study.sandbox, study.race, study.model)
    return quick_move(net, study.sandbox.mind, study.model)


@compiled
def _appraise(net: Net, study: Study) -> None:
    """Every legal move gets the net's opinion and then, at full effort, the same number of playouts."""
    model, sandbox, legal = study.model, study.sandbox, study.legal
    list_legal(model, legal)
    for index in range(legal.count):
        remember(study.outlooks[index], judge_move(net, sandbox.mind, model, legal.moves[index]))
    if not study.searches:
        return
    prepare(sandbox, model)
    # Playouts of the last fight end in real wins and losses, and need no help from the net.
    playouts, net_weight = (_PLAYOUTS_IN_LAST_FIGHT, 0) if is_last_fight(model) else (_PLAYOUTS, NET_WEIGHT)
    for number in range(playouts):
        for index in range(legal.count):
            result = play_out(net, sandbox, model, legal.moves[index], number)
            mean = blend(recall(study.outlooks[index]), result, 1 / (net_weight + number + 1))
            remember(study.outlooks[index], mean)
        if sandbox.work > _MOST_WORK:
            break
