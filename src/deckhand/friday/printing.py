"""Writes a state as a table for programmers, in the names that records use. `str(position)` gives it."""

import textwrap
from collections import Counter
from collections.abc import Iterable

from deckhand.friday.cards import UNSEEN
from deckhand.friday.fight import Fight, TableCard
from deckhand.friday.state import Ending, Phase, State

_LABEL_WIDTH = 16
_WIDTH = 100
_DUE = {
    Phase.HAZARDS: "chance: hazards",
    Phase.CARD: "chance: card",
    Phase.CHOOSE: "fight",
    Phase.FIGHT: "draw, use or end",
    Phase.AGAIN: "again or done",
    Phase.SORT: "again or order",
    Phase.DESTROY: "destroy or done",
}


def as_table(state: State) -> str:
    """Return a row for each fact and pile, without the empty ones."""
    setup, piles, fight = state.setup, state.piles, state.fight
    rows = {
        "level": ", ".join([str(setup.rules.level), *setup.rules.house]).replace("-", " "),
        "step": state.step,
        "life": f"{state.life} of {state.most_life}",
        "pirates": ", ".join(name + " (beaten)" * (name in state.beaten_pirates) for name in setup.pirates),
        "hazard stack": counted(state.hazard_stack),
        "hazard discard": counted(state.hazard_discard),
        "known top": ", ".join(piles.top),
        "stack": counted(piles.middle + [UNSEEN] * len(piles.unseen)),
        "known bottom": ", ".join(piles.bottom),
        "discard": counted(piles.discard),
        "destroyed": counted(piles.destroyed),
        "aging left": str(len(piles.aging_stack)),
        "offered": ", ".join(sorted(state.offered)),
        **(_fight_rows(state, fight) if fight else {}),
        "looked at": ", ".join(state.looked_at),
        "next": _DUE.get(state.phase, ""),
        "result": _result(state.ending) if state.ending else "",
    }
    return "\n".join(_row(label, text) for label, text in rows.items() if text)


def _fight_rows(state: State, fight: Fight) -> dict[str, str]:
    if state.phase is Phase.DESTROY:
        standing = f"lost, {state.budget} to spend on destroying"
    else:
        standing = f"points {fight.points} of {fight.target}, free draws left {fight.free_draws_left}"
    cards = {f"card {number}": with_marks(lying) for number, lying in fight.table.items()}
    return {"opponent": f"{fight.opponent}: {standing}", **cards}


def with_marks(lying: TableCard) -> str:
    """Return a card's name with what has happened to it, as in `food0 (free, used)`."""
    marks = {
        lying.side: True,
        "used": lying.used,
        f"doubles {lying.doubles}": lying.doubles is not None,
        "lowers the step": lying.lowers_step,
        "face down": lying.face_down,
    }
    return f"{lying.name} ({', '.join(mark for mark, holds in marks.items() if holds)})"


def _result(ending: Ending) -> str:
    return "won" if ending is Ending.ESCAPED else f"lost ({ending})"


def counted(names: Iterable[str]) -> str:
    """Return the cards of a pile by name, as in `food0, weak*3`."""
    return ", ".join(name + f"*{count}" * (count > 1) for name, count in sorted(Counter(names).items()))


def _row(label: str, text: str) -> str:
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=label.ljust(_LABEL_WIDTH),
        subsequent_indent=" " * _LABEL_WIDTH,
        break_on_hyphens=False,
    )
