"""All that a seat is told, listed in one place. No other hand, no deck order, and nobody else's pass."""

from collections.abc import Iterable
from typing import Any

from deckhand.binary_hacker.cards import EXPANDED_DECK, STANDARD_DECK
from deckhand.binary_hacker.memory import Memory
from deckhand.binary_hacker.pacing import BREAK_TIME, CHOICE_TIME, break_deadline, choice_deadline
from deckhand.binary_hacker.race import Outcome, Race
from deckhand.binary_hacker.table import Table

View = dict[str, Any]


def seat_view(table: Table, me: int) -> View:
    return seat_views(table, [me])[me]


def seat_views(table: Table, seats: Iterable[int]) -> dict[int, View]:
    public = _public(table)
    return {me: public | {"me": me, "own": [_private(table, me)]} for me in seats}


def screen_view(table: Table) -> View:
    """For people who share one screen, and so play with open hands."""
    return _public(table) | {"me": None, "own": [_private(table, seat) for seat in table.options.people]}


def _private(table: Table, seat: int) -> View:
    hand = table.games[-1].hands[table.options.names[seat]] if table.games else []
    lesson = table.lessons.get(seat)
    return {
        "seat": seat,
        "hand": [str(card) for card in hand],
        "handHoldsPair": any(card.match in hand for card in hand),
        "actions": [{"seat": seat, "type": kind, "value": value} for kind, value in table.actions(seat)],
        "hasAnswered": bool(table.race and seat in table.race.answers),
        "isResting": bool(table.race and seat in table.race.resting),
        "isReady": seat in table.ready,
        "lesson": lesson
        and {
            "verdict": lesson.verdict,
            "card": str(lesson.card),
            "mistaken": lesson.mistaken and str(lesson.mistaken),
        },
    }


def _public(table: Table) -> View:
    options = table.options
    deck = EXPANDED_DECK if options.expanded else STANDARD_DECK
    return {
        "moment": table.moment,
        "phase": table.phase,
        "toMove": table.seat_to_move,
        "clockwise": options.clockwise,
        "anyFour": options.any_four,
        "pick": options.pick,
        "unhurried": table.unhurried,
        "countdown": table.countdown,
        "choiceTime": CHOICE_TIME,
        "breakTime": BREAK_TIME,
        "breakDeadline": break_deadline(table),
        "bits": [1 << exponent for exponent in range(deck[-1].exponent, -1, -1)],
        "gameNumber": len(table.games),
        "gameCount": options.game_count,
        "seats": [
            {"name": seat.name, "token": seat.token, "bot": seat.bot, "away": number in table.away}
            for number, seat in enumerate(options.seats)
        ],
        "memory": table.memory and _memory(table.memory, options.names, len(deck)),
        "game": _game(table) if table.games else None,
        "round": table.race and _round(table, table.race),
        "standings": [
            {
                "seat": options.names.index(standing.player),
                "rank": standing.rank,
                "gamesWon": standing.games_won,
                "pairs": standing.pairs,
            }
            for standing in table.standings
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


def _game(table: Table) -> View:
    game = table.games[-1]
    return {
        "deck": game.deck_size,
        "handSizes": [len(cards) for cards in game.hands.values()],
        "pairs": list(game.pairs.values()),
        "skips": list(game.skips.values()),
        "winners": [game.players.index(winner) for winner in game.winners],
        "victory": game.victory,
    }


def _round(table: Table, race: Race) -> View:
    return {
        "card": str(race.card),
        "revealer": race.revealer,
        "deadline": table.deadline,
        "chooser": race.chooser,
        "choiceDeadline": choice_deadline(table),
        "falseTouches": [touch._asdict() for touch in race.false_touches],
        "outcome": race.outcome and _outcome(table, race, race.outcome),
    }


def _outcome(table: Table, race: Race, outcome: Outcome) -> View:
    """Without a race, times are kept back: they would show who needs longer."""
    is_timed = outcome.kind == "claimed" and not table.unhurried
    reaction = race.answers[outcome.seat].reaction if is_timed else None
    rival = outcome.rival
    return {
        "kind": outcome.kind,
        "seat": outcome.seat,
        "rival": rival,
        "byLot": outcome.by_lot,
        "reaction": reaction,
        "margin": None if reaction is None or rival is None else race.answers[rival].reaction - reaction,
    }
