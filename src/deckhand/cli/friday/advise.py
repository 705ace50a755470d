"""`deckhand friday advise`: the coach as an engine on standard input and output."""

import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from deckhand.cli.output import fail
from deckhand.coach.advice import Advice, Coach, Effort, Option
from deckhand.coach.errors import WeightsError
from deckhand.coach.transcript import Transcript
from deckhand.records.errors import RecordError
from deckhand.records.text import Statement, marked_encoding, split_statements

_LONGEST_LINE = 100_000
_BYTES_AS_THEY_ARE = "latin-1"

Answer = dict[str, object]


def run(effort: Effort, weights: Path | None) -> None:
    try:
        coach = Coach(effort, weights=weights)
    except WeightsError as error:
        fail(str(error))
    if sys.stdin is None:
        fail("standard input is closed")
    source: Any = sys.stdin.buffer
    for answer in answers(coach, source if hasattr(source, "peek") else io.BufferedReader(source)):
        print(json.dumps(answer), flush=True)


def answers(coach: Coach, source: io.BufferedReader) -> Iterator[Answer]:
    """One for each `?`, and one for each line that is refused."""
    transcript = Transcript()
    for number, line in enumerate(_lines(source), start=1):
        try:
            if len(line) > _LONGEST_LINE:
                raise ValueError(f"a line can have at most {_LONGEST_LINE:,} characters")
            for _, words in split_statements(line):
                if words == ["?"]:
                    yield _answer(coach.advise(transcript.position()))
                else:
                    transcript.add(Statement(number, words))
        except RecordError as error:
            error.line = number
            yield {"error": str(error)}
        except ValueError as error:
            yield {"error": f"line {number}: {error}"}


def _lines(source: io.BufferedReader) -> Iterator[str | bytes]:
    """Each line as soon as it is whole. Only UTF-16 and UTF-32 must be decoded to find where it ends."""
    marked = marked_encoding(source.peek(4))
    text = io.TextIOWrapper(source, marked or _BYTES_AS_THEY_ARE, errors="replace")
    while line := text.readline(_LONGEST_LINE + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(_LONGEST_LINE)
        yield line if marked else line.encode(_BYTES_AS_THEY_ARE)


def _answer(advice: Advice) -> Answer:
    return _described(advice) | {"options": [_described(option) for option in advice.options]}


def _described(option: Option) -> Answer:
    return {"move": str(option.move), "win": round(option.win, 5), "life": round(option.life, 2)}
