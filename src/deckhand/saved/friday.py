"""Saved games of Friday, for the server and the terminal alike."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from cachetools import LRUCache

from deckhand.friday.dealer import Dealer, NumberedDealer
from deckhand.friday.game import Game, dealt_setup, read_record, write_game
from deckhand.friday.history import Event, History
from deckhand.friday.moves import Chance, Line, as_line
from deckhand.friday.position import Position
from deckhand.records.errors import IllegalError
from deckhand.records.lots import deal_or_random
from deckhand.records.phrase import Phrase
from deckhand.store.database import Database
from deckhand.store.errors import StaleError
from deckhand.store.games import Games, Progress

_GAMES_KEPT_REPLAYED = 32


@dataclass(frozen=True)
class SavedGame:
    """A game at one version. Its history is shared between threads, so it is never changed."""

    id: str
    deal: int
    imported: bool
    history: History

    @property
    def record(self) -> str:
        """An imported game's number deals only what came after the import, so it isn't named."""
        notes = [f"# deal {self.deal}\n"] * (not self.imported) + ["# assisted\n"] * self.history.assisted
        return "".join(notes) + self.history.record


class FridayGames:
    def __init__(self, database: Database, dealer_for: Callable[[int], Dealer] = NumberedDealer) -> None:
        self.stored = Games(database, "friday")
        self._dealer_for = dealer_for
        self._replayed: LRUCache[str, History] = LRUCache(_GAMES_KEPT_REPLAYED)
        self._lock = threading.Lock()

    def start(self, profile: str, level: int, deal: int | None, *, tough_pirates: bool) -> SavedGame:
        deal = deal_or_random(deal)
        start = Game(dealt_setup(self._dealer_for(deal), level, tough_pirates)).start
        return self._create(profile, start, [], deal, imported=False)

    def import_record(self, profile: str, record: str | bytes) -> SavedGame:
        game = read_record(record)
        return self._create(profile, game.start, game.lines, deal_or_random(None), imported=True)

    def load(self, profile: str | None, game_id: str) -> SavedGame:
        stored = self.stored.find(profile, game_id)
        with self._lock:
            history = self._replayed.get(game_id)
        if history is None or history.version != stored.version:
            history = History(read_record(stored.settings["headers"]).start)
            for event in self.stored.events(stored):
                history.apply(event)
        return self._keep(SavedGame(game_id, stored.settings["deal"], stored.settings["imported"], history))

    def play(self, game: SavedGame, move: Line | str) -> SavedGame:
        line = as_line(move)
        if isinstance(line, Chance):
            raise IllegalError(Phrase("the cards are dealt for you"))
        return self._append(game, game.history.plan_lines([line], self._dealer_for(game.deal)))

    def undo(self, game: SavedGame) -> SavedGame:
        return self._append(game, game.history.plan_undo())

    def redo(self, game: SavedGame) -> SavedGame:
        return self._append(game, game.history.plan_redo())

    def note_hint(self, game: SavedGame) -> SavedGame:
        return self._append(game, {"type": "hint"})

    def load_at(self, profile: str | None, game_id: str, version: int) -> SavedGame:
        """The game, if it is still as the caller last saw it."""
        game = self.load(profile, game_id)
        if game.history.version != version:
            raise StaleError
        return game

    def _create(
        self, profile: str, start: Position, lines: Sequence[Line], deal: int, *, imported: bool
    ) -> SavedGame:
        history = History(start)
        event = history.plan_lines(lines, self._dealer_for(deal))
        history.apply(event)
        settings = {"headers": write_game(start, []), "deal": deal, "imported": imported}
        game_id = self.stored.create(profile, settings, event, _progress(history))
        return self._keep(SavedGame(game_id, deal, imported, history))

    def _append(self, game: SavedGame, event: Event) -> SavedGame:
        history = game.history.copy()
        history.apply(event)
        self.stored.append(game.id, game.history.version, event, _progress(history))
        return self._keep(replace(game, history=history))

    def _keep(self, game: SavedGame) -> SavedGame:
        with self._lock:
            self._replayed[game.id] = game.history
        return game


def _progress(history: History) -> Progress:
    position = history.position
    summary = {
        "level": position.level,
        "tough_pirates": position.tough_pirates,
        "step": position.step,
        "life": position.life,
        "score": position.score,
        "assisted": history.assisted,
    }
    return Progress(position.status, summary)
