"""Fit the correction of the coach's stated chances, and write it into the header of its weights."""

import numpy as np

from benchmarks.coach.cases import EFFORTS, SOURCES, Cases, all_cases, case_flags
from deckhand.coach.archive import read_archive
from deckhand.coach.calibration import KNOTS, STAGES, read_shifts
from deckhand.coach.weights import SHIPPED, load_net, save_net

# Where a stage has few cases, its shifts should stay near their neighbours, and small.
SMOOTHNESS, SMALLNESS = 10.0, 0.3
NEWTON_STEPS = 30


def fit(estimate, won):
    """Logistic regression, for one stage."""
    is_open = (estimate > 0) & (estimate < 1)
    log_odds, won = np.log(estimate[is_open] / (1 - estimate[is_open])), won[is_open]
    unit, shifts = np.eye(len(KNOTS)), np.zeros(len(KNOTS))
    shares = np.transpose([np.interp(log_odds, KNOTS, row) for row in unit])
    penalty = SMOOTHNESS * np.diff(unit) @ np.diff(unit).T + SMALLNESS * unit
    for _ in range(NEWTON_STEPS):
        chance = 1 / (1 + np.exp(-log_odds - shares @ shifts))
        curvature = shares.T * (chance * (1 - chance)) @ shares + penalty
        shifts += np.linalg.solve(curvature, shares.T @ (won - chance) - penalty @ shifts)
    return shifts.round(3)


def main():
    flags = case_flags(__doc__, seed=101).parse_args()
    played, calibration = all_cases(flags), {}
    for effort in (effort for effort in EFFORTS if getattr(flags, effort)):
        cases = Cases(*map(np.concatenate, zip(*(played[effort, source] for source in SOURCES), strict=True)))
        stages = (cases.stage == stage for stage in range(len(STAGES)))
        shifts = np.array([fit(cases.estimate[of], (cases.won - cases.luck)[of]) for of in stages])
        if effort == "full":
            # The last fight's playouts end in real wins and losses.
            shifts[-1] = 0
        calibration[effort] = read_shifts(shifts)
        print(effort, shifts, sep="\n")
    command = (
        f"python -m benchmarks.coach.calibrate --quick {flags.quick} --full {flags.full} --seed {flags.seed}"
    )
    path = flags.weights or SHIPPED
    header = read_archive(path, "weights", {}) | {"calibration": calibration, "calibrated_by": command}
    save_net(path, load_net(path), header)


if __name__ == "__main__":
    main()
