"""One-time tickets that join another browser, such as the host's phone, to the host's profile."""

import secrets

from cachetools import TTLCache

from deckhand.server.live.clock import Clock

_TICKET_SECONDS = 300
_MOST_TICKETS = 8


class Tickets:
    def __init__(self, clock: Clock) -> None:
        self._valid: TTLCache[str, bool] = TTLCache(_MOST_TICKETS, _TICKET_SECONDS, clock.seconds)

    def issue(self) -> str:
        ticket = secrets.token_urlsafe(16)
        self._valid[ticket] = True
        return ticket

    def redeem(self, ticket: str) -> bool:
        return self._valid.pop(ticket, False)
