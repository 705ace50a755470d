"""Asking the compiled coach about episodes, an action at a time."""

from pathlib import Path

import numpy as np

from deckhand.coach.compiled.consult import Study, consult_first
from deckhand.coach.compiled.model import WON
from deckhand.coach.compiled.net import WIN
from deckhand.coach.compiled.structs import allocate_many, array_of
from deckhand.coach.weights import load_net
from deckhand.envs.compiled.spelling import DONE_ACTION, NO_ACTION
from deckhand.envs.compiled.stepping import action_towards, copy_model
from deckhand.envs.episodes import Episodes


class Prompter:
    def __init__(self, weights: Path | None, *, searches: bool) -> None:
        self._nets, self._studies = array_of(load_net(weights)), allocate_many(Study, 1)
        self._studies["searches"] = searches

    def actions(self, episodes: Episodes) -> list[int]:
        episodes.check_begun()
        is_over = episodes.structs["model"]["phase"] >= WON
        return [DONE_ACTION if over else self._action(episodes, index) for index, over in enumerate(is_over)]

    def _action(self, episodes: Episodes, index: int) -> int:
        copy_model(episodes.structs, index, self._studies)
        action = action_towards(episodes.structs, index, consult_first(self._nets, self._studies))
        if action != NO_ACTION:
            return action
        # Somebody else has begun a move that isn't the coach's, so it makes the best of that.
        actions = (action_towards(episodes.structs, index, move) for move in self._ranked_moves())
        return next(action for action in actions if action != NO_ACTION)

    def _ranked_moves(self) -> list[int]:
        study = self._studies[0]
        study.appraises = True
        try:
            consult_first(self._nets, self._studies)
        finally:
            study.appraises = False
        best_first = np.argsort(-study.outlooks[: study.legal.count, WIN], kind="stable")
        return list(study.legal.moves[best_first].tolist())
