"""`deckhand friday play`: which saved game to open, or which new one to start."""

from typing import Annotated

import typer

from deckhand.cli.options import DataOption, LanguageOption, open_database
from deckhand.cli.output import fail
from deckhand.cli.reading import translator_for
from deckhand.records.lots import MAX_DEAL
from deckhand.records.phrase import Phrase


def play(
    level: Annotated[int | None, typer.Option(min=1, max=4, help="Start a game at this level.")] = None,
    deal: Annotated[
        int | None, typer.Option(min=0, max=MAX_DEAL, metavar="N", help="Start a game on this deal.")
    ] = None,
    tough_pirates: Annotated[
        bool, typer.Option("--tough-pirates", help="Start a game with the house rule.")
    ] = False,
    new: Annotated[bool, typer.Option("--new", help="Start a game even if one is unfinished.")] = False,
    game: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Open this saved game: the end of its address in the browser."),
    ] = None,
    data: DataOption = None,
    language: LanguageOption = None,
) -> None:
    """Play Friday here. Goes on with your latest unfinished game, the browser's too, or starts one."""
    from deckhand.cli.drawing import Screen
    from deckhand.cli.terminal_game import TerminalGame
    from deckhand.saved.friday import FridayGames
    from deckhand.store.errors import NoSuchGameError
    from deckhand.store.profiles import Profiles

    translate = translator_for(language)
    wants_new = new or tough_pirates or level is not None or deal is not None
    if game and wants_new:
        fail(
            Phrase("--game opens a saved game, so it cannot go with the options for a new one").render(
                translate
            )
        )
    with open_database(data, translate) as database:
        games, host = FridayGames(database), Profiles(database).host
        if not game and not wants_new and (unfinished := games.stored.unfinished(host)):
            game = unfinished.id
        try:
            saved = (
                games.load(host, games.stored.find(host, game).id)
                if game
                else games.start(host, level or 1, deal, tough_pirates=tough_pirates)
            )
        except NoSuchGameError:
            fail(Phrase('there is no saved game "{game}"', game=str(game)).render(translate))
        TerminalGame(Screen(translate), games, host, saved).run()
