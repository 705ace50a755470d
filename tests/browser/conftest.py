import pytest
from playwright.sync_api import expect, sync_playwright

from deckhand.server.services import Services
from tests.browser.chromium import launch
from tests.browser.looking import DESKTOP, PATIENCE_MS
from tests.support import serving

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def site(database):
    with serving(Services(database)) as address:
        yield address


@pytest.fixture
def visit(browser):
    """Opens a browser of its own on an address. Any console error fails the test, but for `expected` ones."""
    contexts, errors = [], []

    def open_page(address, device=DESKTOP, expected=(), **options):
        def note(text):
            if not any(part in text for part in expected):
                errors.append(text)

        context = browser.new_context(base_url=address, **{"reduced_motion": "reduce", **device, **options})
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", lambda message: message.type == "error" and note(message.text))
        context.on("weberror", lambda error: note(str(error.error)))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
