"""What a pupil, the projector and the teacher are each told of a class, listed in one place."""

from collections.abc import Collection, Mapping

from deckhand.binary_hacker.table import Table
from deckhand.binary_hacker.view import View
from deckhand.classroom.check import CHECK_TIME, QUESTIONS, Occasion
from deckhand.classroom.figures import Figures, check_change
from deckhand.classroom.roster import Pupil, Roster

_FEWEST_TO_HIDE_AMONG = 5


def pupil_view(roster: Roster, member: int, now: int) -> View:
    pupil = roster.pupil(member)
    tables = (number for number, sitting in enumerate(roster.sittings, 1) if member in sitting.members)
    return {
        "kind": "class",
        "stage": roster.stage,
        "paused": roster.paused,
        "name": pupil.name,
        "tableNumber": next(tables, None),
        "check": roster.check and _own_check(roster, pupil, roster.check, now),
    }


def projector_view(roster: Roster, tables: Mapping[str, Table], now: int) -> View:
    """The whole room reads this. It has no register number, and no figure that could be one pupil's."""
    change = check_change(roster.pupils) if roster.stage == "closed" else None
    return {
        "stage": roster.stage,
        "locked": roster.locked,
        "paused": roster.paused,
        "names": [pupil.name for pupil in roster.present],
        "tables": [
            {"names": [roster.pupil(member).name for member in sitting.members]}
            | _progress(tables[sitting.table or ""])
            for sitting in roster.sittings
        ],
        "check": roster.check and _class_check(roster, roster.check, now),
        "questions": len(QUESTIONS["before"]),
        "change": change if change and change["compared"] >= _FEWEST_TO_HIDE_AMONG else None,
    }


def teacher_view(roster: Roster, figures: Figures, online: Collection[object]) -> View:
    """What the teacher's desk shows besides the projector's view."""
    tables = {
        member: number for number, sitting in enumerate(roster.sittings, 1) for member in sitting.members
    }
    return {
        "figures": figures,
        "pupils": {
            pupil.id: {
                "table": tables.get(pupil.id),
                "isOnline": pupil.id in online and pupil.lesson == roster.lesson,
                "canChangeDevice": roster.stage != "closed"
                and pupil.lesson == roster.lesson
                and bool(pupil.profile)
                and pupil.number is not None,
                "unhurried": pupil.unhurried,
            }
            for pupil in roster.pupils
        },
    }


def _progress(table: Table) -> View:
    pairs = table.games[-1].pairs.values() if table.games else ()
    return {
        "game": len(table.games),
        "games": table.options.game_count,
        "bits": [1 << exponent for exponent in reversed(range(9 if table.options.expanded else 4))],
        "pairs": sorted({value for own in pairs for value in own}),
    }


def _check_time(roster: Roster, now: int) -> View:
    return {"deadline": roster.check_ends_at, "span": CHECK_TIME, "isOver": now > roster.check_ends_at}


def _class_check(roster: Roster, occasion: Occasion, now: int) -> View:
    sheets = [pupil.sheet(occasion, roster.lesson) for pupil in roster.present]
    finished = sum(len(sheet.answers) == len(QUESTIONS[occasion]) for sheet in sheets)
    return _check_time(roster, now) | {"finished": finished}


def _own_check(roster: Roster, pupil: Pupil, occasion: Occasion, now: int) -> View:
    questions, sheet = QUESTIONS[occasion], pupil.sheet(occasion, roster.lesson)
    number = len(sheet.answers)
    view = _check_time(roster, now) | {
        "number": number,
        "count": len(questions),
        "question": None,
        "review": None,
    }
    if number < len(questions) and not view["isOver"]:
        question = questions[number]
        choices = question.choices(roster.seed, f"{occasion}/{pupil.id}/{number}")
        view["question"] = {"topic": question.topic, "subject": question.subject, "choices": choices}
    elif occasion == "after":
        # Answers shown before the game would be measured as what the game taught.
        view["review"] = [
            {"topic": question.topic, "subject": question.subject, "right": question.right, "answer": answer}
            for question, answer in sheet.marked
        ]
    return view
