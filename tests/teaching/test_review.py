import json

import pytest
from typer.testing import CliRunner

from deckhand import friday
from deckhand.cli.app import app
from deckhand.teaching.review import FLAGS, review
from deckhand.teaching.verdict import coaches
from tests.support import WHOLE_GAME, record

TWO_BAD_CARDS = "hazards weapon2 food0; fight weapon2; draw; card distracted; draw; card distracted; end;"


def reviewed(text):
    game = friday.read_record(record(text))
    return review(game.start, game.lines)


@pytest.mark.parametrize("coach", [0, 1], ids=["quick", "full"])
def test_a_move_that_either_effort_advises_is_never_flagged(coach):
    game = friday.new_game(4, 21)
    while not game.is_over:
        game.play(coaches()[coach].choose(game.position))
    found = review(game.start, game.lines)
    assert (found.accuracy, found.lessons) == (1, [])


def test_wasting_a_defeat_is_flagged_and_explained():
    found = reviewed("level 4;" + TWO_BAD_CARDS + "done")
    lesson = found.lessons[0]
    assert (str(lesson.played.move), lesson.best.move.verb) == ("done", "destroy")
    assert "keeps 2 × Distracted (−1)" in str(lesson.played.reasons[0])


@pytest.mark.parametrize("order", ["destroy 1; destroy 2", "destroy 2; destroy 1"])
def test_the_order_of_destroying_is_no_mistake(order):
    text = (
        "level 4; hazards weapon2 food0; fight weapon2; draw; card distracted; draw; card weak; end;" + order
    )
    assert [judged.grade in FLAGS for judged in reviewed(text).moves[-2:]] == [False, False]


def test_taking_life_a_card_later_is_no_mistake():
    text = "life 6; hazards vision2 food0; fight vision2; draw; card eating; draw; card weak; use 1"
    assert [judged.grade in FLAGS for judged in reviewed(text).moves[-2:]] == [False, False]


def test_luck_is_counted_apart_from_skill():
    opening = "level 4; life 8; hazards weapon2 food0; fight weapon2; draw;"
    lucky, unlucky = (reviewed(f"{opening} card {card}") for card in ("genius", "distracted"))
    assert lucky.skill == unlucky.skill
    assert lucky.luck - unlucky.luck == pytest.approx(lucky.final_chance - unlucky.final_chance)
    assert lucky.luck != unlucky.luck


def test_resigning_loses_all_that_was_left():
    found = reviewed("hazards weapon2 food0; resign")
    assert (found.moves[0].grade, found.luck) == ("blunder", pytest.approx(0))


def test_the_command_lists_each_move_by_its_line():
    text = WHOLE_GAME.read_text(encoding="utf-8")
    moves = json.loads(CliRunner().invoke(app, ["friday", "review", "-", "--json"], input=text).stdout)[
        "moves"
    ]
    assert [text.splitlines()[move["line"] - 1] for move in moves] == [move["move"] for move in moves]
    assert len(moves) == sum(isinstance(line, friday.Move) for line in friday.read_record(text).lines)
    assert all(0 <= move["loss"] <= 1 for move in moves)
    assert {"best", "good"} <= {move["grade"] for move in moves} <= {"best", "good", *FLAGS}


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [("", 0, "no decision"), (TWO_BAD_CARDS + "done", 0, "Better"), ("levle 2", 1, "line 3")],
)
def test_the_command_in_words(text, status, words):
    result = CliRunner().invoke(app, ["friday", "review", "-"], input=record(text))
    assert (result.exit_code, words in result.output) == (status, True)
