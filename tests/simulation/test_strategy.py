"""The script behind the strategy page."""

import json
import re

import pytest

from benchmarks.strategy import games
from benchmarks.strategy.__main__ import main
from deckhand.friday.rules import Rules
from deckhand.simulation.friday import Settings, Simulation
from deckhand.teaching.friday.coach_figures import measured

pytestmark = pytest.mark.slow


def test_it_counts_the_very_games_that_simulate_plays():
    play = games.Experiment(level=4, seed=5, weights=None, tough_pirates=True).prepare()
    tally = games.add_up([play(range(60)), play(range(60, 100))])
    totals = Simulation(Settings(rules=Rules(4, house=("tough-pirates",)), seed=5)).run(100, workers=1)
    assert (tally.games, tally.wins, tally.life, tally.score) == (100, totals.wins, totals.life, totals.score)
    assert tally.deaths.sum() == 100 - tally.wins
    assert tally.pirate_games.sum() == 200
    assert tally.pirate_wins.sum() == 2 * tally.wins
    assert tally.offered.sum() == 2 * tally.taken.sum() > 0
    assert 0 < tally.destroyed_after_loss.sum() <= tally.life_lost.sum()


def test_it_writes_the_page_and_every_chart_on_it(tmp_path):
    main(["--games", "400", "--docs", str(tmp_path), "--figures", str(tmp_path / "figures.json")])
    page = (tmp_path / "players/strategy.md").read_text("utf-8")
    charts = re.findall(r"\(\.\./(images/.+?)\)", page)
    assert "in 592 games" in page
    assert sorted(tmp_path / chart for chart in charts) == sorted(tmp_path.glob("images/*"))
    assert len(charts) == 6
    figures = json.loads((tmp_path / "figures.json").read_text())
    assert {key: len(part) for key, part in figures.items()} == {
        key: len(part) for key, part in measured().items()
    }
