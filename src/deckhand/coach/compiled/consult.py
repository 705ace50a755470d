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
_MOST_WORK = 50_000


class Study:
    """The working memory of one thread, with the question in `model` and the values in `outlooks`."""

    model: Model
    sandbox: Sandbox
    race: Race
    legal: MoveList
    outlooks: Annotated[Array, (np.float64, (MOST_MOVES, OUTPUTS))]
    means: Annotated[Array, (np.float64, (MOST_MOVES, OUTPUTS))]
    searches: Flag
    appraises: Flag
    """Whether `legal` and `outlooks` are wanted, or only the move."""
    is_open: Flag


@entry_point
def consult_first(nets: Array, studies: Array) -> int:
    """For Python, which hands over an array of one struct many times faster than the struct itself."""
    return consult(nets[0], studies[0])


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
    """Every legal move gets the net's opinion and then, at full effort, playouts in turn."""
    model, sandbox, legal = study.model, study.sandbox, study.legal
    list_legal(model, legal)
    for index in range(legal.count):
        remember(study.outlooks[index], judge_move(net, sandbox.mind, model, legal.moves[index]))
    if not study.searches:
        return
    prepare(sandbox, model)
    done, wanted = 0, legal.count * (_PLAYOUTS_IN_LAST_FIGHT if is_last_fight(model) else _PLAYOUTS)
    while done < wanted and sandbox.work < _MOST_WORK:
        number, index = divmod(done, legal.count)
        result = play_out(net, sandbox, model, legal.moves[index], number)
        remember(study.means[index], blend(result, recall(study.means[index]), number / (number + 1)))
        done += 1
    _weigh_in_playouts(study, done // legal.count)


@compiled
def _weigh_in_playouts(study: Study, playouts: int) -> None:
    """Those of the last fight end in real wins and losses. Enough of them need no help from the net."""
    stand_alone = is_last_fight(study.model) and playouts >= _PLAYOUTS
    share = 1.0 if stand_alone else playouts / (playouts + NET_WEIGHT)
    for index in range(study.legal.count):
        remember(
            study.outlooks[index], blend(recall(study.outlooks[index]), recall(study.means[index]), share)
        )
