"""The flags that commands which play many games share."""

from typing import Annotated

import typer

MOST_GAMES = 10**12
_MOST_WORKERS = 1024

GamesOption = Annotated[int, typer.Option(min=1, max=MOST_GAMES, help="How many games to play.")]
WorkersOption = Annotated[
    int | None,
    typer.Option(min=1, max=_MOST_WORKERS, show_default="all cores", help="How many play at once."),
]
SeedOption = Annotated[int, typer.Option(min=0, max=2**63 - 1, help="Decides the luck of every game.")]
ClusterOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Play on Dask: a scheduler's address, or local for processes here."),
]
