"""The coach's commands and their flags. Each imports its heavy parts only when it runs."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Effort(StrEnum):
    QUICK = "quick"
    FULL = "full"


_MOST_WORKERS = 1024
_MOST_GAMES = 10**12

_Effort = Annotated[
    Effort,
    typer.Option(case_sensitive=False, help="quick is the net's judgement; full searches on top of it."),
]
_Weights = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Weights from train, in place of the shipped ones.")
]
_Workers = Annotated[
    int | None,
    typer.Option(min=1, max=_MOST_WORKERS, show_default="all cores", help="How many threads play."),
]
_Seed = Annotated[int, typer.Option(min=0, max=2**63 - 1, help="Decides the luck of every game.")]


def advise(effort: _Effort = Effort.FULL, weights: _Weights = None) -> None:
    """Read record lines from standard input, and answer each line "?" with a line of JSON."""
    from deckhand.cli.coach_advise import serve

    serve("quick" if effort is Effort.QUICK else "full", weights)


def simulate(
    games: Annotated[int, typer.Option(min=1, max=_MOST_GAMES, help="How many games to play.")] = 1000,
    level: Annotated[int, typer.Option(min=1, max=4, help="The level of difficulty.")] = 1,
    effort: _Effort = Effort.QUICK,
    workers: _Workers = None,
    seed: _Seed = 0,
    player: Annotated[str, typer.Option(help="coach, plain (rules of thumb) or random.")] = "coach",
    tough_pirates: Annotated[bool, typer.Option("--tough-pirates", help="Play with the house rule.")] = False,
    weights: _Weights = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Let a player play many games, and show how it did."""
    from deckhand.cli.coach_simulate import run
    from deckhand.simulation.friday import Settings

    settings = Settings(player.lower(), effort.value, level, tough_pirates, seed, weights)
    run(settings, games, workers or _cores(), as_json=as_json)


def train(
    games: Annotated[
        int, typer.Option(min=1, max=_MOST_GAMES, help="How many games to learn from, in all.")
    ] = 200_000,
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where the files go.")] = Path("coach-training"),
    resume: Annotated[bool, typer.Option("--resume", help="Go on from the folder's checkpoint.")] = False,
    workers: _Workers = None,
    seed: _Seed = 0,
) -> None:
    """Teach a new coach by self-play."""
    from deckhand.cli.coach_train import run

    run(games, out, workers or _cores(), seed, resume=resume)


def _cores() -> int:
    """Those that this process may use, where the system says."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
