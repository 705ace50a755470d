"""Many games of Friday in the compiled model, on threads."""

import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

from deckhand.coach.compiled.games import FULL, PLAIN, QUICK, RANDOM, Result, Seat, play_games
from deckhand.coach.compiled.structs import allocate, allocate_many
from deckhand.coach.weights import load_net
from deckhand.simulation.totals import Totals

PLAYERS = ("coach", "plain", "random")

_CODES = {"random": RANDOM, "plain": PLAIN, "quick": QUICK, "full": FULL}
# Some tens of milliseconds of work each: handing it out costs nothing, and an interruption is prompt.
_BATCH = {RANDOM: 10_000, PLAIN: 500, QUICK: 25, FULL: 1}


@dataclass(frozen=True)
class Settings:
    """All that decides how a game goes, but for its number."""

    player: str = "coach"
    effort: str = "quick"
    level: int = 1
    tough_pirates: bool = False
    seed: int = 0
    weights: Path | None = None


class Simulation:
    """Making one loads the net and compiles, so that playing can be timed by itself."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._net = settings, load_net(settings.weights)
        self._player = _CODES[settings.effort if settings.player == "coach" else settings.player]
        self._local = threading.local()
        self.play(range(0))

    def run(self, games: int, workers: int, report: Callable[[int], object] = lambda done: None) -> Totals:
        """Only a few batches wait at any time, so memory doesn't grow with the number of games."""
        totals, waiting, size = Totals(), set[Future[Totals]](), _BATCH[self._player]
        handed_out = 0
        with ThreadPoolExecutor(workers) as pool:
            while totals.games < games:
                while handed_out < games and len(waiting) < 3 * workers:
                    batch = range(handed_out, min(handed_out + size, games))
                    waiting.add(pool.submit(self.play, batch))
                    handed_out = batch.stop
                finished, waiting = wait(waiting, return_when=FIRST_COMPLETED)
                totals = sum((future.result() for future in finished), totals)
                report(totals.games)
        return totals

    def play(self, numbers: range) -> Totals:
        results = allocate_many(Result, len(numbers))
        play_games(self._net, self._seat(), numbers.start, results)
        life, score = results["life"], results["score"]
        sums = (results["won"], results["moves"], life, life**2, score, score**2)
        return Totals(len(numbers), *(int(column.sum()) for column in sums))

    def _seat(self) -> Seat:
        seat: Seat | None = getattr(self._local, "seat", None)
        if seat is None:
            seat = self._local.seat = allocate(Seat)
            seat.player, seat.level, seat.seed = self._player, self._settings.level, self._settings.seed
            seat.tough_pirates = self._settings.tough_pirates
        return seat
