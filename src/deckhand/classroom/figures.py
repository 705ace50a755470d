"""What the teacher learns: accuracy and speed, the commonest mistakes, and the change between the checks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean, median
from typing import Any

from deckhand.classroom.check import QUESTIONS, Occasion, Sheet
from deckhand.classroom.markbook import Markbook, Mistake, Page, Tally
from deckhand.classroom.roster import Pupil, Roster

Figures = dict[str, Any]

_MISTAKES_LISTED = 5


def class_figures(roster: Roster, book: Markbook) -> Figures:
    """Over all lessons. A pupil who was removed counts nowhere."""
    pages = [book.pages[pupil.id] for pupil in roster.pupils]
    is_expanded = roster.settings.expanded or any(
        exponent > 3 for page in pages for exponent in page.by_power
    )
    exponents = range(9 if is_expanded else 4)
    compared = _compared(roster.pupils)
    by_number = sorted(roster.pupils, key=lambda pupil: (pupil.number is None, pupil.number))
    return {
        "pupils": [
            {"id": pupil.id, "name": pupil.name, "number": pupil.number}
            | _play([book.pages[pupil.id]], exponents)
            | _scores(pupil)
            for pupil in by_number
        ],
        "class": _play(pages, exponents) | check_change(roster.pupils),
        "topics": _topics(compared),
        "mistakes": _mistakes(pages),
        "slips": _slips(compared),
    }


def check_change(pupils: Sequence[Pupil]) -> Figures:
    """The mean scores. Once some pupils have taken both checks, only they are compared."""
    compared = _compared(pupils)
    before, after = (_sheets(compared, occasion) for occasion in QUESTIONS)
    means = [fmean(sheet.score for sheet in sheets) if sheets else None for sheets in (before, after)]
    both = [pupil for pupil in compared if _took_both(pupil)]
    return {
        "before": _rounded(means[0]),
        "after": _rounded(means[1]),
        "change": _rounded(fmean(_scores(pupil)["change"] for pupil in both)) if both else None,
        "compared": len(both),
    }


def _play(pages: Sequence[Page], exponents: range) -> Figures:
    powers = [
        Tally.of_all(page.by_power[exponent] for page in pages if exponent in page.by_power)
        for exponent in exponents
    ]
    return _tally(Tally.of_all(powers)) | {"powers": [_tally(tally) for tally in powers]}


def _tally(tally: Tally) -> Figures:
    verdicts = tally.verdicts
    answers, right = sum(verdicts.values()), verdicts["claimed"] + verdicts["passed"]
    return {
        "answers": answers,
        "right": right,
        "claimed": verdicts["claimed"],
        "falseTouches": verdicts["false-touch"],
        "letGo": verdicts["let-go"],
        "accuracy": round(100 * right / answers) if answers else None,
        "seconds": round(median(tally.times) / 1000, 2) if tally.times else None,
    }


def _mistakes(pages: Iterable[Page]) -> list[Figures]:
    counts: Counter[Mistake] = Counter()
    for page in pages:
        counts.update(page.mistakes)
    return [
        {"kind": kind, "exponent": exponent, "count": count}
        for (kind, exponent), count in counts.most_common(_MISTAKES_LISTED)
    ]


def _sheet(pupil: Pupil, occasion: Occasion) -> Sheet | None:
    """Over several lessons, the first check before is compared with the last one after."""
    sheets = [sheet for sheet in pupil.sheets if sheet.occasion == occasion]
    return sheets[0 if occasion == "before" else -1] if sheets else None


def _sheets(pupils: Iterable[Pupil], occasion: Occasion) -> list[Sheet]:
    return [sheet for pupil in pupils if (sheet := _sheet(pupil, occasion))]


def _took_both(pupil: Pupil) -> bool:
    return len({sheet.occasion for sheet in pupil.sheets}) == len(QUESTIONS)


def _compared(pupils: Sequence[Pupil]) -> Sequence[Pupil]:
    return [pupil for pupil in pupils if _took_both(pupil)] or pupils


def _scores(pupil: Pupil) -> Figures:
    before, after = _sheet(pupil, "before"), _sheet(pupil, "after")
    return {
        "before": before and before.score,
        "after": after and after.score,
        "change": after.score - before.score if before and after else None,
    }


def _topics(compared: Sequence[Pupil]) -> list[Figures]:
    def per_cent(occasion: Occasion) -> dict[str, int | None]:
        sheets = _sheets(compared, occasion)
        asked = Counter(question.topic for question in QUESTIONS[occasion])
        marked = (pair for sheet in sheets for pair in sheet.marked)
        right = Counter(question.topic for question, answer in marked if answer == question.right)
        return {
            topic: round(100 * right[topic] / (len(sheets) * asked[topic])) if sheets else None
            for topic in asked
        }

    before, after = map(per_cent, QUESTIONS)
    return [{"topic": topic, "before": before[topic], "after": after[topic]} for topic in before]


def _slips(compared: Sequence[Pupil]) -> list[Figures]:
    """How many pupils made each typical mistake, in each check."""
    before, after = (
        Counter(
            slip
            for sheet in _sheets(compared, occasion)
            for slip in {question.wrong.get(answer, "other") for question, answer in sheet.marked} - {"other"}
        )
        for occasion in QUESTIONS
    )
    slips = sorted(before | after, key=lambda slip: (-after[slip], -before[slip], slip))
    return [{"slip": slip, "before": before[slip], "after": after[slip]} for slip in slips]


def _rounded(number: float | None) -> float | None:
    return None if number is None else round(number, 1)
