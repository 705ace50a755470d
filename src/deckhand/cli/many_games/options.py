"""The flags that commands which play many games share."""

from typing import Annotated

import typer

from deckhand.cli.whole_numbers import number_option

MOST_GAMES = 10**12
_MOST_WORKERS = 1024

GamesOption = Annotated[int, number_option(1, MOST_GAMES, "How many games to play.")]
WorkersOption = Annotated[
    int | None, number_option(1, _MOST_WORKERS, "How many play at once; by default, as many as help.")
]
SeedOption = Annotated[int, number_option(0, 2**63 - 1, "Decides the luck of every game.")]
ClusterOption = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS",
        autocompletion=lambda: ["local"],
        help='Play on Dask: the address of a scheduler, or "local" for processes on this computer.',
    ),
]
