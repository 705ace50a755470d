"""The pages round the table: tutorial, rules, puzzles and statistics."""

from collections import defaultdict
from dataclasses import asdict

from fastapi import APIRouter, Response
from pydantic import BaseModel

from deckhand.friday.cards import LEVELS
from deckhand.friday.view import card_catalogue
from deckhand.records.words import read_word
from deckhand.saved import friday_stats
from deckhand.saved.friday import Mode
from deckhand.server.responses import go_to, page
from deckhand.server.routes.friday.views import address_of
from deckhand.server.visitor import CurrentVisitor, Visitor
from deckhand.store.games import StoredGame
from deckhand.teaching import figures, tutorial
from deckhand.teaching.puzzles import THEME_TITLES, shipped_puzzles

router = APIRouter()

_ALL = 1_000_000


class PuzzleChoice(BaseModel):
    puzzle: str


@router.get("/friday/rules")
def rules(visitor: CurrentVisitor) -> Response:
    return page(
        visitor, "friday/rules.html", levels=LEVELS, data={"catalogue": card_catalogue(visitor.translate)}
    )


@router.get("/friday/tutorial")
def tutorial_page(visitor: CurrentVisitor) -> Response:
    unfinished = visitor.services.friday.shelves[Mode.TUTORIAL].unfinished(visitor.profile)
    return page(visitor, "friday/tutorial.html", unfinished=unfinished)


@router.post("/_api/friday/tutorials")
def start_tutorial(visitor: CurrentVisitor) -> Response:
    game = visitor.services.friday.create(visitor.own_profile(), Mode.TUTORIAL, tutorial.script().start, [])
    return go_to(visitor, address_of(game))


@router.get("/friday/puzzles")
def puzzles_page(visitor: CurrentVisitor) -> Response:
    levels = defaultdict(list)
    for number, puzzle in enumerate(shipped_puzzles().values(), start=1):
        levels[puzzle.level].append((number, puzzle))
    solved = {key: game for key, game in _puzzles_begun(visitor).items() if game.status == "solved"}
    return page(
        visitor,
        "friday/puzzles.html",
        levels=levels,
        solved=solved,
        unsolved=[key for key in shipped_puzzles() if key not in solved],
        count=len(shipped_puzzles()),
        theme_titles=THEME_TITLES,
    )


@router.post("/_api/friday/puzzles")
def open_puzzle(visitor: CurrentVisitor, choice: PuzzleChoice) -> Response:
    puzzle = shipped_puzzles()[read_word(choice.puzzle, shipped_puzzles())]
    if begun := _puzzles_begun(visitor).get(puzzle.id):
        return go_to(visitor, f"/friday/games/{begun.id}")
    games = visitor.services.friday
    game = games.import_record(
        visitor.own_profile(), puzzle.record, Mode.PUZZLE, puzzle=asdict(puzzle), puzzle_id=puzzle.id
    )
    return go_to(visitor, address_of(game))


@router.get("/friday/stats")
def stats_page(visitor: CurrentVisitor) -> Response:
    found = _results(visitor)
    return page(
        visitor,
        "friday/stats.html",
        levels=friday_stats.by_level(found),
        next_level=friday_stats.next_level(found),
        left_out=sum(not result.counts for result in found),
        unreviewed=[result.id for result in found if result.counts and not result.reviewed],
        figures=figures,
    )


@router.get("/friday/stats.csv")
def stats_file(visitor: CurrentVisitor) -> Response:
    disposition = {"Content-Disposition": 'attachment; filename="friday-games.csv"'}
    return Response(friday_stats.as_csv(_results(visitor)), media_type="text/csv", headers=disposition)


def _results(visitor: Visitor) -> list[friday_stats.Result]:
    return friday_stats.results(visitor.services.friday.stored.recent(visitor.profile, limit=_ALL))


def _puzzles_begun(visitor: Visitor) -> dict[str, StoredGame]:
    begun = visitor.services.friday.shelves[Mode.PUZZLE].recent(visitor.profile, limit=_ALL)
    return {game.settings["puzzle_id"]: game for game in reversed(begun)}
