"""The static site's saved games: two tabs, a killed tab, failing storage, and what releases stored."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import FLAGS, find
from tests.browser.friday_player import DRAW, open_record
from tests.browser.looking import PHONE
from tests.browser.playing import look, next_turn
from tests.browser.site_page import START_PATIENCE_MS, SitePage, add_to_worker
from tests.site.hosting import FOLDER
from tests.support import fight, record

FIGHT = record(fight("weak", rest="weak " * 7, life=20))
DATABASE = f"deckhand:{FOLDER}/"
RELEASED = Path(__file__).parents[1] / "site" / "released"


def draws_saved(page, game):
    return page.request.get(game + "/record").text().split().count("draw")


def test_two_tabs_never_lose_or_double_a_move(files, visit):
    first = visit(files.address)
    game = open_record(first, FIGHT)
    second = first.new_tab()
    second.goto(game)
    for draws in range(2, 7):
        move = {
            "version": first.request.get("/_api" + game).json()["version"],
            "action": "play",
            "move": "draw",
        }
        # Both tabs send the same move on one signal, and each also starts a game of its own.
        for page in (first, second):
            page.in_shell(
                """void (window.outcome = new Promise(go => new BroadcastChannel("go").onmessage = go).then(
                    () => Promise.all(value.map(
                        ([path, body]) => application.send(path, {method: "POST", body})))
                ).then(answers => answers.map(answer => answer.status)))""",
                [["/_api" + game, json.dumps(move)], ["/_api/friday/games", "{}"]],
            )
        first.tab.evaluate("new BroadcastChannel('go').postMessage('')")
        assert sorted(page.tab.evaluate("outcome") for page in (first, second)) == [[200, 200], [409, 200]]
        assert draws_saved(first, game) == draws_saved(second, game) == draws
    second.goto("/friday")
    expect(second.locator(".past li")).to_have_count(11)

    table = first.request.post("/_api/binary-hacker/tables", data={"first": 0}).json()["address"]
    for page in (first, second):
        page.goto(table)
    before = next_turn(second)
    assert next_turn(first)["offers"] == ["reveal"]
    first.click("[data-action=reveal]")
    assert next_turn(second, before)["moment"] != before["moment"]


def test_a_tab_killed_in_mid_move_has_saved_all_of_it_or_none(files, visit):
    survivor = visit(files.address)
    game = open_record(survivor, FIGHT)
    for step, draws in (("IDBTransaction.prototype.commit", 1), ("self.postMessage", 2)):
        doomed = survivor.new_tab()
        doomed.goto(game)
        worker = doomed.worker("worker.js")
        # The worker hangs with the rows written but not committed, or committed but not reported.
        worker.evaluate(f"""() => {{
            const put = IDBObjectStore.prototype.put;
            IDBObjectStore.prototype.put = function (row) {{
                {step} = () => {{ console.log("hanging"); for (;;); }};
                return put.call(this, row);
            }};
        }}""")
        with doomed.tab.expect_console_message(lambda message: message.text == "hanging"):
            doomed.click(DRAW)
        expect(doomed.locator("[data-card]")).to_have_count(1)
        doomed.close()
        assert draws_saved(survivor, game) == draws
    survivor.goto(game)
    survivor.click(DRAW)
    expect(survivor.locator("[data-card]")).to_have_count(3)


def test_full_storage_refuses_a_move_and_play_goes_on_once_there_is_room(files, visit):
    page = visit(files.address)
    session = page.context.new_cdp_session(page.tab)
    origin = files.address.removesuffix(FOLDER)
    # This leaves room for games, but not for caching Python.
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1_000_000})
    game = open_record(page, FIGHT)
    table = page.request.post("/_api/binary-hacker/tables", data={"first": 0}).json()["address"]
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    # Chromium goes by the room that it last knew of, so a write larger than that has it look again.
    page.tab.evaluate(
        """() => new Promise(resolve => {
            const opening = indexedDB.open("filler");
            opening.onupgradeneeded = () => opening.result.createObjectStore("filler").put(
                Uint8Array.from({length: 2e6}, () => 256 * Math.random()), 1);
            opening.onsuccess = opening.onerror = resolve;
        })"""
    )
    page.click(DRAW)
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    expect(page.locator("[data-card]")).to_have_count(1)
    assert draws_saved(page, game) == 1
    page.goto(table)
    page.click("[data-action=reveal]")
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    assert look(page)["phase"] == "reveal"

    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    page.goto(game)
    page.click(DRAW)
    expect(page.locator("[data-card]")).to_have_count(2)
    assert draws_saved(page, game) == 2


def test_blocked_storage_is_said_and_games_can_still_be_played(files, browser, tmp_path):
    preferences = tmp_path / "profile" / "Default" / "Preferences"
    preferences.parent.mkdir(parents=True)
    preferences.write_text(json.dumps({"profile": {"default_content_setting_values": {"cookies": 2}}}))
    chromium = browser.browser_type
    with chromium.launch_persistent_context(
        tmp_path / "profile", executable_path=find(chromium), args=FLAGS
    ) as context:
        errors = []
        context.on("weberror", lambda error: errors.append(error.error))
        page = SitePage(context.new_page(), files.address)
        page.start()
        expect(page.tab.get_by_role("alert")).to_contain_text("blocks storage")
        page.get_by_role("button", name="Sound").click()
        page.get_by_role("button", name="日本語").click()
        expect(page.tab.get_by_role("alert")).to_contain_text("ブロック")
        game = open_record(page, FIGHT)
        page.click(DRAW)
        expect(page.locator("[data-card]")).to_have_count(2)
        assert (draws_saved(page, game), errors) == (2, [])


# The worker's database fails as Safari's does when it loses its server, for as long as `failures` lasts.
FAILING_STORAGE = """
const open = indexedDB.open.bind(indexedDB);
self.failures = 2;
indexedDB.open = (...given) => {
    if (self.failures-- <= 0) return (self.opening = open(...given));
    const request = {error: new DOMException("Connection lost", "UnknownError")};
    setTimeout(() => request.onerror());
    return request;
};
"""


def test_storage_that_fails_is_tried_again_and_no_game_is_called_missing(files, visit):
    page = visit(files.address)
    game = open_record(page, FIGHT)
    add_to_worker(files, page, FAILING_STORAGE)
    page.reload()
    page.click(DRAW)
    expect(page.locator("[data-card]")).to_have_count(2)
    expect(page.tab.get_by_role("alert")).to_have_count(0)

    page.worker("worker.js").evaluate("() => { opening.result.close(); failures = 1000; }")
    page.goto(game)
    expect(page.locator("main")).to_contain_text("storage is not answering")
    page.worker("worker.js").evaluate("() => { failures = 0; }")
    assert draws_saved(page, game) == 2


def test_a_site_that_has_moved_to_another_folder_offers_the_games_from_the_old_one(files, visit):
    page = visit(files.address, PHONE)
    old_game = open_record(page, FIGHT)
    files.path = "/moved"
    moved = SitePage(page.tab, files.address.replace(FOLDER, files.path))
    moved.tab.goto("about:blank")
    new_game = open_record(moved, FIGHT)
    expect(moved.tab.get_by_role("alert")).to_contain_text("another address, /games/deck hand/")
    with moved.tab.expect_navigation():
        moved.tab.get_by_role("button", name="Copy them here").click()
    moved.wait_until_ready()
    assert (draws_saved(moved, old_game), draws_saved(moved, new_game)) == (1, 1)
    moved.in_shell("(await script('moved-games.js')).offerMovedGames()")
    expect(moved.tab.get_by_role("alert")).to_have_count(0)


def store_rows(page, address, version, rows):
    """Create the site's database as a release left it, before the site is opened."""
    page.tab.goto(address + "/manifest.webmanifest")
    page.tab.evaluate(
        """([name, version, rows]) => new Promise(resolve => {
            const opening = indexedDB.open(name, version);
            opening.onupgradeneeded = () => {
                const store = opening.result.createObjectStore("rows", {keyPath: ["table", "key"]});
                store.createIndex("revision", "revision");
                for (const row of rows) store.put(row);
            };
            opening.onsuccess = () => resolve(opening.result.close());
        })""",
        [DATABASE, version, rows],
    )
    page.tab.goto(address + "/friday/")


