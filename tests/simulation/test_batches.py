"""Handing games out."""

from concurrent.futures import Future
from itertools import chain, islice

import pytest

from deckhand.simulation.batches import Crew


def echoing_crew(handed_out, threads):
    def submit(numbers):
        handed_out.append(numbers)
        future = Future()
        future.set_result(numbers)
        return future

    return Crew(submit, lambda: threads, batch_size=10)


@pytest.mark.parametrize("games", [1, 2, 9, 10, 11, 1234])
@pytest.mark.parametrize("threads", [1, 7])
def test_every_game_comes_once_and_in_order(games, threads):
    assert list(chain(*echoing_crew([], threads).play(games))) == list(range(games))


def test_only_a_few_batches_wait_however_many_games_there_are():
    handed_out = []
    for received, _ in enumerate(islice(echoing_crew(handed_out, threads=2).play(10**12), 1000)):
        assert len(handed_out) - received <= 8
