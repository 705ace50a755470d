"""Who sent a request, and in which language to answer. Nobody is ever known by their address."""

from functools import cached_property
from typing import Annotated

from fastapi import Depends, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.requests import HTTPConnection

from deckhand.language.catalogue import LANGUAGES, browser_language, translator
from deckhand.server.services import Services

LANGUAGE_COOKIE = "deckhand-language"
_LONGEST_COOKIE_LIFE = 400 * 24 * 60 * 60


class Visitor:
    def __init__(self, request: HTTPConnection) -> None:
        self.request = request
        self.services: Services = request.app.state.services
        chosen = request.cookies.get(LANGUAGE_COOKIE, "")
        accepted = request.headers.get("accept-language", "")
        self.language = chosen if chosen in LANGUAGES else browser_language(accepted)
        self.translate = translator(self.language)
        # Cookies ignore ports, so each data folder has a name of its own.
        self._cookie = f"deckhand-{self.services.profiles.host[:8]}"
        self._token = request.cookies.get(self._cookie)

    @cached_property
    def profile(self) -> str | None:
        """None until this browser has started a game."""
        return self.services.profiles.holder_of(self._token) if self._token else None

    async def find_profile(self) -> str | None:
        """`profile`, for routes that run beside the live tables and must not block them."""
        return await run_in_threadpool(lambda: self.profile)

    def own_profile(self) -> str:
        """The profile, made now if need be. Follow with `remember`."""
        if self.profile is None:
            self.profile = self.services.profiles.add_guest()
            self._token = self.services.profiles.issue_token(self.profile)
        return self.profile

    def become_host(self, token: str) -> bool:
        """What this browser played as a guest comes along."""
        profiles = self.services.profiles
        if profiles.holder_of(token) != profiles.host:
            return False
        if self.profile not in (None, profiles.host):
            profiles.give_games_to_host(self.own_profile())
        self.profile, self._token = profiles.host, token
        return True

    def remember(self, response: Response) -> Response:
        """Set the cookie, or renew it before the browser lets it lapse."""
        if self._token and self.profile:
            response.set_cookie(
                self._cookie, self._token, max_age=_LONGEST_COOKIE_LIFE, httponly=True, samesite="lax"
            )
        return response


async def _visitor(request: HTTPConnection) -> Visitor:
    return Visitor(request)


CurrentVisitor = Annotated[Visitor, Depends(_visitor)]
