"""The tables, drawn in the terminal: in colour, or plain when piped or with NO_COLOR."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from deckhand import binary_hacker, friday
from deckhand.friday import names, narration, offers, scoring
from deckhand.friday.cards import CARDS, HAZARDS, STEPS, Step
from deckhand.friday.fight import Fight, Side, TableCard
from deckhand.friday.position import state_of
from deckhand.friday.state import Phase, State
from deckhand.records.phrase import Phrase, Translate

_STEP_STYLES = {Step.GREEN: "green", Step.YELLOW: "yellow", Step.RED: "red", Step.PIRATES: "magenta"}


class Screen:
    def __init__(self, translate: Translate) -> None:
        self._translate = translate
        # Names come from users, so nothing is ever read as markup.
        self.console = Console(
            markup=False,
            highlight=False,
            emoji=False,
            color_system=None if os.environ.get("NO_COLOR") else "auto",
        )

    def text(self, words: Phrase | str | None, style: str = "") -> Text:
        return Text(words.render(self._translate) if isinstance(words, Phrase) else words or "", style)

    def say(self, words: Phrase | str | None, style: str = "") -> None:
        if words:
            self.console.print(self.text(words, style))

    def show_replay(self, game: friday.Game | binary_hacker.Game) -> None:
        if isinstance(game, friday.Game):
            self.show_friday(state_of(game.position))
            if game.position.chance_due:
                self.say(
                    Phrase(
                        "A chance line is due: {verb}", verb="card" if game.position.opponent else "hazards"
                    )
                )
        else:
            self._show_binary_hacker(game)
        if game.legal_moves:
            self.say(Phrase("Possible moves: {moves}", moves=", ".join(map(str, game.legal_moves))))

    def show_friday(self, state: State) -> None:
        style = _STEP_STYLES[state.step]
        heading = [
            self.text(Phrase("Level {level}", level=state.setup.level), "default"),
            self.text(names.STEP_TITLES[state.step], f"bold {style}"),
            self.text(Phrase("Life {life}/{most}", life=state.life, most=state.most_life), "bold red"),
            self.text(Phrase("Score {score}", score=names.signed(scoring.score(state).total)), "default"),
        ]
        self.console.rule(Text(" · ").join(heading), style=style, align="left")
        if state.ending:
            self.say(narration.headline(state), "bold")
            self.say(narration.CAUSES[state.ending])
            lines = [*narration.score_lines(state), (Phrase("Score"), scoring.score(state).total)]
            self.grid([self.text(label), Text(names.signed(points).rjust(4))] for label, points in lines)
            return
        self._show_surroundings(state)
        if state.fight:
            self._show_fight(state, state.fight)
        self.grid(self._hazard_row(name, state.step) for name in state.offered)
        self.say(offers.reshuffle_notice(state), "bold yellow")

    def show_piles(self, state: State) -> None:
        piles = state.piles
        for title, cards, is_ordered in (
            (Phrase("On top, in this order"), piles.top, True),
            (Phrase("At the bottom, in this order"), piles.bottom, True),
            (Phrase("Discards"), piles.discard, False),
            (Phrase("Destroyed"), piles.destroyed, False),
            (Phrase("Set aside"), state.hazard_discard, False),
        ):
            if cards or not is_ordered:
                self.say(Phrase("{pile}: {count}", pile=title, count=len(cards)), "bold")
                counted = [(name, 1) for name in cards] if is_ordered else sorted(Counter(cards).items())
                self.grid([Text(f"{count} ×"), *self._card_cells(name)] for name, count in counted)

    def grid(self, rows: Iterable[Sequence[Text]]) -> None:
        table = Table.grid(padding=(0, 2))
        for row in rows:
            table.add_row(*row)
        if table.rows:
            self.console.print(table)

    def _show_surroundings(self, state: State) -> None:
        self.grid(
            [
                self.text(names.opponent_title(name), "magenta"),
                self.text(
                    Phrase("Beaten") if name in state.beaten_pirates else str(state.pirate_value(name)),
                    "bold",
                ),
                self.text(Phrase("Free cards: {count}", count=state.pirate_free_cards(name))),
                self.text(names.pirate_sentence(name), "dim"),
            ]
            for name in state.setup.pirates
        )
        counts = (
            (Phrase("Stack"), state.piles.stack_size),
            (Phrase("Discards"), len(state.piles.discard)),
            (Phrase("Aging"), len(state.piles.aging_stack)),
            (Phrase("Destroyed"), len(state.piles.destroyed)),
            (Phrase("Hazards"), len(state.hazard_stack)),
            (Phrase("Set aside"), len(state.hazard_discard)),
        )
        self.console.print(
            Text(" · ").join(self.text(title) + f" {count}" for title, count in counts), end="\n\n"
        )

    def _show_fight(self, state: State, fight: Fight) -> None:
        heading = [self.text(names.opponent_title(fight.opponent), "bold")]
        if state.phase is not Phase.DESTROY:
            tally = Phrase(
                "{points} points against {target}", points=names.signed(fight.points), target=fight.target
            )
            heading += [
                self.text(tally, "bold yellow" if fight.shortfall else "bold green"),
                self.text(
                    Phrase("Free cards: {count}", count=0 if fight.is_stopped else fight.free_draws_left)
                ),
            ]
        self.console.print(Text(" · ").join(heading))
        self.grid(self._table_row(fight, lying) for lying in fight.table.values())
        self.say(offers.outlook(state), "italic")
        self.grid([self.text(Phrase("In hand")), *self._card_cells(name)] for name in state.looked_at)

    def _table_row(self, fight: Fight, lying: TableCard) -> list[Text]:
        marks = (
            (Phrase("Used"), lying.used),
            (Phrase("Doubled"), lying.number in fight.doubled),
            (Phrase("Not counted"), lying.number in fight.zeroed or lying.number not in fight.counted),
        )
        notes = [Phrase("Destroyed")] if lying.face_down else [note for note, holds in marks if holds]
        name, sentence = self._card_cells(lying.name)
        return [
            Text(f"#{lying.number}", "cyan"),
            self.text(Phrase("free") if lying.side is Side.FREE else Phrase("paid"), "dim"),
            name,
            Text(", ").join(self.text(note, "italic") for note in notes) if notes else sentence,
        ]

    def _card_cells(self, name: str) -> list[Text]:
        card = CARDS[name]
        style = "red" if card.aging or card.value < 0 else "green" if card.value else ""
        sentence = names.sentence(card) if names.power_label(card) else None
        return [self.text(names.with_value(name), style), self.text(sentence, "dim")]

    def _hazard_row(self, name: str, step: Step) -> list[Text]:
        hazard = HAZARDS[name]
        terms = Phrase(
            "need {target}, {count} free", target=hazard.values[STEPS.index(step)], count=hazard.free_cards
        )
        return [self.text(names.opponent_title(name), "bold"), self.text(terms), *self._card_cells(name)]

    def _show_binary_hacker(self, game: binary_hacker.Game) -> None:
        self.console.rule(self.text(Phrase("Binary Hacker"), "bold"), align="left")
        headings = (Phrase("Player"), Phrase("Hand"), Phrase("Pairs"), Phrase("Turns to miss"))
        rows = (
            [
                player,
                " ".join(map(str, hand)),
                " ".join(map(str, game.pairs[player])),
                str(game.skips[player]),
            ]
            for player, hand in game.hands.items()
        )
        self.grid(
            [
                [self.text(title, "bold") for title in headings],
                *([Text(cell) for cell in row] for row in rows),
            ]
        )
        self.say(Phrase("{pile}: {count}", pile=Phrase("Deck"), count=game.deck_size))
        if game.revealer:
            self.say(Phrase("Revealer: {name}", name=game.revealer))
        if game.revealed:
            self.say(Phrase("The card is {card}.", card=str(game.revealed)))
        if game.victory:
            how = Phrase("a full set of bits") if game.victory == "primary" else Phrase("the most pairs")
            self.say(Phrase("Won by {names}, with {how}.", names=", ".join(game.winners), how=how), "bold")
