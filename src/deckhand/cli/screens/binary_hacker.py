"""Binary Hacker's table, with every hand open."""

from rich.text import Text

from deckhand.binary_hacker import Game
from deckhand.cli.screens.screen import Screen
from deckhand.records.phrase import Phrase


def show_table(screen: Screen, game: Game) -> None:
    screen.console.rule(screen.text(Phrase("Binary Hacker"), "bold"), align="left")
    headings = (Phrase("Player"), Phrase("Hand"), Phrase("Pairs"), Phrase("Turns to miss"))
    rows = (
        [
            player,
            " ".join(map(str, hand)),
            " ".join(map(str, game.pairs[player])),
            str(game.skips[player]),
        ]
        for player, hand in game.hands.items()
    )
    screen.grid(
        [
            [screen.text(title, "bold") for title in headings],
            *([Text(cell) for cell in row] for row in rows),
        ]
    )
    screen.say(Phrase("{pile}: {count}", pile=Phrase("Deck"), count=game.deck_size))
    if game.revealer:
        screen.say(Phrase("Revealer: {name}", name=game.revealer))
    if game.revealed:
        screen.say(Phrase("The card is {card}.", card=str(game.revealed)))
    if game.victory:
        how = Phrase("a full set of bits") if game.victory == "primary" else Phrase("the most pairs")
        screen.say(Phrase("Won by {names}, with {how}.", names=", ".join(game.winners), how=how), "bold")
