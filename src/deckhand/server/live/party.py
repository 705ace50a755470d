"""A table of friends, live."""

from deckhand.binary_hacker.party import MAKER, Party
from deckhand.binary_hacker.view import View
from deckhand.server.live.room import LiveRoom
from deckhand.server.live.venue import Role, Sight


class LiveParty(LiveRoom[Party]):
    _described: tuple[Party | None, dict[Role, View]] = (None, {})
    """The room as each member sees it, which changes far less often than the table."""

    def role_of(self, profile: str | None, screen: str) -> Role | None:
        if self.is_deleted:
            return None
        # The owner's profile changes when their browser becomes the host's.
        return MAKER if profile == self.owner else self.state.member(profile)

    def look(self, role: Role) -> Sight:
        if self._described[0] is not self.state:
            self._described = self.state, {}
        views = self._described[1]
        return self._member_sight(role, views.get(role) or views.setdefault(role, self._room_view(role)))

    def _room_view(self, role: Role) -> View:
        party = self.state
        members = [friend.id for friend in party.friends]
        seats = [
            {"name": seat.name, "token": seat.token, "bot": seat.bot, "member": member}
            for seat, member in zip(party.seats, [*members, *[None] * party.bots], strict=False)
        ]
        return {
            "kind": "party",
            "stage": "playing" if party.sittings else "gathering",
            "member": role,
            "isMaker": role == MAKER,
            "seats": seats,
        }
