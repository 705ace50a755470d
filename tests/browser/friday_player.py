"""Makes a record's moves at the real table, by clicking or by keys alone."""

from playwright.sync_api import expect

from deckhand import friday
from deckhand.friday.offers import offers
from deckhand.friday.position import state_of


class Player:
    def __init__(self, page, *, by_keys=False, is_asked=True):
        self.page, self.by_keys, self.is_asked = page, by_keys, is_asked

    def follow(self, game, after_move=lambda position: None):
        position, is_news = game.start, False
        for line in game.lines:
            if isinstance(line, friday.Move) and position.legal_moves != [friday.Move("done")]:
                if is_news:
                    after_move(position)
                self.make(line, position)
                is_news = True
            position = position.after(line)
        after_move(position)

    def make(self, move, position):
        version = int(self.page.get_attribute("#table", "data-version"))
        if move.verb == "order":
            self._arrange(list(position.looked_at), move.names)
        if move.verb == "fight":
            self.press(f'[data-move="{move}"] >> nth=0')
        elif move.card or move.target:
            cards = [number for number in (move.card, move.copied, move.target) if number]
            for number in cards * (2 if move.verb == "use" and len(cards) == 1 else 1):
                self.press(f'[data-card="{number}"]')
        else:
            self.press(f'[data-move="{move}"]')
        if self.is_asked and any(
            offer.move == move and offer.warning for offer in offers(state_of(position))
        ):
            self.press('dialog [data-close="yes"]')
        self.page.wait_for_function("version => table.dataset.version > version", arg=version)

    def press(self, selector):
        control = self.page.locator(selector)
        if self.by_keys:
            key = control.get_attribute("aria-keyshortcuts")
            self.page.keyboard.press(key if "+" in key else key.lower())
        else:
            control.click()

    def _arrange(self, seen, wanted):
        places = []
        for name in wanted:
            places.append(seen.index(name))
            seen[places[-1]] = None
        for place in reversed(places):
            self.press(f'[data-sorted="{place}"] .card')
        for place in (place for place, name in enumerate(seen) if name):
            self.press(f'[data-sorted="{place}"] .drop')


def open_record(page, text):
    address = page.request.post("/_api/friday/imports", data=text).json()["address"].removesuffix("/replay")
    page.goto(address)
    expect(page.locator(".dock")).to_be_visible()
    return address
