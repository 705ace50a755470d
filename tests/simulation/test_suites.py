"""The suites never change, and a result says which suite it is of."""

import csv
import hashlib

import pytest

from deckhand import friday
from deckhand.friday.game import deal_game
from deckhand.simulation.suites import SUITES, decisions
from tests.simulation.commands import OWN, refusal, simulate, summary


def digest(items):
    return hashlib.sha256(repr(list(items)).encode()).hexdigest()[:12]


@pytest.mark.parametrize(("name", "expected"), [("standard", "71cee0cf4fb3"), ("hard", "2bea28e609b5")])
def test_version_1_of_the_games_never_changes(name, expected):
    suite = SUITES[name]
    records = (deal_game(*suite.game(number)).record for number in range(suite.size))
    assert (suite.version, digest(records)) == (1, expected)


def test_version_1_of_the_decisions_never_changes_and_each_has_right_and_wrong_moves():
    assert (SUITES["moves"].version, SUITES["moves"].size, digest(decisions())) == (
        1,
        len(decisions()),
        "432fbe9fd5ae",
    )
    for record, right in decisions():
        assert set() < set(right) < set(map(str, friday.read_record(record).legal_moves))


@pytest.mark.slow
def test_a_part_of_a_suite_says_so_and_its_rows_give_each_start(tmp_path):
    flags = "--suite hard --games 4 --player plain"
    result = summary("friday", flags, "--csv", tmp_path / "games.csv")
    assert (result["suite"], result["suite_version"], result["complete"]) == ("hard", 1, False)
    rows = list(csv.DictReader((tmp_path / "games.csv").read_text().splitlines()))
    assert [(row["deal"], row["starting_life"]) for row in rows[2:]] == [
        ("910000002", "11"),
        ("910000003", "13"),
    ]
    assert "only a part of its 900" in simulate("friday", flags).stdout


def test_moves_are_scored_by_the_share_that_are_right():
    firsts = sum(str(friday.read_record(record).legal_moves[0]) in right for record, right in decisions())
    result = summary("friday", f"--suite moves --player {OWN}:first --against {OWN}:resigns")
    assert (result["complete"], result["right"], result["against_right"]) == (True, firsts, 0)
    assert result["right_rate_low"] < firsts / 200 < result["right_rate_high"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--suite hard --level 1", "fixes its own games"),
        ("--suite hard --life 0", "fixes its own games"),
        ("--suite moves --games 201", "only 200"),
        ("--effort full --against coach", "coach-quick"),
    ],
)
def test_flags_that_would_mislead_are_refused(flags, cause):
    assert cause in refusal("friday", flags)


@pytest.mark.slow
def test_the_two_efforts_can_be_compared():
    both = summary("friday", "--player coach-full --against coach-quick --suite hard --games 1")
    quick = summary("friday", "--suite hard --games 1")
    assert (both["effort"], both["against_moves"]) == ("full", quick["moves"])
    assert (both["moves"], both["mean_score"]) != (quick["moves"], quick["mean_score"])