@pytest.mark.parametrize("dump", sorted(RELEASED.glob("*.json")), ids=lambda path: f"format {path.stem}")
def test_what_a_release_stored_opens_whole(files, visit, dump):
    stored = json.loads(dump.read_bytes())
    page = visit(files.address, expected=["404"])
    store_rows(page, files.address, int(dump.stem), stored["rows"])
    page.wait_until_ready()
    expect(page.locator(".past li")).to_have_count(len(stored["records"]))
    assert {game: page.request.get(game + "/record").text() for game in stored["records"]} == stored[
        "records"
    ]
    for address, sheet in stored.get("spreadsheets", {}).items():
        assert page.request.get(address).text().removeprefix("\ufeff") == sheet
    page.goto(stored["table"])
    assert next_turn(page)["hand"] == stored["hand"]


def saved_rows(page):
    return page.in_shell("""(async ({connect, ROWS, result}) => {
        const database = await connect(addresses.root);
        const rows = await result(database.transaction(ROWS).objectStore(ROWS).getAll());
        database.close();
        return rows;
    })(await script("database.js"))""")


def copies_of_first_release(count):
    """Return the rows of format 1 several times over, with the games under other ids."""
    stored = json.loads((RELEASED / "1.json").read_bytes())
    rows = stored["rows"] + stored["rows of a game with one pirate sunk"]
    ids = "|".join(row["key"] for row in rows if row["table"] == "games")
    text = json.dumps(rows)
    return [row for n in range(count) for row in json.loads(re.sub(f"(?={ids})..", f"{n:02}", text))]


