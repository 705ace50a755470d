"""Friday's commands and their flags. Each imports its heavy parts only when it runs."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from deckhand.cli.many_games.options import MOST_GAMES, ClusterOption, GamesOption, SeedOption, WorkersOption
from deckhand.cli.options import DataOption, JsonOption, LanguageOption, RecordArgument
from deckhand.records.lots import MAX_DEAL

app = typer.Typer(help="Friday in the terminal, and its coach.", no_args_is_help=True)


class Effort(StrEnum):
    QUICK = "quick"
    FULL = "full"


_Effort = Annotated[
    Effort,
    typer.Option(case_sensitive=False, help="quick is the net's judgement; full searches on top of it."),
]
_Weights = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Weights from train, in place of the shipped ones.")
]


@app.command()
def play(
    level: Annotated[int | None, typer.Option(min=1, max=4, help="Start a game at this level.")] = None,
    deal: Annotated[
        int | None, typer.Option(min=0, max=MAX_DEAL, metavar="N", help="Start a game on this deal.")
    ] = None,
    tough_pirates: Annotated[
        bool, typer.Option("--tough-pirates", help="Start a game with the house rule.")
    ] = False,
    new: Annotated[bool, typer.Option("--new", help="Start a game even if one is unfinished.")] = False,
    game: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Open this saved game: the end of its address in the browser."),
    ] = None,
    data: DataOption = None,
    language: LanguageOption = None,
) -> None:
    """Play Friday here. Goes on with your latest unfinished game, the browser's too, or starts one."""
    from deckhand.cli.friday.play import run

    run(level, deal, game, data, language, tough_pirates=tough_pirates, new=new)


@app.command()
def review(file: RecordArgument, as_json: JsonOption = False, language: LanguageOption = None) -> None:
    """Grade each move of a record against the coach's, and explain the costliest."""
    from deckhand.cli.friday.review import run

    run(file, language, as_json=as_json)


@app.command()
def advise(effort: _Effort = Effort.FULL, weights: _Weights = None) -> None:
    """Read record lines from standard input, and answer each line "?" with a line of JSON."""
    from deckhand.cli.friday.advise import run

    run("quick" if effort is Effort.QUICK else "full", weights)


@app.command()
def simulate(
    games: GamesOption = 1000,
    level: Annotated[int, typer.Option(min=1, max=4, help="The level of difficulty.")] = 1,
    effort: _Effort = Effort.QUICK,
    workers: WorkersOption = None,
    seed: SeedOption = 0,
    player: Annotated[
        str, typer.Option(help="coach, plain (rules of thumb), random, or your own as module:name.")
    ] = "coach",
    against: Annotated[
        str | None, typer.Option(metavar="PLAYER", help="Compare with this player, on the same deals.")
    ] = None,
    tough_pirates: Annotated[bool, typer.Option("--tough-pirates", help="Play with the house rule.")] = False,
    weights: _Weights = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each game.")] = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
) -> None:
    """Let a player play many games, and show how it did."""
    from deckhand.cli.friday.simulate import read_player, run
    from deckhand.simulation.friday import Settings
    from deckhand.simulation.friday_job import FridayJob

    settings = Settings(read_player(player), effort.value, level, tough_pirates, seed, weights)
    job = FridayJob(settings, against and read_player(against), with_rows=csv is not None)
    run(job, games, workers, cluster, csv, as_json=as_json)


@app.command()
def train(
    games: Annotated[
        int, typer.Option(min=1, max=MOST_GAMES, help="How many games to learn from, in all.")
    ] = 200_000,
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where the files go.")] = Path("coach-training"),
    resume: Annotated[bool, typer.Option("--resume", help="Go on from the folder's checkpoint.")] = False,
    workers: WorkersOption = None,
    seed: SeedOption = 0,
) -> None:
    """Teach a new coach by self-play."""
    from deckhand.cli.friday.train import run

    run(games, out, workers, seed, resume=resume)
