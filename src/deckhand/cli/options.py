"""What several commands share: the data folder, the language, and reading a record."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from deckhand.cli.output import fail
from deckhand.language.catalogue import system_language, translator
from deckhand.records.phrase import Phrase, Translate
from deckhand.records.text import MAX_RECORD_BYTES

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


def translator_for(language: Language | None, *, for_programs: bool = False) -> Translate:
    """Programs read errors too, so for them the system's language doesn't count."""
    return translator(language or (Language.EN if for_programs else system_language()))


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


def read_record_file(file: str, translate: Translate) -> bytes:
    """One byte past the limit is enough for the reader to refuse it."""
    try:
        if file == "-":
            return sys.stdin.buffer.read(MAX_RECORD_BYTES + 1)
        with Path(file).open("rb") as stream:
            return stream.read(MAX_RECORD_BYTES + 1)
    except OSError as error:
        fail(Phrase("cannot read {file}: {cause}", file=file, cause=error.strerror or "").render(translate))
