"""Asking the compiled coach about a state of the readable rules."""

import threading
from pathlib import Path

from deckhand.coach.compiled.consult import Study, consult_first
from deckhand.coach.compiled.net import Outlook
from deckhand.coach.compiled.quick import merit
from deckhand.coach.compiled.structs import allocate, array_of, memory_of
from deckhand.coach.translate import read_move, write_model
from deckhand.coach.weights import load_calibration, load_net
from deckhand.friday.moves import Move
from deckhand.friday.state import State


class _Desk(threading.local):
    """Each thread has its own working memory."""

    def __init__(self, searches: bool) -> None:
        self.study = allocate(Study)
        self.study.searches = searches
        self.studies = array_of(self.study)
        self.question = memory_of(self.study.model).data


class Engine:
    def __init__(self, weights: Path | None, *, searches: bool) -> None:
        self._nets, self._desk = array_of(load_net(weights)), _Desk(searches)
        self._calibration = load_calibration(weights, "full" if searches else "quick")

    def choose(self, state: State) -> Move:
        return read_move(self._consult(state, appraises=False), state)

    def appraise(self, state: State) -> list[tuple[Move, float, float]]:
        """Each legal move with its chance of winning and its life: the coach's first, then by merit."""
        chosen, study = self._consult(state, appraises=True), self._desk.study
        count = study.legal.count
        rows = zip(study.legal.moves[:count].tolist(), study.outlooks[:count].tolist(), strict=True)
        outlooks = {move: Outlook(*row) for move, row in rows}
        # A move that the coach passed over can come out a shade better, by the noise of the estimates.
        ceiling = min(outlooks[chosen].win, 1.0)
        capped = {move: outlook._replace(win=min(outlook.win, ceiling)) for move, outlook in outlooks.items()}
        ranked = sorted(capped, key=lambda move: (move != chosen, -capped[move].win, -merit(capped[move])))
        # Life counts only in a win, so it is corrected with the chance.
        factors = self._calibration.factors(study.model, [capped[move].win for move in ranked])
        return [
            (
                read_move(move, state),
                min(factor * capped[move].win, 1.0),
                min(max(0.0, factor * capped[move].life), float(state.most_life)),
            )
            for move, factor in zip(ranked, factors, strict=True)
        ]

    def _consult(self, state: State, *, appraises: bool) -> int:
        desk = self._desk
        write_model(state, desk.question)
        desk.study.appraises = appraises
        return consult_first(self._nets, desk.studies)
