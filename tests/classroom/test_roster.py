"""Joining, seating, and the teacher's orders."""

import pytest

from deckhand.classroom.roster import Roster, Settings
from deckhand.language.catalogue import translator
from deckhand.records import IllegalError


def gathered(count, language="en", **settings):
    roster = Roster("", language, seed=count, settings=Settings(**settings))
    for index in range(count):
        roster.join(f"browser{index}", "", str(index + 1), translator(language))
    return roster


def lay(roster):
    return [roster.lay_table(sitting, seed=1) for sitting in roster.sittings]


@pytest.mark.parametrize("count", range(1, 41))
def test_any_class_is_seated_at_tables_of_three_or_four(count):
    roster = gathered(count)
    roster.start(seed=1)
    tables = lay(roster)
    assert {len(table.seats) for table in tables} <= {3, 4}
    people = [seat.name for table in tables for seat in table.seats if not seat.bot]
    assert sorted(people) == sorted(pupil.name for pupil in roster.pupils)
    assert sum(len(table.seats) for table in tables) - count == {1: 2, 2: 1, 5: 1}.get(count, 0)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_forty_pupils_get_forty_names_and_no_more_get_in(language):
    roster = gathered(40, language)
    assert len({pupil.name for pupil in roster.pupils}) == 40
    assert all(pupil.name.isascii() == (language == "en") for pupil in roster.pupils)
    with pytest.raises(IllegalError, match="full"):
        roster.join("another", "", "", str)


@pytest.mark.parametrize("allowed", [True, False])
def test_a_typed_name_counts_only_if_the_teacher_allows_it(allowed):
    roster = gathered(0, typed_names=allowed)
    roster.join("a", " 山田　花子 ", " １２ ", str)
    assert (roster.pupils[0].name == "山田 花子", roster.pupils[0].number) == (allowed, 12)


@pytest.mark.parametrize(
    ("number", "why"), [("01", "has that number"), ("=1", "digits"), ("9" * 11, "digits")]
)
def test_a_number_that_cannot_be_used_is_refused(number, why):
    with pytest.raises(IllegalError, match=why):
        gathered(1).join("another", "", number, str)


def test_a_locked_room_and_a_removal_keep_out_only_whom_they_should():
    roster = gathered(2)
    roster.remove(1)
    with pytest.raises(IllegalError, match="ask your teacher"):
        roster.join("browser1", "", "", str)
    roster.locked = True
    with pytest.raises(IllegalError, match="ask your teacher"):
        roster.join("stranger", "", "", str)
    roster.join("browser0", "", "", str)
    assert [pupil.id for pupil in roster.present] == [0]


def test_next_lesson_pupils_are_found_by_their_browser_or_else_by_their_number():
    roster = gathered(4)
    roster.close()
    with pytest.raises(IllegalError, match="over"):
        roster.join("stranger", "", "", str)
    roster.reopen()
    assert roster.present == []
    roster.join("browser0", "", "", str)
    roster.join("browser2", "", "2", str)
    roster.join("browser1", "", "3", str)
    roster.join("browser3", "", "9", str)
    assert [roster.member(f"browser{index}") for index in range(4)] == [0, 2, 1, 4]


def test_latecomers_fill_the_gaps_and_then_open_a_table():
    roster = gathered(7, memory=True)
    roster.start(seed=1)
    assert [table.memory for table in lay(roster)] == [True, True]
    for late in "ab":
        roster.join(late, "", "", str)
    assert [(len(each.members), each.is_outdated) for each in roster.sittings] == [
        (4, False),
        (4, True),
        (1, False),
    ]


def test_a_reshuffle_makes_other_tables_without_memory():
    roster = gathered(12, memory=True)
    roster.start(seed=1)
    before = [sitting.members for sitting in roster.sittings]
    roster.reshuffle(seed=2)
    assert [sitting.members for sitting in roster.sittings] != before
    assert not any(table.memory for table in lay(roster))


def test_new_settings_wait_for_the_next_game():
    roster = gathered(3)
    roster.start(seed=1)
    roster.configure(Settings(expanded=True, countdown=3, pick=True))
    assert roster.sittings[0].is_outdated
    roster.follow_on(roster.sittings[0])
    (table,) = lay(roster)
    assert (table.expanded, table.countdown, table.pick) == (True, 3, True)


def test_a_table_goes_when_its_last_pupil_is_removed():
    roster = gathered(1)
    roster.start(seed=1)
    lay(roster)
    roster.remove(0)
    assert roster.sittings == []


def test_a_released_pupil_keeps_their_seat_on_another_device_even_in_a_full_locked_room():
    roster = gathered(40)
    roster.start(seed=1)
    roster.locked = True
    tables = [sitting.members[:] for sitting in roster.sittings]
    roster.release(6)
    with pytest.raises(IllegalError, match="full"):
        roster.join("stranger", "", "", str)
    roster.join("spare", "", "7", str)
    assert (roster.member("spare"), roster.member("browser6")) == (6, None)
    assert [sitting.members for sitting in roster.sittings] == tables
    with pytest.raises(IllegalError):
        roster.join("stranger", "", "7", str)


def test_a_pupil_without_a_number_is_not_released_since_nothing_would_find_them_again():
    roster = gathered(0)
    roster.join("a", "", "", str)
    with pytest.raises(IllegalError, match="register number"):
        roster.release(0)
