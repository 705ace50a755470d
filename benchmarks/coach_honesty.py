"""Whether the stated chance of winning is how often the coach wins from there.

Positions come from games of the quick coach and of the plain player, at all levels, with up to the same
number in each tenth of the range. The coach states its chance in each, and plays it out once in the model.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numba
import numpy as np
from matplotlib.figure import Figure

from deckhand.coach.compiled.chance import roll_below, seed_dice, set_up
from deckhand.coach.compiled.consult import consult
from deckhand.coach.compiled.games import FULL, PLAIN, QUICK, TO_THE_END, Seat, play_on
from deckhand.coach.compiled.jit import compiled
from deckhand.coach.compiled.model import WON, Model, is_over
from deckhand.coach.compiled.net import WIN
from deckhand.coach.compiled.structs import allocate, allocate_many
from deckhand.coach.weights import load_net
from deckhand.simulation.totals import estimate_share

TENTHS = 10
ENOUGH_CASES = 200
MOST_GAMES = 100_000
SOURCES = {"the coach": QUICK, "the plain player": PLAIN}


@compiled
def stated_chance(net, study, searches):
    study.searches, study.appraises = searches, True
    move = consult(net, study)
    study.appraises = False
    index = 0
    while study.legal.moves[index] != move:
        index += 1
    return study.outlooks[index, WIN]


@numba.njit(nogil=True)
def collect(net, seat, positions, each):
    """Gives each position's rank within its tenth. A game adds at most one to each tenth."""
    found, last_game = np.zeros(TENTHS, np.int64), np.full(TENTHS, -1)
    model, ranks = seat.study.model, np.zeros(len(positions), np.int64)
    for game in range(MOST_GAMES):
        seed_dice(seat.dice, seat.seed, game)
        set_up(model, 1 + game % 4, False, seat.dice)
        while found.min() < each:
            play_on(net, seat, roll_below(seat.dice, 30))
            if is_over(model):
                break
            tenth = min(int(stated_chance(net, seat.study, False) * TENTHS), TENTHS - 1)
            if found[tenth] < each and last_game[tenth] != game:
                positions[found.sum()] = model
                ranks[found.sum()] = found[tenth]
                found[tenth] += 1
                last_game[tenth] = game
    return ranks[: found.sum()]


@numba.njit(nogil=True)
def play_out(net, seat, positions):
    stated, won = np.zeros(len(positions)), np.zeros(len(positions), np.bool_)
    for index in range(len(positions)):
        seat.study.model = positions[index]
        stated[index] = stated_chance(net, seat.study, seat.player == FULL)
        seed_dice(seat.dice, seat.seed, MOST_GAMES + index)
        play_on(net, seat, TO_THE_END)
        won[index] = seat.study.model.phase == WON
    return stated, won


def measure(flags, source):
    """For each effort, a row for each tenth with enough cases: stated, won, its interval, and the cases."""
    net, seat, rows = load_net(flags.weights), allocate(Seat), {}
    seat.seed, seat.player = flags.seed, SOURCES[source]
    positions = allocate_many(Model, flags.quick * TENTHS)
    ranks = collect(net, seat, positions, flags.quick)
    for effort, player, each in (("quick", QUICK, flags.quick), ("full", FULL, flags.full)):
        seat.player = player
        stated, won = play_out(net, seat, positions[np.flatnonzero(ranks < each)])
        tenths = np.minimum((stated * TENTHS).astype(int), TENTHS - 1)
        rows[effort] = [
            (stated[cases].mean(), *estimate_share(won[cases].sum(), cases.sum()), cases.sum())
            for cases in (tenths == tenth for tenth in range(TENTHS))
            if cases.sum() >= ENOUGH_CASES
        ]
    return rows


def plot(results, path):
    efforts = [effort for effort in ("quick", "full") if any(rows[effort] for rows in results.values())]
    figure = Figure(figsize=(3 + 3.5 * len(efforts), 3.6), layout="constrained")
    for axes, effort in zip(figure.subplots(1, len(efforts), squeeze=False)[0], efforts, strict=True):
        axes.axhspan(-3, 3, color="0.92", label="within 3 points")
        axes.axhline(0, color="0.5", linewidth=0.8)
        for (source, rows), marker, shift in zip(results.items(), "os", (-0.7, 0.7), strict=True):
            stated, won, low, high, _ = 100 * np.array(rows[effort]).reshape(-1, 5).T
            label = f"reached by {source}"
            axes.errorbar(stated + shift, won - stated, (won - low, high - won), fmt=marker, label=label)
        axes.set(title=f"{effort} effort", xlabel="stated chance (%)", xlim=(0, 102), ylim=(-12, 12))
    figure.axes[0].set_ylabel("won less stated (points)")
    figure.axes[0].legend(loc="upper left", frameon=False)
    figure.savefig(path, dpi=110)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", type=int, default=4000, help="positions in each tenth, for quick effort")
    parser.add_argument("--full", type=int, default=1000, help="the same for full effort")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--plot", type=Path, help="a picture to write")
    flags = parser.parse_args()
    with ThreadPoolExecutor() as pool:
        results = dict(zip(SOURCES, pool.map(partial(measure, flags), SOURCES), strict=True))
    for source, efforts in results.items():
        for effort, rows in efforts.items():
            print(f"{effort} effort, from positions that {source} reached")
            for stated, won, low, high, cases in rows:
                print(
                    f"  stated {stated:5.1%}, won {won:5.1%} ({low:.1%} to {high:.1%}) of {cases}:", end=" "
                )
                print(f"{100 * (won - stated):+.1f}")
    if flags.plot:
        plot(results, flags.plot)


if __name__ == "__main__":
    main()
