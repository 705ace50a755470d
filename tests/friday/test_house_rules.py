"""Every house rule reaches each layer. Without these tests, a new one could be dropped without an error."""

import pytest

from deckhand import friday
from deckhand.coach import Coach
from deckhand.friday.rules import HouseRule
from deckhand.records import UnreadableError
from deckhand.teaching.friday.course.par import has_par
from tests.app.browsing import Client, FridayTable
from tests.support import record

pytestmark = pytest.mark.parametrize("rule", list(HouseRule))


def starts(rule):
    """Return the first position of a game with the rule, and that of the same game without it."""
    return [friday.read_record(record(header)).position for header in (f"house {rule}", "")]


def test_a_record_keeps_it_and_gains_no_other(rule):
    assert f"house {rule}" in friday.read_record(record(f"house {rule}")).record.splitlines()
    with pytest.raises(UnreadableError):
        friday.read_record(record(f"house {rule} {rule}"))


def test_it_makes_another_position_which_has_no_par(rule):
    with_rule, without = starts(rule)
    assert with_rule != without
    assert str(with_rule) != str(without)
    assert (has_par(with_rule), has_par(without)) == (False, True)


def test_the_coach_plays_with_it(rule):
    game = friday.read_record(record(f"house {rule}; hazards weapon4 food0"))
    assert Coach("quick").choose(game.position) in game.legal_moves


def test_the_form_starts_it_and_its_link_and_summary_keep_it(rule):
    client = Client()
    table = FridayTable(client, deal="1719", house=rule)
    assert f"house {rule}" in table.record.splitlines()
    assert f"house={rule}" in client.get(table.path).body
    saved = client.app.friday.load("local", table.path.rpartition("/")[2])
    assert saved.progress.summary["house"] == [rule]
