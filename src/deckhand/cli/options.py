"""What several commands share: their options, and the data folder."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from deckhand.cli.output import fail
from deckhand.records.phrase import Translate

if TYPE_CHECKING:
    from deckhand.store.database import Database


class Language(StrEnum):
    EN = "en"
    JA = "ja"


DataOption = Annotated[
    Path | None,
    typer.Option(
        "--data",
        metavar="DIR",
        help="Where games are saved.",
        show_default="$DECKHAND_DATA, or your data folder",
    ),
]
LanguageOption = Annotated[
    Language | None, typer.Option(help="The language of the text.", show_default="the system's")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object, for programs.")]
RecordArgument = Annotated[str, typer.Argument(metavar="FILE", help="A record, or - for standard input.")]


@contextmanager
def open_database(folder: Path | None, translate: Translate) -> Iterator["Database"]:
    from platformdirs import user_data_path

    from deckhand.store.database import Database
    from deckhand.store.errors import StoreError

    chosen = folder or Path(os.environ.get("DECKHAND_DATA") or user_data_path("deckhand", appauthor=False))
    try:
        with closing(Database(chosen.expanduser())) as database:
            yield database
    except StoreError as error:
        fail(error.reason.render(translate))
