"""All that one seat is told, listed in one place. No other hand, no deck order, and nobody else's pass."""

from typing import Any

from deckhand.binary_hacker.cards import EXPANDED_DECK, STANDARD_DECK
from deckhand.binary_hacker.match import standings
from deckhand.binary_hacker.memory import Memory
from deckhand.binary_hacker.pacing import CHOICE_TIME, choice_deadline
from deckhand.binary_hacker.race import Race
from deckhand.binary_hacker.table import Table

View = dict[str, Any]


def seat_view(table: Table, me: int) -> View:
    options = table.options
    deck = EXPANDED_DECK if options.expanded else STANDARD_DECK
    return {
        "me": me,
        "moment": table.moment,
        "phase": table.phase,
        "toMove": table.seat_to_move,
        "clockwise": options.clockwise,
        "anyFour": options.any_four,
        "countdown": options.countdown,
        "choiceTime": CHOICE_TIME,
        "bits": sorted({card.value for card in deck}, reverse=True),
        "gameNumber": len(table.games),
        "gameCount": options.game_count,
        "seats": [{"name": seat.name, "token": seat.token, "bot": seat.bot} for seat in options.seats],
        "actions": [{"type": kind, "value": value} for kind, value in table.actions(me)],
        "memory": table.memory and _memory(table.memory, options.names, len(deck)),
        "game": _game(table, me) if table.games else None,
        "round": table.race and _round(table, table.race, me),
        "standings": [
            {
                "seat": options.names.index(standing.player),
                "rank": standing.rank,
                "gamesWon": standing.games_won,
                "pairs": standing.pairs,
            }
            for standing in standings(table.games)
        ],
    }


def _memory(memory: Memory, names: tuple[str, ...], size: int) -> View:
    places: list[View | None] = [None] * size
    for place, card in memory.turned_up.items():
        places[place] = {"card": str(card), "owner": None}
    for place, (card, owner) in memory.kept.items():
        places[place] = {"card": str(card), "owner": names.index(owner)}
    turned_up = list(memory.turned_up.values())
    return {
        "places": places,
        "pairs": [memory.pair_counts[name] for name in names],
        "isPair": turned_up[0].match == turned_up[1] if len(turned_up) == 2 else None,
    }


def _game(table: Table, me: int) -> View:
    game, names = table.games[-1], table.options.names
    hand = game.hands[names[me]]
    return {
        "deck": game.deck_size,
        "hand": [str(card) for card in hand],
        "handHoldsPair": any(card.match in hand for card in hand),
        "handSizes": [len(cards) for cards in game.hands.values()],
        "pairs": list(game.pairs.values()),
        "skips": list(game.skips.values()),
        "winners": [names.index(winner) for winner in game.winners],
        "victory": game.victory,
    }


def _round(table: Table, race: Race, me: int) -> View:
    return {
        "card": str(race.card),
        "revealer": race.revealer,
        "deadline": table.deadline,
        "answered": me in race.answered,
        "chooser": race.chooser,
        "choiceDeadline": choice_deadline(table),
        "falseTouches": [touch._asdict() for touch in race.false_touches],
        "outcome": race.outcome and race.outcome._asdict(),
    }
