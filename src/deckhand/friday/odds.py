"""What a player who counts the cards can work out exactly."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb

from deckhand.friday import turn
from deckhand.friday.cards import CARDS, AgingPile
from deckhand.friday.moves import DRAW, Chance
from deckhand.friday.piles import Piles
from deckhand.friday.state import Phase, State

# A sum of printed values, and how many unseen normal and difficult aging cards are still to be added to it.
_Haul = tuple[int, int, int]
_Spread = dict[_Haul, Fraction]
_NOTHING: _Haul = (0, 0, 0)
_UNSEEN: dict[AgingPile, _Haul] = {AgingPile.NORMAL: (0, 1, 0), AgingPile.DIFFICULT: (0, 0, 1)}


def next_card(piles: Piles) -> dict[str, Fraction]:
    """The chance of each card being the next, after a reshuffle if one is due. Empty if none can come."""
    piles = piles.copy()
    if not piles.has_card or not piles.refill():
        return {}
    hidden = len(piles.middle) + len(piles.unseen)
    if piles.top or not hidden:
        return {(piles.top or piles.bottom)[0]: Fraction(1)}
    chances = {name: Fraction(count, hidden) for name, count in Counter(piles.middle).items()}
    for pile in piles.unseen:
        for name in (candidates := piles.candidates(pile)):
            chances[name] = chances.get(name, 0) + Fraction(1, hidden * len(candidates))
    return chances


def next_card_mean(piles: Piles) -> Fraction | None:
    chances = next_card(piles)
    return (
        sum((chance * CARDS[name].value for name, chance in chances.items()), Fraction()) if chances else None
    )


def next_card_wins(state: State) -> Fraction | None:
    """The chance of enough points after one more draw, before any ability. None if there is no draw."""
    if state.phase is not Phase.FIGHT or state.current_fight.draw_cost > state.life:
        return None
    chances = next_card(state.piles)

    def is_enough(name: str) -> bool:
        after = state.copy()
        turn.advance(after, DRAW)
        turn.advance(after, Chance("card", (name,)))
        return not after.current_fight.shortfall

    return (
        sum((chance for name, chance in chances.items() if is_enough(name)), Fraction()) if chances else None
    )


def printed_values_reach(piles: Piles, draws: int, target: int) -> Fraction:
    """The chance that the printed values of all of the next `draws` cards add up to `target` or more."""
    spread: _Spread = {_NOTHING: Fraction(1)}
    for layer in _layers(piles):
        taken = min(draws, len(layer))
        spread, draws = _combined(spread, _sampled(layer, taken)), draws - taken
    normal, difficult = (_hauls(piles.candidates(pile)) for pile in AgingPile)
    total = Fraction()
    for (points, normals, difficults), chance in spread.items():
        aging = _combined(_sampled(normal, normals), _sampled(difficult, difficults))
        total += chance * sum(share for haul, share in aging.items() if points + haul[0] >= target)
    return total


def _layers(piles: Piles) -> Iterator[list[_Haul]]:
    """The cards to come, in groups that are drawn one after the other, each in an unknown order."""
    yield from (_hauls([name]) for name in piles.top)
    yield _hauls(piles.middle) + [_UNSEEN[pile] for pile in piles.unseen]
    yield from (_hauls([name]) for name in piles.bottom)
    if piles.discard and piles.aging_stack:
        yield [*_hauls(piles.discard), _UNSEEN[piles.aging_stack[0]]]


def _hauls(names: Sequence[str]) -> list[_Haul]:
    return [(CARDS[name].value, 0, 0) for name in names]


def _sampled(cards: Sequence[_Haul], count: int) -> _Spread:
    ways: list[Counter[_Haul]] = [Counter([_NOTHING]), *(Counter() for _ in range(count))]
    for card in cards:
        for taken in range(count, 0, -1):
            for haul, number in ways[taken - 1].items():
                ways[taken][_sum(haul, card)] += number
    return {haul: Fraction(number, comb(len(cards), count)) for haul, number in ways[count].items()}


def _combined(first: _Spread, second: _Spread) -> _Spread:
    spread: _Spread = {}
    for one, chance in first.items():
        for other, share in second.items():
            spread[_sum(one, other)] = spread.get(_sum(one, other), 0) + chance * share
    return spread


def _sum(one: _Haul, other: _Haul) -> _Haul:
    return one[0] + other[0], one[1] + other[1], one[2] + other[2]
