"""From the net's estimate to how often such positions are really won.

The net learnt from the quick coach's games, which the full one beats, and the best of several noisy estimates
is too high. Both errors depend on how far the game has got. The correction only shifts the log-odds, so a
certain result stays certain, and moves keep their order.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from deckhand.friday.cards import Step

STAGES = ("green and yellow", "red", "first pirate", "last pirate")
KNOTS = (-4.0, -2.0, 0.0, 2.0, 4.0)
"""The log-odds at which a shift is given. Between them it is interpolated, and beyond them it stays."""

Shifts = Sequence[Sequence[float]]
"""For each stage and knot."""
NO_SHIFTS: Shifts = [[0.0] * len(KNOTS)] * len(STAGES)


def stage_of(step: Step, pirates_beaten: int) -> int:
    return 2 + pirates_beaten if step is Step.PIRATES else int(step is Step.RED)


def correction(shifts: Shifts, stage: int, estimate: float) -> float:
    """The factor that turns the estimate into the chance."""
    if not 0 < estimate < 1:
        return 1.0
    odds_factor = math.exp(np.interp(math.log(estimate / (1 - estimate)), KNOTS, shifts[stage]))
    return odds_factor / (1 + estimate * (odds_factor - 1))


def read_shifts(stored: Any) -> Shifts:
    """Raises `ValueError` or `TypeError` for what could put chances out of range or out of order."""
    shifts = np.array(stored, float)
    if shifts.shape != np.shape(NO_SHIFTS) or not (
        (abs(shifts) < 10).all() and (np.diff(shifts + KNOTS) > 0).all()
    ):
        raise ValueError("calibration")
    return list(shifts.tolist())
