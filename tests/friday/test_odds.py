"""The exact figures, against every way that the cards can come."""

from fractions import Fraction

import pytest

from deckhand import friday
from deckhand.friday import odds
from deckhand.friday.position import state_of
from tests.support import fight, record


def state(text):
    return state_of(friday.read_record(record(text)).position)


def test_unseen_cards_share_their_chance_among_the_candidates():
    chances = odds.next_card(state(fight("", rest="weak aging-2 unseen")).piles)
    assert (chances["weak"], chances["aging-2"], chances["scared"]) == (
        Fraction(1, 3),
        Fraction(7, 18),
        Fraction(1, 9),
    )
    assert sum(chances.values()) == 1


def test_a_winning_card_counts_with_the_effects_on_the_table():
    # The first 2 is cancelled, so only a card of 2 or more reaches the target.
    text = fight("scared genius", rest="weapon4 focused weak weak", hazard="food2", step="green")
    assert odds.next_card_wins(state(text)) == Fraction(1, 4)


def test_no_odds_where_no_card_can_come():
    assert odds.next_card_wins(state(fight("weak"))) is None


def by_enumeration(piles, draws, target):
    chances = odds.next_card(piles) if draws else {}
    if not chances:
        return Fraction(target <= 0)
    total = Fraction()
    for name, chance in chances.items():
        rest = piles.copy()
        rest.refill()
        rest.take(name)
        total += chance * by_enumeration(rest, draws - 1, target - friday.CARDS[name].value)
    return total


@pytest.mark.parametrize("target", [-3, 0, 1, 3])
@pytest.mark.parametrize(
    "text",
    [
        fight("", rest="weak weak focused genius distracted"),
        fight("", rest="genius unseen", more="discard weapon2 weak"),
        fight("vision2 deception1 genius", rest="focused weak distracted")
        + "use 1; card weak; order weak; use 2 on 3; done",
        fight(
            "",
            rest="focused unseen",
            more="discard genius; destroyed aging-1 aging-2 aging-2 hungry scared scared",
        ),
    ],
    ids=["plain", "reshuffle", "known top and bottom", "into the difficult pile"],
)
def test_the_chance_of_reaching_a_target(text, target):
    piles = state(text).piles
    assert odds.printed_values_reach(piles, 4, target) == by_enumeration(piles, 4, target)
