"""Reads the rules of a game from a form, whose fields are those of `Rules.form`."""

from dataclasses import dataclass

from deckhand.app.errors import blaming
from deckhand.friday.rules import Rules, read_house


@dataclass(frozen=True, kw_only=True)
class RulesForm:
    """The fields that every form for a game has."""

    level: int | None = None
    life: int | None = None
    house: str = ""

    def rules(self, default_level: int = 1) -> Rules:
        """Return the rules, or raise a `FieldError` that names the field to blame."""
        with blaming("level"):
            level = Rules(default_level if self.level is None else self.level).level
        with blaming("house"):
            house = read_house(self.house.split(","))
        with blaming("life"):
            return Rules(level, self.life, house)