# The worker hangs in its second transaction, with the rows written but not committed.
HANG_IN_SECOND_STEP = """
const {commit} = IDBTransaction.prototype;
IDBTransaction.prototype.commit = function () {
    IDBTransaction.prototype.commit = () => { console.log("hanging"); for (;;); };
    commit.call(this);
};
"""


def test_a_tab_killed_during_the_upgrade_loses_nothing_and_the_next_finishes_it(files, visit):
    rows = copies_of_first_release(12)
    doomed = visit(files.address, expected=["404"])
    page = doomed.new_tab()
    add_to_worker(files, doomed, HANG_IN_SECOND_STEP)
    with doomed.tab.expect_console_message(
        lambda message: message.text == "hanging", timeout=START_PATIENCE_MS
    ):
        store_rows(doomed, files.address, 1, rows)
    expect(doomed.tab.get_by_role("status")).to_contain_text("Bringing your saved games up to date")
    doomed.close()
    add_to_worker(files, page, "")
    page.start()

    def values(found, table):
        return {row["key"]: json.loads(row["value"]) for row in found if row["table"] == table}

    saved = saved_rows(page)
    assert values(saved, "events") == values(rows, "events")
    assert values(saved, "games").keys() == values(rows, "games").keys()
    summaries = [game["summary"] for game in values(saved, "games").values() if game["kind"] == "friday"]
    assert {(summary["starting_life"], *summary["pirates_sunk"]) for summary in summaries} == {
        (5,),
        (20,),
        (20, "pirate-aging"),
    }
    assert [row for row in saved if row["table"] == "meta"] == []


def test_events_are_read_only_for_an_opened_game_and_an_export_has_them_all(files, visit):
    rows = copies_of_first_release(12)
    page = visit(files.address, expected=["404"])
    store_rows(page, files.address, 1, rows)
    page.wait_until_ready()
    add_to_worker(
        files,
        page,
        """
        const {getAll} = IDBObjectStore.prototype;
        self.read = [];
        IDBObjectStore.prototype.getAll = function (range) {
            read.push(range.lower.join());
            return getAll.call(this, range);
        };
    """,
    )
    page.reload()
    for path in ("/", "/friday", "/friday/stats", "/friday/stats.csv", "/binary-hacker", "/games"):
        assert page.request.get(path).ok
    assert [read for read in page.worker("worker.js").evaluate("read") if "events" in read] == []
    exported = [json.loads(line) for line in page.request.get("/games/export.jsonl").text().splitlines()]
    events = [row for row in rows if row["table"] == "events"]
    assert sum(len(line.get("events", ())) for line in exported) == len(events)


def test_deleting_leaves_nothing_in_the_database_or_in_another_tab(files, visit):
    first = visit(files.address)
    game = open_record(first, FIGHT)
    second = first.new_tab()
    assert draws_saved(second, game) == 1
    assert first.request.post("/_api/games/erasure", data={"delete": "everything"}).ok
    assert [(row["table"], row["key"], row.get("value")) for row in saved_rows(first)] == [
        ("meta", "deletion", None)
    ]
    assert second.request.get(game + "/record").status == 404
    assert draws_saved(first, open_record(second, FIGHT)) == 1


def test_games_of_a_newer_format_are_refused(files, visit):
    page = visit(files.address, expected=["404"])
    store_rows(page, files.address, 1000, [])
    expect(page.tab.get_by_role("alert")).to_contain_text("A newer Deckhand")
