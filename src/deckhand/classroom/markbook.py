"""Each pupil's marks, added up as they come: a long lesson's figures cost little more than a short one's."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from deckhand.binary_hacker.marks import Mark, Verdict
from deckhand.classroom.roster import Roster

Mistake = tuple[str, int | None]
"""Its kind, and the exponent that it was about."""


@dataclass
class Tally:
    verdicts: dict[Verdict, int] = field(default_factory=lambda: defaultdict(int))
    times: list[int] = field(default_factory=list)
    """Of the right answers, in sorted runs."""

    @classmethod
    def of_all(cls, tallies: Iterable["Tally"]) -> "Tally":
        total = cls()
        for tally in tallies:
            total.times += tally.times
            for verdict, count in tally.verdicts.items():
                total.verdicts[verdict] += count
        return total


@dataclass
class Page:
    """One pupil's."""

    by_power: dict[int, Tally] = field(default_factory=lambda: defaultdict(Tally))
    mistakes: Counter[Mistake] = field(default_factory=Counter)

    def note(self, mark: Mark) -> None:
        tally = self.by_power[mark.card.exponent]
        tally.verdicts[mark.verdict] += 1
        if not mark.is_right:
            is_twin = mark.mistaken == mark.card
            self.mistakes[("twin", None) if is_twin else (mark.verdict, mark.card.exponent)] += 1
        elif mark.reaction is not None:
            insort(tally.times, mark.reaction)


class Markbook:
    def __init__(self) -> None:
        self.pages: dict[int, Page] = defaultdict(Page)
        self._marks_read: Counter[str] = Counter()

    def read(self, roster: Roster, marks_by_table: Mapping[str, Sequence[Mark]]) -> "Markbook":
        """Take in whatever is new at these tables."""
        for sitting in [*roster.past_sittings, *roster.sittings]:
            if sitting.table and sitting.table in marks_by_table:
                for mark in marks_by_table[sitting.table][self._marks_read[sitting.table] :]:
                    self.pages[sitting.seated[mark.seat]].note(mark)
                    self._marks_read[sitting.table] += 1
        return self
