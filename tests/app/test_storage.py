"""The contract of the storage interface, held on SQLite, on PostgreSQL and in memory."""

from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from deckhand.app import storage as storage_module
from deckhand.app.errors import LimitError, NoSuchGameError, StaleError, StoreError
from deckhand.app.memory import MemoryStorage
from deckhand.app.storage import Entry, Progress, StoredGame
from deckhand.store.database import Database
from deckhand.store.games import SqlStorage
from deckhand.store.profiles import Profiles
from deckhand.store.rooms import Rooms

PLAYING, OVER = Progress("playing", {}), Progress("over", {"score": 1})
ODD = {"name": "'); DROP TABLE games; -- \0 😀 %s", "seed": 2**127}


@pytest.fixture(params=["memory", "sqlite", "postgres"])
def world(request, tmp_path):
    """An empty storage, two profiles and a room."""
    if request.param == "memory":
        yield SimpleNamespace(storage=MemoryStorage(), me="me", other="other", room="ROOM")
        return
    place = tmp_path if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()
    with closing(Database(place)) as database:
        profiles = Profiles(database)
        me, other = profiles.host, profiles.add_guest().profile
        room = Rooms(database).create(me, "class", {})
        yield SimpleNamespace(storage=SqlStorage(database), me=me, other=other, room=room)


@pytest.fixture
def games(world):
    return world.storage.games("kind")


def test_a_game_comes_back_as_it_was_given_and_only_to_its_owner(world, games):
    game = games.create(world.me, ODD, ODD, Progress("playing", ODD))
    found = games.find(world.me, game)
    assert (found.settings, found.summary, games.events(found)) == (ODD, ODD, [ODD])
    for profile, wanted in ((None, game), (world.other, game), (world.me, "\0")):
        with pytest.raises(NoSuchGameError):
            games.find(profile, wanted)
    with pytest.raises(NoSuchGameError):
        world.storage.games("another kind").find(world.me, game)


def test_a_rooms_table_is_not_its_owners_own(world, games):
    table = games.create(world.me, {}, {}, PLAYING, world.room)
    assert (games.recent(world.me), games.find_any(table).id) == ([], table)
    with pytest.raises(NoSuchGameError):
        games.find(world.me, table)


def test_events_are_appended_in_order_and_read_as_of_a_version(world, games):
    game = games.create(world.me, {}, {"n": 0}, PLAYING)
    early = games.find(world.me, game)
    games.append(Entry(game, 1, {"n": 1}, OVER))
    with pytest.raises(StaleError):
        games.append(Entry(game, 1, {"n": 2}, PLAYING))
    late = games.find(world.me, game)
    assert (late.status, late.summary, late.version) == (*OVER, 2)
    assert (games.events(early), games.events(late)) == ([{"n": 0}], [{"n": 0}, {"n": 1}])


def test_a_stale_entry_does_not_keep_back_the_others_of_its_batch(world, games):
    first, second = (games.create(world.me, {}, {}, PLAYING) for _ in range(2))
    fresh = [Entry(second, 1, {"n": 1}, PLAYING), Entry(second, 2, {"n": 2}, OVER)]
    stale = [Entry(first, 5, {}, PLAYING), Entry("gone", 1, {}, PLAYING)]
    assert games.append_all([*stale, *fresh, Entry(second, 2, {}, PLAYING)]) == fresh
    found = map(games.find_any, (first, second))
    assert [(game.version, game.status) for game in found] == [(1, "playing"), (3, "over")]


def test_lists_put_the_latest_first(world, games):
    for time, status in enumerate(["playing", "over", "playing", "over"], start=1):
        games.insert(world.me, StoredGame(f"{time:012}", {"deal": time % 2}, status, {}, 1, time), [{}])
    games.append(Entry(f"{1:012}", 1, {}, PLAYING, updated_at=1))

    def times(found):
        return [game.updated_at for game in found]

    assert times(games.recent(world.me)) == [4, 3, 2, 1]
    assert times(games.recent(world.me, limit=2, offset=1)) == [3, 2]
    assert times(games.recent(world.me, status="over")) == [4, 2]
    assert sorted(times(games.with_setting(world.me, "deal", 0))) == [2, 4]
    assert (games.recent(world.other), games.recent(None)) == ([], [])
    assert games.with_setting(world.other, "deal", 0) == []
    games.append(Entry(f"{1:012}", 2, {}, PLAYING))
    assert games.recent(world.me)[0].id == f"{1:012}"


