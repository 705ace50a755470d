"""Friday's actions by name. A move is one to three of them. Trained agents depend on this very order."""

from deckhand.friday.cards import CARDS, HAZARDS, PIRATES, Ability, Card

ABLE_CARDS = tuple(card for card in CARDS.values() if card.ability)
_BOTH = (False, True)


def card_on_table(card: Card, *, paid: bool, used: bool, doubled: bool) -> str:
    """A card's name, and whatever can set it apart from another copy. Identical cards are named alike."""
    if card.copies == 1:
        return card.name
    marks = ["used"] * (used and card.ability is not None) + ["doubled"] * (doubled and card.value != 0)
    return " ".join([card.name, "paid" if paid else "free", *marks])


def _ways_to_lie(card: Card, uses: tuple[bool, ...]) -> dict[str, None]:
    return dict.fromkeys(
        card_on_table(card, paid=paid, used=used, doubled=doubled)
        for paid in _BOTH
        for used in uses
        for doubled in _BOTH
    )


FRIDAY_ACTIONS: tuple[str, ...] = (
    *("draw", "end", "again", "done", "skip"),
    *(f"fight {name}" for name in (*HAZARDS, *PIRATES)),
    *(f"use {lying}" for card in ABLE_CARDS for lying in _ways_to_lie(card, uses=(False,))),
    *(f"as {card.name}" for card in ABLE_CARDS if card.ability is not Ability.COPY),
    *(f"on {lying}" for card in CARDS.values() for lying in _ways_to_lie(card, uses=_BOTH)),
    *(f"order {name}" for name in CARDS),
    *(f"destroy {name}" for name in CARDS),
)
"""The name of each action, by its number."""
ACTION_COUNT = len(FRIDAY_ACTIONS)
