"""Decides which games the strategy page needs, and works out its figures from their tallies."""

import math
from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from benchmarks.strategy.games import Experiment, add_up
from deckhand.coach.codes import INDEX
from deckhand.friday.cards import CARDS, HAZARDS, LEVELS, PIRATES
from deckhand.friday.rules import LADDER
from deckhand.simulation.totals import Estimate, estimate_mean, estimate_share

HARDEST = max(LEVELS)
HAZARD_STEPS = ("green", "yellow", "red")
ENDING_NAMES = ("won", "thrown", "given up", "forced")
DESTROYED_GROUPS = {
    **{name: [name] for name in ("distracted", "weak", "focused")},
    "aging cards": [name for name, card in CARDS.items() if card.aging],
    "other cards": [name for name, card in CARDS.items() if card.hazard or name in ("genius", "eating")],
}

# The parts of all the games that go to each level, house rule, side of a card and rung of the ladder.
_LEVEL_PARTS, _HOUSE_PARTS, _CARD_PARTS, _RUNG_PARTS = 30, 6, 2, 7
PARTS = (
    len(LEVELS) * (_LEVEL_PARTS + _HOUSE_PARTS) + 2 * len(HAZARDS) * _CARD_PARTS + len(LADDER) * _RUNG_PARTS
)


@dataclass(frozen=True)
class Findings:
    """The tallies of all the experiments: by level, by level with the house rule, by card and by rung."""

    levels: dict
    house: dict
    cards: dict
    """For each knowledge card, the tallies with it and without it."""
    ladder: dict
    """By the life that a rung starts with."""

    @classmethod
    def gather(cls, play, part, seed, weights):
        """Run every experiment through `play(experiment, games)`, each with its own seed."""
        seeds = count(seed * 1000)

        def tally(parts, level, **options):
            return play(Experiment(level, next(seeds), weights, **options), parts * part)

        return cls(
            {level: tally(_LEVEL_PARTS, level) for level in LEVELS},
            {level: tally(_HOUSE_PARTS, level, tough_pirates=True) for level in LEVELS},
            {
                card: [tally(_CARD_PARTS, HARDEST, card=card, owned=owned) for owned in (True, False)]
                for card in HAZARDS
            },
            {rung.life: tally(_RUNG_PARTS, rung.level, life=rung.life) for rung in LADDER},
        )

    @property
    def games(self):
        tallies = chain(self.levels.values(), self.house.values(), self.ladder.values(), *self.cards.values())
        return sum(tally.games for tally in tallies)

    @property
    def usual(self):
        """The tally of all four levels together, by the published rules."""
        return _pooled(self.levels)

    def worth(self, measure):
        """Return what owning each card from the start adds to a measure, best first."""
        gains = {card: _difference(*map(measure, sides)) for card, sides in self.cards.items()}
        return dict(sorted(gains.items(), key=lambda gain: -gain[1].value))


def for_players(findings, digest):
    """Return the figures that the card guide and the ladder show, as `coach_figures` reads them."""
    usual = findings.usual
    gone = usual.destroyed_after_loss + usual.destroyed_by_ability
    return {
        "weights": digest,
        "worth": {card: round(gain.value, 2) for card, gain in findings.worth(final_life).items()},
        "taken": {card: taking(usual, [card]).round(3).tolist() for card in HAZARDS},
        "destroyed": {
            name: round(destroyed(usual, gone, [name]).sum(), 2)
            for name, card in CARDS.items()
            if not (card.hazard or card.aging)
        },
        "ladder": {life: round(win_rate(tally).value, 3) for life, tally in findings.ladder.items()},
    }


def _pooled(tallies):
    return add_up(np.frombuffer(tally.tobytes(), np.int64) for tally in tallies.values())


def _difference(ours, theirs):
    """Subtract two independent estimates. Their margins add in quadrature."""
    gap = ours.value - theirs.value
    below = math.hypot(ours.value - ours.low, theirs.high - theirs.value)
    above = math.hypot(ours.high - ours.value, theirs.value - theirs.low)
    return Estimate(gap, gap - below, gap + above)


def ratio(part, whole):
    return part / np.maximum(whole, 1)


def win_rate(tally):
    return estimate_share(int(tally.wins), int(tally.games))


def final_life(tally):
    return estimate_mean(int(tally.life), int(tally.life_squared), int(tally.games))


def taking(tally, names):
    """Return, for each step, how often one of these hazards is taken when it is offered."""
    kinds = [INDEX[name] for name in names]
    return ratio(tally.taken[:, kinds].sum(axis=1), tally.offered[:, kinds].sum(axis=1))


def destroyed(tally, counted, names):
    """Return, for each step, how many of these cards are destroyed in an average game."""
    return counted[:, [INDEX[name] for name in names]].sum(axis=1) / tally.games


def pirate_win_rates(tally):
    """Return the win rate of the games that have each pirate, hardest first."""
    rates = {
        name: estimate_share(int(wins), max(1, int(games)))
        for name, wins, games in zip(PIRATES, tally.pirate_wins, tally.pirate_games, strict=True)
    }
    return dict(sorted(rates.items(), key=lambda rate: rate[1].value))
