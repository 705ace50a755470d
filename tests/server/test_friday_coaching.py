import contextlib
import csv
import io
import re
import time

import httpx
import psutil
import pytest

from deckhand.coach import warmup
from tests.support import ServerProcess


class Game:
    def __init__(self, client, kind="games", **settings):
        self.client = client
        self.address = client.post(f"/_api/friday/{kind}", json=settings).json()["address"]
        self.api = "/_api" + self.address

    @property
    def view(self):
        return self.client.get(self.api).json()

    def send(self, action, move=""):
        return self.client.post(
            self.api, json={"version": self.view["version"], "action": action, "move": move}
        )

    def review(self):
        while self.client.post(self.api + "/review").json()["progress"] < 1:
            pass
        return self.client.get(self.address + "/review").text


def test_no_counsel_until_the_game_is_marked(client):
    game = Game(client)
    for topic in ("nudge", "facts", "move", "chance", "try"):
        assert client.get(f"{game.api}/counsel/{topic}").status_code == 422
    assert game.send("hint").json()["assisted"]
    assert client.get(game.api + "/counsel/nudge").json()["lines"]


def test_the_table_and_the_first_hints_work_while_the_coach_warms_up(client, monkeypatch):
    monkeypatch.setattr(warmup, "start", lambda: None)
    monkeypatch.setattr(warmup, "is_ready", lambda: False)
    game = Game(client)
    game.send("hint")
    statuses = [client.get(f"{game.api}/counsel/{topic}").status_code for topic in ("nudge", "facts", "move")]
    assert statuses == [200, 200, 202]
    assert game.send("play", game.view["moves"][0]["text"]).status_code == 200


def test_a_review_assists_only_what_is_played_after_it(client, coach_is_warm):
    unfinished, finished = Game(client, deal="1"), Game(client, deal="2")
    unfinished.review()
    finished.send("play", "resign")
    assert "The coach on this deal" in finished.review()
    assert (unfinished.view["assisted"], finished.view["assisted"]) == (True, False)
    assert finished.send("undo").json()["assisted"]


def test_only_first_unassisted_finished_tries_count(client):
    first, again, helped, other_level, _unfinished = (
        Game(client, deal=deal, level=level)
        for deal, level in (("1", 1), ("1", 1), ("2", 1), ("1", 2), ("3", 1))
    )
    helped.send("hint")
    for game in (again, first, helped, other_level):
        game.send("play", "resign")
    rows = list(csv.DictReader(io.StringIO(client.get("/friday/stats.csv").text)))
    assert [row["counted"] for row in rows] == ["1", "0", "0", "0", "0"]
    assert "Games left out: 4." in client.get("/friday/stats").text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"second_pirate": "pirate-20"}, "The two pirates must differ"),
        ({"under_way": True, "life": "30"}, "Life is from 0 to 22"),
        ({"under_way": True, "life": "9", "aging-5.0": "stack"}, "A difficult aging card"),
        ({"under_way": True, "life": "9", "weak\nlevel.0": "stack"}, '"weak'),
    ],
)
def test_an_impossible_physical_game_is_refused_without_jargon(client, fields, cause):
    answer = client.post(
        "/_api/friday/companions", json={"first_pirate": "pirate-20", "second_pirate": "pirate-25", **fields}
    )
    assert answer.json()["error"].startswith(cause)


def test_the_coach_comes_back_if_its_process_dies_and_goes_with_the_server(tmp_path, coach_is_warm):
    def thinkers():
        return [child for child in parent.children() if "--multiprocessing-fork" in child.cmdline()]

    with (
        ServerProcess(tmp_path / "data") as server,
        httpx.Client(base_url=server.address, trust_env=False, timeout=120) as client,
    ):
        parent, game = psutil.Process(server.process.pid), Game(client)
        game.send("hint")
        assert thinkers() == []
        answer = client.get(game.api + "/counsel/move").json()
        thinkers()[0].kill()
        while (again := client.get(game.api + "/counsel/move")).status_code == 202:
            time.sleep(0.1)
        assert again.json() == answer
        (survivor,) = thinkers()
    give_up_at = time.monotonic() + 60
    with contextlib.suppress(psutil.NoSuchProcess):
        while survivor.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < give_up_at
            time.sleep(0.1)


def test_the_companion_takes_over_before_the_last_pirate_and_the_coach_replays_it(client, coach_is_warm):
    fields = {"first_pirate": "pirate-20", "second_pirate": "pirate-25", "under_way": True, "life": "3"}
    fields |= {"step": "pirates", "first_is_beaten": True, "weapon4.0": "stack", "weak.0": "stack"}
    game = Game(client, "companions", **fields)
    assert [move["text"] for move in game.view["moves"]] == ["fight pirate-25"]
    for line in ("fight pirate-25", "draw", "card weapon4", "draw", "card weak", "end"):
        game.send("play", line)
    coach_game = re.search(r'href="(/friday/games/\w+)/replay"', game.review())[1]
    assert client.get(coach_game + "/record").text == client.get(game.address + "/record").text


def test_the_last_level_is_offered_again_but_not_for_a_shared_deal(client):
    Game(client, level=4)
    assert Game(client).view["level"] == 4
    assert 'value="4" checked' in client.get("/friday").text
    assert 'value="1" checked' in client.get("/friday?deal=7").text
