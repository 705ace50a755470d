"""Makes a suite of single decisions. A released suite is frozen, so this is for its next version.

    python -m benchmarks.moves_suite FILE

The positions come in turn from the quick coach at level 4, short of life, and from the club player, since the
coach's own deck leaves little to decide at the pirates. A position is a candidate if the coach finds each
move either as good as its best or far worse. Every move is then played to the end of the game with the same
shuffles, and the position is kept if each wrong move clearly loses to each right one.
"""

import json
import random
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, product
from pathlib import Path
from statistics import fmean, stdev

from deckhand.coach import Coach
from deckhand.coach.advice import engine_of
from deckhand.friday import Game, Move, Position, Step, new_game, read_record
from deckhand.friday.game import opens_turn
from deckhand.friday.position import state_of
from deckhand.records import RecordError
from deckhand.records.layout import write_record
from deckhand.simulation.plain import PlainPlayer
from deckhand.teaching.friday.exercises.puzzle_candidates import setup_at
from tests.teaching.club import club_game

FIRST_DEAL = 920_000_000
OF_A_STEP = {Step.GREEN: 80, Step.YELLOW: 60, Step.RED: 40, Step.PIRATES: 20}
"""The first legal move is right in half of each step's decisions, so that no fixed reply does well.

So is the plain player's move, except at the pirates, where it seldom errs clearly.
"""
MOST_OF_A_VERB = 70
MOST_MOVES, MOST_OF_A_GAME, TRIES, ALL_TURNS = 8, 6, 192, 1000
AS_GOOD, FAR_WORSE = 0.01, 0.06
LEAST_LOSS, STANDARD_ERRORS = 0.05, 3

coach, plain = Coach("quick", native=True), PlainPlayer()


def coachs_game(deal: int) -> Game:
    """Return the quick coach's game, with one move in fifty at random."""
    game, rng = new_game(4, deal, life=11 + deal % 5), random.Random(deal)
    while not game.is_over and len(game.lines) < 1000:
        game.play(rng.choice(game.legal_moves) if rng.random() < 0.02 else coach.choose(game.position))
    return game


def candidates(game: Game) -> Iterator[tuple[str, list[Move]]]:
    """Yield the record of each candidate in a game, from the start of its turn, and its best moves."""
    position, turn_start, lines = game.start, game.start, []
    for line in game.lines:
        if opens_turn(line):
            turn_start, lines = position, []
        if 1 < len(position.legal_moves) <= MOST_MOVES:
            options = coach.advise(position).options
            best = [one.move for one in options if one.win >= options[0].win - AS_GOOD]
            worse = [one for one in options if one.win <= options[0].win - FAR_WORSE]
            if worse and len(best) + len(worse) == len(options):
                yield write_record("friday", setup_at(turn_start).header_lines, lines), best
        position = position.after(line)
        lines.append(str(line))


def wins(position: Position) -> list[float]:
    if position.status != "playing":
        return [float(position.status == "won")] * TRIES
    return engine_of(coach).play_out(state_of(position), range(TRIES), turns=ALL_TURNS).wins


def is_confirmed(position: Position, right: list[Move]) -> bool:
    if not set(right) < set(position.legal_moves):
        return False
    results = {move: wins(position.after(move)) for move in position.legal_moves}
    for good, bad in product(right, results.keys() - set(right)):
        gaps = [ours - theirs for ours, theirs in zip(results[good], results[bad], strict=True)]
        if fmean(gaps) < max(LEAST_LOSS, STANDARD_ERRORS * stdev(gaps) / TRIES**0.5):
            return False
    return True


def kind_of(step: Step, is_first_right: bool, is_plain_right: bool) -> tuple[Step, bool, bool]:
    return step, is_first_right, is_plain_right or step is Step.PIRATES


def main(path: Path) -> None:
    found, verbs = [], Counter()
    wanted = Counter()
    for step, *is_right in product(OF_A_STEP, (False, True), (False, True)):
        wanted[kind_of(step, *is_right)] += OF_A_STEP[step] // 4
    for deal in count(FIRST_DEAL):
        of_game, kept = list(candidates(club_game(2, deal, coach) if deal % 2 else coachs_game(deal))), 0
        for record, right in random.Random(deal).sample(of_game, len(of_game)):
            try:
                position = read_record(record).position
            except RecordError:
                # Headers cannot say which cards are known to lie below.
                continue
            kind = kind_of(position.step, position.legal_moves[0] in right, plain(position) in right)
            verb = right[0].verb
            is_wanted = wanted[kind] and verbs[verb] < MOST_OF_A_VERB and kept < MOST_OF_A_GAME
            if is_wanted and is_confirmed(position, right):
                found.append({"record": record, "right": [*map(str, right)]})
                wanted[kind] -= 1
                verbs[verb] += 1
                kept += 1
        # Mixed, so that the first decisions are a fair sample.
        mixed = random.Random(0).sample(found, len(found))
        path.write_text("[\n" + ",\n".join(map(json.dumps, mixed)) + "\n]\n", "utf-8")
        print(f"deal {deal}: still wanted {list(wanted.values())}", flush=True)
        if not +wanted:
            return


if __name__ == "__main__":
    main(Path(sys.argv[1]))
