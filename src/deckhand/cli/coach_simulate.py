"""`deckhand friday simulate`."""

import json
import time

from rich import box
from rich.console import Console
from rich.table import Table

from deckhand.cli.coach_progress import games_bar
from deckhand.cli.output import fail
from deckhand.coach.errors import WeightsError
from deckhand.records.words import quote
from deckhand.simulation.friday import PLAYERS, Settings, Simulation
from deckhand.simulation.totals import Totals


def run(settings: Settings, games: int, workers: int, *, as_json: bool) -> None:
    if settings.player not in PLAYERS:
        fail(f'"{quote(settings.player)}" is not a player; choose one of: {", ".join(PLAYERS)}')
    with games_bar(hidden=as_json) as bar:
        task = bar.add_task("Compiling", total=games)
        try:
            simulation = Simulation(settings)
        except WeightsError as error:
            fail(str(error))
        bar.reset(task, description="Playing")
        started = time.perf_counter()
        totals = simulation.run(games, workers, lambda done: bar.update(task, completed=done))
        seconds = time.perf_counter() - started
    if as_json:
        print(json.dumps(_summary(settings, totals, seconds)))
    else:
        _show(settings, totals, seconds)


def _summary(settings: Settings, totals: Totals, seconds: float) -> dict[str, object]:
    return {
        "player": settings.player,
        "effort": settings.effort if settings.player == "coach" else None,
        "level": settings.level,
        "tough_pirates": settings.tough_pirates,
        "seed": settings.seed,
        "games": totals.games,
        "wins": totals.wins,
        "moves": totals.moves,
        **dict(zip(("win_rate", "win_rate_low", "win_rate_high"), totals.win_rate, strict=True)),
        "mean_life": totals.mean_life.value,
        "mean_score": totals.mean_score.value,
        "games_per_second": totals.games / seconds,
        "moves_per_second": totals.moves / seconds,
    }


def _show(settings: Settings, totals: Totals, seconds: float) -> None:
    player = f"{settings.effort} coach" if settings.player == "coach" else f"{settings.player} player"
    house = " with tough pirates" * settings.tough_pirates
    print(f"The {player} won {totals.wins:,} of {totals.games:,} at level {settings.level}{house}.")
    table = Table(box=box.SIMPLE)
    table.add_column()
    table.add_column("mean", justify="right")
    table.add_column("95% interval", justify="right")
    for name, estimate, style in (
        ("games won", totals.win_rate, ".2%"),
        ("life at the end", totals.mean_life, ".1f"),
        ("score", totals.mean_score, ".1f"),
    ):
        table.add_row(name, f"{estimate.value:{style}}", f"{estimate.low:{style}} to {estimate.high:{style}}")
    Console().print(table)
    print(f"{totals.games / seconds:,.0f} games and {totals.moves / seconds:,.0f} moves a second")
