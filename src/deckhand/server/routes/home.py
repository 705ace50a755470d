"""The home page, which is also where the host's link leads."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from deckhand.server.responses import page
from deckhand.server.visitor import CurrentVisitor

router = APIRouter()


@router.get("/")
def home(visitor: CurrentVisitor, host: str | None = None) -> Response:
    if host is not None and visitor.become_host(host):
        # The token leaves the address bar, so it isn't shared by accident.
        return visitor.remember(RedirectResponse("/", 303))
    services = visitor.services
    return visitor.remember(
        page(
            visitor,
            "home.html",
            is_host=visitor.is_host,
            is_bad_link=host is not None,
            friday=services.friday.stored.unfinished(visitor.profile),
            binary_hacker=services.binary_hacker.stored.unfinished(visitor.profile),
        )
    )
