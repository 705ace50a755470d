import pytest
import typer
from typer.testing import CliRunner

from deckhand.cli import coach as commands
from deckhand.coach import Coach


@pytest.fixture(scope="session", params=["quick", "full"])
def coach(request):
    return Coach(request.param)


@pytest.fixture(scope="session")
def run():
    """Runs one of the coach's commands in this process, where the code is compiled already."""
    app = typer.Typer()
    for command in (commands.advise, commands.simulate, commands.train):
        app.command()(command)

    def invoke(*words, stdin=None):
        return CliRunner().invoke(app, [str(word) for word in words], input=stdin, catch_exceptions=False)

    return invoke
