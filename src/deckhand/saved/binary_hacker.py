"""Saved tables of Binary Hacker."""

from dataclasses import asdict, dataclass

from deckhand.binary_hacker.match import standings
from deckhand.binary_hacker.options import Options
from deckhand.binary_hacker.table import Event, Table
from deckhand.store.database import Database
from deckhand.store.games import Games, Progress, StoredGame


@dataclass(frozen=True)
class SavedTable:
    id: str
    version: int
    table: Table


class BinaryHackerTables:
    def __init__(self, database: Database) -> None:
        self.stored = Games(database, "binary-hacker")

    def start(self, profile: str, options: Options, room: str | None = None) -> str:
        table = Table(options)
        event = table.plan_deal(at=0)
        table.apply(event)
        return self.stored.create(profile, asdict(options), event, _progress(table), room)

    def reload(self, table_id: str) -> SavedTable:
        return self.load(self.stored.find_any(table_id))

    def load(self, stored: StoredGame) -> SavedTable:
        table = Table(Options.from_json(stored.settings))
        for event in self.stored.events(stored):
            table.apply(event)
        return SavedTable(stored.id, stored.version, table)

    def append(self, saved: SavedTable, event: Event) -> SavedTable:
        """The table after the event. `saved` stays as it was, in case the store refuses."""
        table = saved.table.copy()
        table.apply(event)
        self.stored.append(saved.id, saved.version, event, _progress(table))
        return SavedTable(saved.id, saved.version + 1, table)


def _progress(table: Table) -> Progress:
    leaders = [standing.player for standing in standings(table.games) if standing.rank == 1]
    summary = {
        "finished_games": sum(game.is_over for game in table.games),
        "leaders": [table.options.names.index(leader) for leader in leaders],
    }
    return Progress("over" if table.phase == "over" else "playing", summary)
