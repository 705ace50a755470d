"""Corrects the net's estimate of winning to how often such positions are really won.

The net learnt from games without a search, so it underrates the coach. And the coach prefers whatever the net
overrates, such as a small deck. The correction only shifts the log-odds, so a certain result stays certain,
and a position's moves keep their order. Against the pirates the chances come from playouts, and are not
corrected.
"""

import math
from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from deckhand.coach.codes import INDEX, PIRATE_STEP

STAGES = ("green and yellow", "red")
KNOTS = (-4.0, -2.0, 0.0, 2.0, 4.0)
"""The log-odds at which a shift is given. It is interpolated between them, and constant beyond them."""
TRAITS = (
    "cards",
    "poor cards",
    "life",
    "log of life",
    "aging cards left",
    "hazards left",
    "cards on the table",
    "tough pirates",
)
_LARGEST = 10

Fields = Mapping[str, Any]
"""The fields of a `CompactState` by name."""


@dataclass(frozen=True)
class Calibration:
    """A shift of the log-odds for each stage and knot, and a further shift per unit of each trait."""

    shifts: Sequence[Sequence[float]] = ((0.0,) * len(KNOTS),) * len(STAGES)
    slopes: Sequence[float] = (0.0,) * len(TRAITS)

    @classmethod
    def from_json(cls, stored: Any) -> "Calibration":
        """Raises `ValueError` or `TypeError` for what could put chances out of range or out of order."""
        read = cls(**stored)
        if len(read.slopes) == len(TRAITS) - 1:  # A file of the first format lacks the last trait.
            read = cls(read.shifts, [*read.slopes, 0.0])
        if len(read.shifts) == len(STAGES) + 2:  # Earlier files corrected the pirates too.
            read = cls(read.shifts[: len(STAGES)], read.slopes)
        rows = [*read.shifts, read.slopes]
        if [len(row) for row in rows] != [len(KNOTS)] * len(STAGES) + [len(TRAITS)]:
            raise ValueError("wrong shape")
        if not all(abs(number) < _LARGEST for row in rows for number in row):
            raise ValueError("too large")
        shifted = ([knot + shift for knot, shift in zip(KNOTS, row, strict=True)] for row in read.shifts)
        if any(lower >= higher for row in shifted for lower, higher in pairwise(row)):
            raise ValueError("out of order")
        return read

    def factors(self, state: Fields, estimates: Sequence[float]) -> list[float]:
        """Returns what to multiply each estimate by, for the moves of one position."""
        if state["step"] == PIRATE_STEP:
            return [1.0] * len(estimates)
        by_traits = sum(slope * trait for slope, trait in zip(self.slopes, traits_of(state), strict=True))
        shifts = [shift + by_traits for shift in self.shifts[stage_of(state)]]
        return [_factor(shifts, estimate) for estimate in estimates]


def stage_of(state: Fields) -> int:
    """Returns an index into `STAGES`."""
    return int(state["step"] == PIRATE_STEP - 1)


def traits_of(state: Fields) -> list[float]:
    """Returns the `TRAITS`, scaled to about 0 in mid-game and at most 2."""
    deck, life = state["deck"], state["life"]
    return [
        (sum(deck) - 22) / 10,
        (deck[INDEX["weak"]] + deck[INDEX["distracted"]] - 3) / 10,
        (life - 5) / 10,
        math.log((life + 1) / 6),
        (state["aging_left"] - 6) / 10,
        (sum(state["hazard_stack"]) + sum(state["hazard_discard"]) - 17) / 10,
        (min(state["table_size"], 20) - 4) / 10,
        float(state["tough_pirates"]),
    ]


def _factor(shifts: Sequence[float], estimate: float) -> float:
    if not 0 < estimate < 1:
        return 1.0
    log_odds = min(max(math.log(estimate / (1 - estimate)), KNOTS[0]), KNOTS[-1])
    above = bisect(KNOTS, log_odds, hi=len(KNOTS) - 1)
    share = (log_odds - KNOTS[above - 1]) / (KNOTS[above] - KNOTS[above - 1])
    odds_factor = math.exp(shifts[above - 1] + share * (shifts[above] - shifts[above - 1]))
    return odds_factor / (1 + estimate * (odds_factor - 1))
