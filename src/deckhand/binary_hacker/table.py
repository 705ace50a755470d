"""A table of people and bots, from Memory to the end of a match.

It changes only through events, which carry their time in milliseconds. So it needs no clock, and
replaying the stored events restores it exactly. `pacing` says which event comes next by itself.
"""

import copy
from collections.abc import Mapping
from typing import Any, Literal

from deckhand.binary_hacker.cards import CARDS, Card
from deckhand.binary_hacker.game import Game, shuffled_deck
from deckhand.binary_hacker.memory import Memory
from deckhand.binary_hacker.options import Options
from deckhand.binary_hacker.race import Race
from deckhand.binary_hacker.setup import Setup

Event = Mapping[str, Any]
Action = tuple[str, int | None]
"""What a seat does, with a place in Memory or the value of a pair."""
Phase = Literal["memory", "memory-over", "reveal", "race", "game-over", "over"]


class Table:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.games: list[Game] = []
        self.race: Race | None = None
        """The round under way, or the one just finished."""
        self.memory: Memory | None = None
        self.seen: dict[int, Card] = {}
        """The cards of Memory that everybody has been shown."""
        self.ready: set[int] = set()
        self.moment = 0
        """Counts the public turning points. An action meant for an earlier one is dropped."""
        self.changed_at = 0

    def copy(self) -> "Table":
        """An independent table. What can no longer change is shared."""
        settled = (self.options, *self.games[:-1])
        return copy.deepcopy(self, {id(part): part for part in settled})

    @property
    def phase(self) -> Phase:
        if self.memory:
            return "memory-over" if self.memory.is_over else "memory"
        if self.games[-1].is_over:
            return "over" if len(self.games) == self.options.game_count else "game-over"
        return "race" if self.race and not self.race.outcome else "reveal"

    @property
    def seat_to_move(self) -> int | None:
        """The player in Memory, or the Revealer."""
        if self.memory:
            return None if self.memory.is_over else self.options.names.index(self.memory.player)
        revealer = self.games[-1].revealer
        return None if revealer is None else self.options.names.index(revealer)

    @property
    def deadline(self) -> int | None:
        """When a Speed Round reaches zero."""
        if self.race and self.phase == "race" and self.options.countdown:
            return self.race.opened_at + 1000 * self.options.countdown
        return None

    def actions(self, seat: int) -> list[Action]:
        """What this seat is offered. Touch and pass are offered whatever it holds."""
        is_to_move = seat == self.seat_to_move
        ready: list[Action] = [] if seat in self.ready else [("ready", None)]
        if self.memory:
            may_turn_up = is_to_move and len(self.memory.turned_up) < 2
            return [("turn-up", place) for place in self.memory.face_down if may_turn_up] + ready
        if self.race and self.phase == "race":
            if seat == self.race.chooser:
                return [("choose", None), *(("choose", pair) for pair in sorted(set(self.race.pairs(seat))))]
            return [("touch", None), ("pass", None)] if seat in self.race.undecided else []
        if self.phase == "game-over":
            return ready
        return [("reveal", None)] if is_to_move else []

    def plan_action(self, seat: int, action: Action, moment: int, now: int) -> Event | None:
        """The event for a person's action, or None if it comes too late or isn't on offer."""
        is_late = action[0] in ("touch", "pass") and self.deadline is not None and now > self.deadline
        if moment != self.moment or is_late or action not in self.actions(seat):
            return None
        return seat_event(seat, action, now)

    def plan_deal(self, at: int) -> Event:
        """The next shuffle. The event holds the cards, so a stored table outlives the shuffler."""
        kind = "memory" if self.options.memory and not self.memory and not self.games else "deal"
        cards = shuffled_deck(self.options.seed, f"{kind}/{len(self.games)}", expanded=self.options.expanded)
        return {"type": kind, "at": at, "cards": [str(card) for card in cards]}

    def apply(self, event: Event) -> None:
        self.changed_at = event["at"]
        match event["type"]:
            case "memory" | "deal":
                self._deal(
                    tuple(CARDS[card] for card in event["cards"]), for_memory=event["type"] == "memory"
                )
            case "ready":
                self.ready.add(event["seat"])
            case "turn-up":
                assert self.memory is not None
                self.seen[event["value"]] = self.memory.turn_up(event["value"])
            case "settle":
                assert self.memory is not None
                self.memory.settle()
                self.moment += 1
            case "reveal":
                self.race = Race.open(self.games[-1], event["at"])
                self.moment += 1
            case _:
                self._apply_to_race(event)

    def _apply_to_race(self, event: Event) -> None:
        assert self.race is not None
        match event["type"]:
            case "touch" | "pass":
                self.race.answer(event["seat"], event["at"], touches=event["type"] == "touch")
            case "choose":
                self.race.choose(event["value"], event["at"])
            case "close":
                self.race.close()
        self.moment += self.race.outcome is not None

    def _deal(self, cards: tuple[Card, ...], *, for_memory: bool) -> None:
        options = self.options
        self.memory, self.race, self.ready = None, None, set()
        self.moment += 1
        if for_memory:
            turns = range(len(options.seats))
            self.memory = Memory([options.names[options.seat_in_turn(turn)] for turn in turns], cards)
        else:
            first = options.names[options.seat_in_turn(len(self.games))]
            self.games.append(Game(Setup(options.names, cards, first, options.clockwise, options.any_four)))


def seat_event(seat: int, action: Action, at: int) -> Event:
    return {"type": action[0], "at": at, "seat": seat, "value": action[1]}
