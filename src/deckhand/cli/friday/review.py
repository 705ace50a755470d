"""`deckhand friday review`: grade the moves of a record."""

import json
from typing import Any

from rich.console import Console
from rich.progress import Progress

from deckhand.cli.output import fail
from deckhand.cli.reading import read_record_file, translator_for
from deckhand.cli.screens.counsel import show_review
from deckhand.cli.screens.screen import Screen
from deckhand.friday.game import read_record
from deckhand.records.errors import RecordError, explain
from deckhand.records.phrase import Phrase
from deckhand.records.text import split_statements
from deckhand.teaching.review import Review, review


def run(file: str, language: str | None, *, as_json: bool) -> None:
    translate = translator_for(language, for_programs=as_json)
    record = read_record_file(file, translate)
    try:
        game = read_record(record)
    except RecordError as error:
        fail(explain(error).render(translate))
    statements = split_statements(record)
    line_numbers = [statement.line for statement in statements[len(statements) - len(game.lines) :]]
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(Phrase("Review").render(translate), total=len(game.lines))
        found = review(game.start, game.lines, lambda done: progress.update(task, completed=done))
    if as_json:
        print(json.dumps(_as_json(found, line_numbers)))
    else:
        show_review(Screen(translate), found, line_numbers)


def _as_json(found: Review, line_numbers: list[int]) -> dict[str, Any]:
    moves = [
        {
            "line": line_numbers[judged.index],
            "move": str(judged.played.move),
            "best": str(judged.best.move),
            "loss": round(judged.loss, 4),
            "life_loss": round(judged.life_loss, 2),
            "win": round(judged.played.win, 4),
            "grade": judged.grade,
            "forced": judged.is_forced,
        }
        for judged in found.moves
    ]
    return {
        "moves": moves,
        "accuracy": found.accuracy,
        "luck": round(found.luck, 4),
        "skill": round(found.skill, 4),
    }
