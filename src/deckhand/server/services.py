"""What the routes work with."""

import asyncio
from collections.abc import Callable

from deckhand.friday.dealer import Dealer, NumberedDealer
from deckhand.saved.binary_hacker import BinaryHackerTables
from deckhand.saved.friday import FridayGames
from deckhand.server.live import Clock, LiveTables
from deckhand.store.database import Database
from deckhand.store.profiles import Profiles


class Services:
    def __init__(
        self,
        database: Database,
        *,
        dealer_for: Callable[[int], Dealer] = NumberedDealer,
        clock: Clock | None = None,
    ) -> None:
        self.profiles = Profiles(database)
        self.friday = FridayGames(database, dealer_for)
        self.binary_hacker = BinaryHackerTables(database)
        self.live = LiveTables(self.binary_hacker, clock or Clock())
        self.closing = asyncio.Event()
        """Set when the server stops, to let waiting requests go."""
