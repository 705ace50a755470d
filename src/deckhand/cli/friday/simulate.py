"""`deckhand friday simulate`."""

import json
import sys
from contextlib import ExitStack, closing
from pathlib import Path

from deckhand.cli.many_games.csv_file import CsvFile
from deckhand.cli.many_games.figures import cells, show_table, with_interval
from deckhand.cli.many_games.running import play
from deckhand.simulation.batches import cores
from deckhand.simulation.comparison import Comparison
from deckhand.simulation.friday import PLAYERS
from deckhand.simulation.friday_job import FridayJob, Played
from deckhand.simulation.totals import Totals

# The label, the attribute of `Totals` and of `Comparison`, and the style of each row of the table.
_MEASURES = (
    ("games won", "win_rate", ".2%"),
    ("life at the end", "mean_life", ".1f"),
    ("score", "mean_score", ".1f"),
)


def read_player(typed: str) -> str:
    """A built-in player's name may be in any case, and a module's may not."""
    return typed.lower() if typed.lower() in PLAYERS else typed


def run(
    job: FridayJob, games: int, workers: int | None, cluster: str | None, csv: Path | None, *, as_json: bool
) -> None:
    if job.has_own_player:
        # As `python -m` does, but last, so that no file here hides a library. A local cluster inherits it.
        sys.path.append(str(Path.cwd()))
    with ExitStack() as stack:
        file = stack.enter_context(closing(CsvFile(csv, job.header))) if csv else None

        def receive(played: Played) -> Totals | Comparison:
            if file:
                file.write(played.rows)
            return played.sums

        threads = 1 if job.holds_the_gil else cores()
        sums, seconds = play(
            job, games, receive, workers=workers, cluster=cluster, threads=threads, quietly=as_json
        )
    sides = [sums.ours, sums.theirs] if isinstance(sums, Comparison) else [sums]
    speeds = {
        "games_per_second": sum(side.games for side in sides) / seconds,
        "moves_per_second": sum(side.moves for side in sides) / seconds,
    }
    if as_json:
        print(json.dumps(_summary(job, sums) | speeds))
    else:
        _show(job, sides, sums)
        print("{games_per_second:,.0f} games and {moves_per_second:,.0f} moves a second".format(**speeds))


def _summary(job: FridayJob, sums: Totals | Comparison) -> dict[str, object]:
    settings = job.settings
    summary: dict[str, object] = {
        "player": settings.player,
        "effort": settings.effort if "coach" in (settings.player, job.against) else None,
        "level": settings.level,
        "tough_pirates": settings.tough_pirates,
        "seed": settings.seed,
        "games": sums.games,
    }
    if isinstance(sums, Totals):
        return summary | _results(sums)
    return {
        **summary,
        **_results(sums.ours),
        "against": job.against,
        **{f"against_{key}": value for key, value in _results(sums.theirs).items()},
        **with_interval("win_rate_difference", sums.win_rate),
        **with_interval("life_difference", sums.mean_life),
        **with_interval("score_difference", sums.mean_score),
    }


def _results(totals: Totals) -> dict[str, float]:
    return {
        "wins": totals.wins,
        "moves": totals.moves,
        **with_interval("win_rate", totals.win_rate),
        "mean_life": totals.mean_life.value,
        "mean_score": totals.mean_score.value,
    }


def _show(job: FridayJob, sides: list[Totals], sums: Totals | Comparison) -> None:
    for settings, totals in zip(job.sides, sides, strict=True):
        player = f"{settings.effort} coach" if settings.player == "coach" else f"{settings.player} player"
        house = " with tough pirates" * settings.tough_pirates
        print(f"The {player} won {totals.wins:,} of {totals.games:,} at level {settings.level}{house}.")
    if isinstance(sums, Totals):
        show_table(
            ["mean"], ((label, *cells(getattr(sums, name), style)) for label, name, style in _MEASURES)
        )
        return
    rows = (
        (
            label,
            *(f"{getattr(side, name).value:{style}}" for side in sides),
            *cells(getattr(sums, name), f"+{style}"),
        )
        for label, name, style in _MEASURES
    )
    show_table([*(settings.player for settings in job.sides), "difference"], rows)
