"""Files that a release exported still import whole. A browser test opens the same games' database."""

import json
from pathlib import Path

import pytest

from deckhand.app.application import Application
from deckhand.app.friday.daily.deals import Calendar
from deckhand.app.friday.modes import Mode
from deckhand.app.friday.statistics.results import results
from deckhand.app.memory import MemoryStorage
from deckhand.app.pages.routing import Request
from deckhand.app.routes import handle
from deckhand.app.transfer.games import FORMAT
from tests.app.browsing import Client

RELEASED = Path(__file__).parent / "released"


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_an_exported_file_imports_whole_and_only_once(number):
    application = Application(MemoryStorage())

    def ask(method, path, body=b""):
        answer = handle(application, Request(method, path, body=body))
        assert answer.status == 200, answer.body
        return answer.body

    lines = (RELEASED / f"export-{number}.jsonl").read_bytes().splitlines()
    for outcome in ("added", "known"):
        for line in lines:
            expected = None if json.loads(line)["kind"] == "seen-deals" else outcome
            assert json.loads(ask("POST", "/_api/games/imports", line))["outcome"] == expected
    stored = json.loads((RELEASED / f"{number}.json").read_bytes())
    assert {game: ask("GET", f"{game}/record") for game in stored["records"]} == stored["records"]
    assert ask("GET", stored["table"])
    for address, sheet in stored.get("spreadsheets", {}).items():
        assert ask("GET", address).removeprefix("\ufeff") == sheet


def what_users_see(client):
    """Return the records, calendar and figures that the imported games lead to."""
    app, profile = client.app, "local"
    games = [
        game for mode in Mode if mode is not Mode.COACH for game in app.friday.store(mode).recent(profile)
    ]
    calendar = Calendar.of(results(app.friday, profile))
    return {
        "records": {game.id: app.friday.load(profile, game.id).record for game in games},
        "statuses": {game.id: game.status for game in games},
        "days on time": [day.isoformat() for day, played in calendar.days.items() if played.is_on_time],
        "tables": [table.status for table in app.binary_hacker.stored.recent(profile)],
        "practice skills": dict(app.practice.record(profile).skills),
        "marks": {
            entry.title or entry.key: {str(result.number): result.score for result in entry.results.values()}
            for entry in app.classes.read(profile).assignments()
        },
    }


def test_an_export_with_every_kind_of_game_imports_whole():
    client, folder = Client(), RELEASED / "every-kind"
    for line in (folder / "export.jsonl").read_bytes().splitlines():
        assert client.post("/_api/games/imports", line)["outcome"] == "added"
    expected = json.loads((folder / "expected.json").read_bytes())
    assert what_users_see(client) == expected
    pages = [
        "/",
        "/friday/stats",
        "/friday/drills",
        *(f"/friday/games/{game}" for game in expected["records"]),
    ]
    assert {client.get(path).status for path in pages} == {200}
