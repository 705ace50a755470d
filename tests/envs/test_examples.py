"""The example that needs only NumPy, from training to the comparison."""

from examples import imitate_coach
from tests.simulation.commands import summary


def test_a_short_imitation_of_the_coach_beats_random_play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    imitate_coach.main(["--steps", "20000"])
    totals = summary("friday", "--player examples.imitate_coach:player --against random --games 20")
    assert totals["score_difference_low"] > 0
