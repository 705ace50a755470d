"""Tests that reviews find a player's habits, and that what they say of them is true."""

from functools import cache
from pathlib import Path

import pytest

from deckhand import friday
from deckhand.friday.cards import Ability
from deckhand.friday.game import opens_turn
from deckhand.friday.moves import DRAW, END, as_line
from deckhand.language.catalogue import translator
from deckhand.teaching.friday.explain.habits import Habit, classify
from tests.support import fight, record
from tests.teaching.planted import RULES, ability, is_short, play, review

pytestmark = pytest.mark.slow

SLOW_LEAK = Path(__file__).with_name("cases") / "slow-leak.txt"


@cache
def game_ruled_by(habit):
    """Return the first game in which the planted habit is costly and behind most errors, and its review."""
    least = 1 if habit is Habit.STOPPING_EARLY else 5  # That one never costs much.
    for deal in range(12):
        game, planted = play(habit, 4, deal)
        found = review(game)
        costs = [(error.index in planted, error.cost) for error in found.errors]
        if sum(cost for is_planted, cost in costs if is_planted) > max(
            least, 0.6 * sum(cost for _, cost in costs)
        ):
            return game, found
    raise AssertionError(f"{habit} costs too little")


@pytest.mark.parametrize("habit", Habit)
def test_a_planted_habit_is_named_first(habit):
    assert game_ruled_by(habit)[1].main_findings[0].habit is habit


def test_a_swap_that_is_put_off_is_charged_once_whatever_its_target():
    found = review(play(Habit.UNUSED_ABILITY, 4, 0)[0])
    swaps = [(error.turn, error.best.move.card) for error in found.errors if error.best.move.verb == "use"]
    assert len(swaps) == len(set(swaps)) > 0


def rest_of_turn(game, judged):
    later = game.lines[judged.index :]
    return later[: next((at for at, line in enumerate(later) if opens_turn(line) and at), len(later))]


def is_never_used(game, judged):
    rest = rest_of_turn(game, judged)
    return END in rest and not any(line.verb == "use" and line.card == judged.best.move.card for line in rest)


# Each key is a part of a sentence, and its check must hold for every move that the sentence counts.
CLAIMS = {
    "paid for cards": lambda game, one: one.position.after(one.played.move).life < one.position.life,
    "better to lose": lambda game, one: one.played.move == DRAW and is_short(one.position),
    "better to stop and lose": lambda game, one: one.played.move == DRAW and is_short(one.position),
    "You gave up": lambda game, one: one.played.move == END and is_short(one.position),
    "had enough points": lambda game, one: (
        not is_short(one.position) and one.position.after(one.played.move).chance_due
    ),
    "another card was worth drawing": lambda game, one: (one.played.move, one.best.move) == (END, DRAW),
    "could have destroyed": lambda game, one: (
        (one.played.move.verb, one.best.move.verb) == ("done", "destroy")
    ),
    "the life on the table": lambda game, one: (
        ability(one.position, one.best.move) is Ability.LIFE and is_never_used(game, one)
    ),
    " unused.": is_never_used,
    "make full use": lambda game, one: one.best.move.verb == "again" or is_never_used(game, one),
    "should have come first": lambda game, one: (one.played.move.verb, one.best.move.verb) == ("draw", "use"),
    "too early": lambda game, one: (one.played.move.verb, one.best.move.verb) == ("use", "draw"),
    "the wrong moment": lambda game, one: {"use", "again"} & {one.played.move.verb, one.best.move.verb},
    "wrong card": lambda game, one: one.played.move.verb in ("use", "again", "destroy", "order"),
    "sorted the cards": lambda game, one: one.played.move.verb == "order",
    "left a spent card": lambda game, one: (
        next(card for card in one.position.table if card.number == one.best.move.target).used
        and all(getattr(line, "target", None) != one.best.move.target for line in rest_of_turn(game, one))
    ),
    "hazard": lambda game, one: one.position.opponent is None,
    "wrong fight": lambda game, one: one.position.opponent is None,
    "two pirates": lambda game, one: one.played.move.names[0] in friday.PIRATES,
}


@pytest.mark.parametrize("habit", RULES)
def test_each_sentence_is_true_of_all_its_moves(habit):
    game, found = game_ruled_by(habit)
    assert sorted(one.index for finding in found.findings for one in finding.moves) == [
        one.index for one in found.errors
    ]
    for finding in found.findings:
        sentence = str(finding.sentence)
        checks = [check for words, check in CLAIMS.items() if words in sentence]
        assert checks, sentence
        assert all(check(game, one) for check in checks for one in finding.moves), sentence
        turns = {
            sum(line.verb in ("fight", "skip") for line in game.lines[: one.index + 1])
            for one in finding.moves
        }
        assert finding.count == len(turns)
        assert not any(
            letter.isascii() and letter.isalpha() for letter in finding.sentence.render(translator("ja"))
        )


def test_a_slow_leak_is_traced_to_the_green_step():
    found = review(friday.read_record(SLOW_LEAK.read_bytes()))
    assert found.cost_by_step["green"] >= found.cost / 4
    assert found.examples[0].judged.best.win > 0.5
    assert len({example.judged.habit for example in found.examples}) == len(found.examples) > 1


@pytest.mark.parametrize("life", [6, 14])
def test_two_unclaimed_life_cost_about_two_life(life):
    text = f"level 4; life {life}; hazards food0 weapon2; fight food0; draw; card eating; end"
    ended = review(friday.read_record(record(text))).moves[-1]
    if ended.best.win > 0.1:
        assert (ended.habit, ended.cost) == (Habit.UNCLAIMED_LIFE, pytest.approx(2, abs=0.7))
    else:
        assert ended.cost < 2


def test_life_wasted_in_a_certain_win_still_costs():
    text = (
        "step pirates; pirates pirate-aging pirate-hazards; life 9; stack weak weak weak weak;"
        "fight pirate-aging; draw; card weak; end; fight pirate-hazards; draw; card weak; draw; card weak"
    )
    wasted = review(friday.read_record(record(text))).moves[-1]
    assert (wasted.loss, wasted.habit) == (0, Habit.OVERDRAWING)
    assert wasted.cost == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(
    ("played", "advised", "habit"),
    [
        ("end", "draw", Habit.GIVING_UP),
        ("draw", "end", Habit.OVERPAYING),
        ("end", "use 1", Habit.UNCLAIMED_LIFE),
        ("end", "use 2 on 4", Habit.UNUSED_ABILITY),
        ("use 2 on 3", "use 2 on 4", Habit.WRONG_TARGET),
        ("use 2 on 4", "use 3 on 2", Habit.MISTIMED_ABILITY),
        ("draw", "use 2 on 4", Habit.MISTIMED_ABILITY),
    ],
)
def test_two_moves_name_a_habit(played, advised, habit):
    position = friday.read_record(record(fight("eating strategy2 repeat1 weak", rest="genius"))).position
    assert classify(position, as_line(played), as_line(advised)) is habit
