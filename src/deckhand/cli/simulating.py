"""Running a simulation for a command: where it plays, its progress bar, and the form of its figures."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, Self, TypeVar

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from deckhand.cli.coach_progress import games_bar
from deckhand.cli.many_games import cores
from deckhand.cli.output import fail
from deckhand.coach.errors import WeightsError
from deckhand.simulation.batches import Job, on_threads
from deckhand.simulation.cluster import LOCAL, on_cluster
from deckhand.simulation.errors import SimulationError
from deckhand.simulation.totals import Estimate


class _Summable(Protocol):
    @property
    def games(self) -> int: ...

    def __add__(self, other: Any) -> Self: ...


_Played = TypeVar("_Played")
_Sums = TypeVar("_Sums", bound=_Summable)


def play(
    job: Job[_Played],
    games: int,
    receive: Callable[[_Played], _Sums],
    *,
    workers: int | None,
    cluster: str | None,
    threads: int,
    quietly: bool,
) -> tuple[_Sums, float]:
    """Gives the sum of what `receive` makes of each batch, and the seconds that the playing took.

    `threads` is how many this job gets when neither `workers` nor `cluster` is given.
    """
    if cluster is None:
        hiring = on_threads(job, workers or threads)
    elif workers and cluster != LOCAL:
        fail("a scheduler has its own workers: leave out --workers")
    else:
        hiring = on_cluster(job, cluster, workers or cores())
    try:
        with games_bar(hidden=quietly) as bar:
            task = bar.add_task("Getting ready", total=games)
            with hiring as crew:
                bar.reset(task, description="Playing")
                started, batches = time.perf_counter(), map(receive, crew.play(games))
                sums = next(batches)
                for batch in batches:
                    sums += batch
                    bar.update(task, completed=sums.games)
                return sums, time.perf_counter() - started
    except (SimulationError, WeightsError) as error:
        fail(str(error))


def with_interval(name: str, estimate: Estimate) -> dict[str, float]:
    return dict(zip((name, f"{name}_low", f"{name}_high"), estimate, strict=True))


def cells(estimate: Estimate, style: str) -> tuple[str, str]:
    return f"{estimate.value:{style}}", f"{estimate.low:{style}} to {estimate.high:{style}}"


def show_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Each row has its name, a cell for each heading, and an interval."""
    table = Table(box=box.SIMPLE)
    table.add_column()
    for heading in (*headings, "95% interval"):
        table.add_column(Text(heading), justify="right", overflow="fold")
    for row in rows:
        table.add_row(*row)
    Console().print(table)
