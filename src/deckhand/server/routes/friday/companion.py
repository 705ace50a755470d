"""The companion: starting a game that is played with real cards."""

from typing import Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

from deckhand.friday import names
from deckhand.friday.cards import CARDS, PIRATES, UNSEEN, Step
from deckhand.friday.game import read_record
from deckhand.friday.setup import Setup, check_level
from deckhand.records.errors import RecordError
from deckhand.records.layout import write_record
from deckhand.records.text import split_words
from deckhand.records.words import read_number, read_word
from deckhand.saved.friday import Mode
from deckhand.server.responses import PageNumber, go_to, listing, page
from deckhand.server.routes.friday.views import address_of
from deckhand.server.visitor import CurrentVisitor

router = APIRouter()

_PLACES = ("stack", "discard", "destroyed", "hazard-stack", "hazard-discard")


class PhysicalGame(BaseModel):
    """A game under way also has a field `NAME.COPY` for each card, which says where it lies."""

    model_config = ConfigDict(extra="allow")

    level: int = 1
    house: Literal["tough-pirates"] | None = None
    first_pirate: str
    second_pirate: str
    under_way: bool = False
    step: Step = Step.GREEN
    first_is_beaten: bool = False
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
        beaten = pirates[:1] if self.first_is_beaten and step is Step.PIRATES else ()
        setup = Setup(pirates, check_level(self.level), bool(self.house), piles, step, life, beaten)
        return write_record("friday", setup.header_lines, [])


@router.get("/friday/companion")
def companion_page(visitor: CurrentVisitor, number: PageNumber = 1) -> Response:
    return page(
        visitor,
        "friday/companion.html",
        listing=listing(visitor.services.friday.shelves[Mode.COMPANION], visitor.profile, number),
        level=str(visitor.services.friday.last_level(visitor.profile, Mode.COMPANION)),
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
