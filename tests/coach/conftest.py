import pytest
from typer.testing import CliRunner

from deckhand.cli.friday.commands import app
from deckhand.coach import Coach


@pytest.fixture(scope="session", params=["quick", "full"])
def coach(request):
    return Coach(request.param)


@pytest.fixture(scope="session")
def run():
    """Runs one of the coach's commands in this process, where the code is compiled already."""

    def invoke(*words, stdin=None):
        return CliRunner().invoke(app, [str(word) for word in words], input=stdin, catch_exceptions=False)

    return invoke
