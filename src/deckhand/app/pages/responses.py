"""The kinds of answer that pages and actions give."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from deckhand.app.corruption import noticed_corruption
from deckhand.app.pages.routing import Request, Response
from deckhand.app.typed_store import Stored, TypedStore
from deckhand.friday.display.names import HOUSE_RULES, rules_title, signed
from deckhand.language.catalogue import LANGUAGES, readings, words
from deckhand.validation import Between

_GAMES_A_PAGE = 20

templates = Environment(
    loader=PackageLoader("deckhand", "web/templates"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters["signed"] = signed
templates.globals.update(house_rules=HOUSE_RULES, name_rules=rules_title)
templates.policies["json.dumps_kwargs"] = {"sort_keys": True, "ensure_ascii": False}


def page(
    request: Request, template: str, status: int = 200, *, furigana: bool = False, **values: Any
) -> Response:
    """Render a template in the visitor's language. With `furigana`, Japanese kanji get their readings."""
    translate = request.translate
    html = templates.get_template(template).render(
        _=lambda text, **fields: translate(text).format(**fields),
        say=lambda message: message.render(translate),
        url=request.url,
        language=request.language,
        languages=LANGUAGES,
        has_furigana=furigana and bool(readings(request.language)),
        corrupt_items=noticed_corruption(),
        has_server=request.server is not None,
        server=request.server,
        **values,
    )
    return Response(html, "text/html", status)


def data(value: object, status: int = 200) -> Response:
    """Answer a script with JSON."""
    return Response(json.dumps(value, ensure_ascii=False, separators=(",", ":")), "application/json", status)


def go_to(path: str) -> Response:
    """Tell a script which page to open next."""
    return data({"address": path})


def download(text: str | Iterator[str], file_name: str, content_type: str = "text/plain") -> Response:
    """Answer with a file to save. A server streams one that is given in pieces."""
    body, stream = (text, None) if isinstance(text, str) else ("", text)
    headers = {"Content-Disposition": f'attachment; filename="{file_name}"'}
    return Response(body, content_type, headers=headers, stream=stream)


@cache
def words_script(language: str) -> Response:
    """Return the translations and readings as a script, which a browser keeps for all pages."""
    texts = data({"words": words(language), "readings": readings(language)}).body
    tag = hashlib.sha256(texts.encode()).hexdigest()
    return Response(
        f"globalThis.deckhandLanguage = {texts};", "text/javascript", headers={"ETag": f'"{tag}"'}
    )


@dataclass(frozen=True)
class PageQuery:
    """The query of a page that lists past games."""

    page: Annotated[int, Between(1, 1_000_000)] = 1


class Listing(NamedTuple):
    """One page of a list of games."""

    games: list[Stored[Any, Any]]
    number: int
    has_more: bool


def listing(store: TypedStore[Any, Any], profile: str | None, number: int) -> Listing:
    found = store.recent(profile, limit=_GAMES_A_PAGE + 1, offset=(number - 1) * _GAMES_A_PAGE)
    return Listing(found[:_GAMES_A_PAGE], number, len(found) > _GAMES_A_PAGE)
