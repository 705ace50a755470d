import pytest

from deckhand.envs import CoachPolicy


@pytest.fixture(scope="session")
def coach():
    return CoachPolicy()
