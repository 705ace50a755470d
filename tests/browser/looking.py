"""The screens that pages must fit, and what must hold on each of them."""

from axe_playwright_python.sync_playwright import Axe

PATIENCE_MS = 30_000
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
DEVICES = {"phone": PHONE, "desktop": DESKTOP}

_axe = Axe()


def check_screen(page):
    """No axe violations, and no sideways scrolling."""
    page.wait_for_function("() => document.getAnimations().every(motion => motion.playState !== 'running')")
    violations = _axe.run(page).response["violations"]
    assert [
        (found["id"], node["html"], node["failureSummary"]) for found in violations for node in found["nodes"]
    ] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def hidden_cards(page):
    """The numbers of the cards that are scrolled away or covered, even at an edge."""
    return page.eval_on_selector_all(
        "[data-card]",
        """cards => cards.filter(card => {
            const {x, width, top, bottom} = card.getBoundingClientRect();
            const shows = y => card.contains(document.elementFromPoint(x + width / 2, y));
            return !(shows(top + 4) && shows(bottom - 4));
        }).map(card => card.dataset.card)""",
    )


def outside_screen(page, selector):
    """The elements that would have to be scrolled to."""
    return page.eval_on_selector_all(
        selector,
        """(elements, {width, height}) => elements.filter(element => {
            const box = element.getBoundingClientRect();
            return box.left < 0 || box.top < 0 || box.right > width + 1 || box.bottom > height + 1;
        }).map(element => element.outerHTML)""",
        page.viewport_size,
    )
