"""From the net's estimate to how often such positions are really won.

The net learnt from the quick coach's games, which the full one beats. And the coach steers for whatever the
net overrates, such as a small deck. The correction only shifts the log-odds, so a certain result stays
certain, and a position's moves keep their order.
"""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from deckhand.coach.compiled import tables
from deckhand.coach.compiled.model import NONE, PIRATE_STEP, Model
from deckhand.coach.compiled.structs import Array

STAGES = ("green and yellow", "red", "first pirate", "last pirate")
KNOTS = (-4.0, -2.0, 0.0, 2.0, 4.0)
"""The log-odds at which a shift is given. Between them it is interpolated, and beyond them it stays."""
TRAITS = (
    "cards",
    "poor cards",
    "life",
    "log of life",
    "aging cards left",
    "hazards left",
    "cards on the table",
)
_POOR = [tables.INDEX["weak"], tables.INDEX["distracted"]]
_LARGEST = 10


@dataclass(frozen=True)
class Calibration:
    shifts: Array = field(default_factory=lambda: np.zeros((len(STAGES), len(KNOTS))))
    slopes: Array = field(default_factory=lambda: np.zeros(len(TRAITS)))

    @classmethod
    def from_json(cls, stored: Any) -> "Calibration":
        """Raises `ValueError` or `TypeError` for what could put chances out of range or out of order."""
        read, neutral = cls(**{name: np.array(numbers, float) for name, numbers in stored.items()}), cls()
        for name, numbers in vars(read).items():
            if numbers.shape != vars(neutral)[name].shape or not (abs(numbers) < _LARGEST).all():
                raise ValueError(name)
        if (np.diff(read.shifts + KNOTS) <= 0).any():
            raise ValueError("shifts")
        return read

    def factors(self, model: Model, estimates: list[float]) -> list[float]:
        """What turns each estimate into the chance, for the moves of one position."""
        shifts = self.shifts[stage_of(model)] + self.slopes @ traits_of(model)
        return [_factor(shifts, estimate) for estimate in estimates]


def stage_of(model: Model) -> int:
    if model.step == PIRATE_STEP:
        return 2 + int(NONE in model.pirates)
    return int(model.step == PIRATE_STEP - 1)


def traits_of(model: Model) -> Array:
    """Each is about 0 in the middle of a game, and within 2 of that. Against the pirates none counts."""
    hazards = model.hazard_stack.sum() + model.hazard_discard.sum()
    traits = [
        (model.deck.sum() - 22) / 10,
        (model.deck[_POOR].sum() - 3) / 10,
        (model.life - 5) / 10,
        math.log((model.life + 1) / 6),
        (model.aging_left - 6) / 10,
        (hazards - 17) / 10,
        (min(model.table_size, 20) - 4) / 10,
    ]
    return np.zeros(len(TRAITS)) if model.step == PIRATE_STEP else np.array(traits)


def _factor(shifts: Array, estimate: float) -> float:
    if not 0 < estimate < 1:
        return 1.0
    odds_factor = math.exp(np.interp(math.log(estimate / (1 - estimate)), KNOTS, shifts))
    return odds_factor / (1 + estimate * (odds_factor - 1))
