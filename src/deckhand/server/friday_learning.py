"""The pages round the table: tutorial, rules, puzzles, companion and statistics."""

from collections import defaultdict
from dataclasses import asdict
from typing import Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

from deckhand.friday import names
from deckhand.friday.cards import CARDS, LEVELS, PIRATES, UNSEEN, Step
from deckhand.friday.game import read_record
from deckhand.friday.setup import Setup, check_level
from deckhand.friday.view import card_catalogue
from deckhand.records.errors import RecordError
from deckhand.records.layout import write_record
from deckhand.records.text import split_words
from deckhand.records.words import read_number, read_word
from deckhand.saved import friday_stats
from deckhand.saved.friday import Mode
from deckhand.server.friday_views import address_of
from deckhand.server.responses import PageNumber, go_to, listing, page
from deckhand.server.visitor import CurrentVisitor, Visitor
from deckhand.store.games import StoredGame
from deckhand.teaching import figures, tutorial
from deckhand.teaching.puzzles import THEME_TITLES, shipped_puzzles

router = APIRouter()

_ALL = 1_000_000
_PLACES = ("stack", "discard", "destroyed", "hazard-stack", "hazard-discard")


class PuzzleChoice(BaseModel):
    puzzle: str


class PhysicalGame(BaseModel):
    """A game under way also has a field `NAME.COPY` for each card, which says where it lies."""

    model_config = ConfigDict(extra="allow")

    level: int = 1
    house: Literal["tough-pirates"] | None = None
    first_pirate: str
    second_pirate: str
    under_way: bool = False
    step: Step = Step.GREEN
    life: str = Field("", max_length=20)
    unseen: int = Field(0, ge=0, le=11)

    def record(self) -> str:
        pirates = read_word(self.first_pirate, PIRATES), read_word(self.second_pirate, PIRATES)
        piles: dict[str, tuple[str, ...]] = {}
        step, life = Step.GREEN, None
        if self.under_way:
            piles = dict.fromkeys(_PLACES, ()) | {"stack": (UNSEEN,) * self.unseen}
            for card, place in (self.model_extra or {}).items():
                if place in _PLACES:
                    piles[place] += (read_word(card.partition(".")[0], CARDS),)
            step, life = self.step, read_number("".join(split_words(self.life)))
        setup = Setup(pirates, check_level(self.level), bool(self.house), piles, step, life)
        return write_record("friday", setup.header_lines, [])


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


@router.get("/friday/companion")
def companion_page(visitor: CurrentVisitor, number: PageNumber = 1) -> Response:
    return page(
        visitor,
        "friday/companion.html",
        listing=listing(visitor.services.friday.shelves[Mode.COMPANION], visitor.profile, number),
        cards=CARDS.values(),
        pirates=PIRATES.values(),
        names=names,
        step_titles=names.STEP_TITLES,
    )


@router.post("/_api/friday/companions")
def start_companion(visitor: CurrentVisitor, physical: PhysicalGame) -> Response:
    try:
        game = read_record(physical.record())
    except RecordError as error:
        # The player filled in a form, and never saw the record.
        error.line = None
        raise
    saved = visitor.services.friday.create(visitor.own_profile(), Mode.COMPANION, game.start, [])
    return go_to(visitor, address_of(saved))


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
