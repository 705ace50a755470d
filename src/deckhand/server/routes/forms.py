"""What the forms that make a table send."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from deckhand.binary_hacker.options import TOKENS, Options, Seat, new_seed
from deckhand.records.words import read_word

Token = Annotated[str, AfterValidator(lambda token: read_word(token, TOKENS))]
Typed = Annotated[str, Field(max_length=200)]


class Variations(BaseModel):
    """Those that a teacher sets too."""

    deck: Literal["standard", "expanded"] = "standard"
    countdown: Literal["0", "3", "5"] = "0"
    memory: bool = False
    pick: bool = False


class TableForm(Variations):
    length: Literal["match", "game"] = "match"
    direction: Literal["clockwise", "counterclockwise"] = "clockwise"
    first: Annotated[int, Field(ge=0)] | Literal["lot"] = 0
    any_four: bool = False

    def options(self, seats: tuple[Seat, ...], first: int) -> Options:
        return Options(
            seats,
            seed=new_seed(),
            first=first,
            clockwise=self.direction == "clockwise",
            expanded=self.deck == "expanded",
            any_four=self.any_four,
            countdown=int(self.countdown),
            memory=self.memory,
            match=self.length == "match",
            pick=self.pick,
        )