def test_an_id_is_taken_once_whoever_asks(world, games):
    game = StoredGame("a" * 12, {}, "over", {}, 2, 5)
    assert games.insert(world.me, game, [{"n": 0}, {"n": 1}])
    assert not world.storage.games("another kind").insert(world.other, replace(game, version=1), [{}])
    assert (games.find(world.me, game.id), games.events(game)) == (game, [{"n": 0}, {"n": 1}])


def test_a_game_takes_only_so_many_moves(world, games, monkeypatch):
    monkeypatch.setattr(storage_module, "MOST_MOVES", 2)
    game = games.create(world.me, {}, {}, PLAYING)
    games.append(Entry(game, 1, {}, PLAYING))
    with pytest.raises(LimitError, match="at most 2 moves"):
        games.append(Entry(game, 2, {}, PLAYING))


def test_a_game_keeps_its_latest_review_under_its_key(world, games):
    game, storage = games.create(world.me, {}, {}, PLAYING), world.storage
    assert storage.find_review(game, "old") is None
    storage.save_review(game, "old", {"n": 1})
    assert (storage.find_review(game, "old"), storage.find_review(game, "new")) == ({"n": 1}, None)
    storage.save_review(game, "new", ODD)
    assert (storage.find_review(game, "old"), storage.find_review(game, "new")) == (None, ODD)


def test_a_game_is_rewritten_only_as_it_was_read(world, games):
    old = games.find(world.me, games.create(world.me, {}, {"n": 0}, PLAYING))
    longer = StoredGame(old.id, ODD, *OVER, 2, 7)
    games.rewrite(old, longer, [{"n": 1}, {"n": 0}])
    with pytest.raises(StaleError):
        games.rewrite(old, old, [{}])
    games.rewrite(longer, changed := replace(longer, settings={"par": 1}))
    assert (games.find(world.me, old.id), games.events(changed)) == (changed, [{"n": 1}, {"n": 0}])


def test_only_its_owner_deletes_a_game_and_nothing_of_it_is_left(world, games):
    gone, kept = (games.find_any(games.create(world.me, {}, {"n": 0}, PLAYING)) for _ in range(2))
    world.storage.save_review(gone.id, "key", {"n": 1})
    games.delete(world.other, [kept.id])
    world.storage.games("another kind").delete(world.me, [kept.id])
    games.delete(world.me, [gone.id, "f" * 12])
    assert (games.recent(world.me), games.events(kept)) == ([kept], [{"n": 0}])
    assert world.storage.find_review(gone.id, "key") is None
    with pytest.raises(StoreError):
        games.events(gone)
    assert games.append_all([Entry(gone.id, 1, {}, PLAYING)]) == []
    assert games.insert(world.me, gone, [{"n": 2}])


def test_documents_are_read_by_prefix_and_only_by_their_owner(world):
    storage = world.storage
    storage.save_documents(world.me, {"a_/1": {"n": 1}, "a_/2": {}, "A_/3": {}, "ab/4": {}})
    storage.save_documents(world.me, {"a_/1": ODD, "a_/2": None, "a_/5": {}, "never": None}, erase=True)
    storage.save_documents(world.me, {})
    assert storage.documents(world.me, "a_/") == {"a_/1": ODD, "a_/5": {}}
    assert (storage.documents(world.other, ""), storage.documents(None, "")) == ({}, {})


def test_erasing_a_profile_leaves_what_others_and_rooms_have(world, games):
    for profile in (world.me, world.other):
        world.storage.save_review(games.create(profile, {}, {}, PLAYING), "key", {"n": 1})
        world.storage.save_documents(profile, {"key": {}})
    table = games.create(world.me, {}, {}, PLAYING, world.room)
    world.storage.erase(world.me)
    assert (games.recent(world.me), world.storage.documents(world.me, "")) == ([], {})
    assert (len(games.recent(world.other)), world.storage.documents(world.other, "")) == (1, {"key": {}})
    assert games.events(games.find_any(table)) == [{}]


def test_the_changes_of_a_store_in_memory_rebuild_it():
    storage, rows = MemoryStorage(), []
    game = storage.games("kind").create("me", {}, {"n": 0}, PLAYING)
    rows += storage.take_changes()
    storage.games("kind").append(Entry(game, 1, {"n": 1}, OVER))
    gone = storage.games("kind").create("me", {}, {}, PLAYING)
    rows += storage.take_changes()
    storage.games("kind").delete("me", [gone])
    rows += storage.take_changes()
    copy = MemoryStorage(rows)
    assert [found.id for found in copy.games("kind").recent("me")] == [game]
    assert copy.games("kind").events(copy.games("kind").find("me", game)) == [{"n": 0}, {"n": 1}]
    assert (storage.take_changes(), copy.take_changes()) == ([], [])
