"""Plays a move out many times, with the net alone playing on. All moves meet the same shuffles."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from deckhand.coach.advice import engine_of
from deckhand.coach.engine import Playouts
from deckhand.friday.cards import HAZARDS, Step
from deckhand.friday.moves import END, Move
from deckhand.friday.position import Position, advance, state_of
from deckhand.teaching.friday.evaluation.coaches import is_in_fight, quick_coach
from deckhand.teaching.friday.evaluation.moves import destroyed_by, is_short

BATCH = 32
"""Playouts come in numbered batches of this size, and each batch has its own shuffles."""
THIS_TURN, THREE_TURNS, TO_THE_END = 1, 3, 1000


@dataclass(frozen=True)
class Outlook:
    """What a move and its playouts lead to. The numbers are means, and the counters totals by card."""

    results: list[tuple[float, float]]
    """The chance of winning and the final life where each playout stopped. They are exact at a game's end."""
    won: float
    """The fights won."""
    died: float
    life: float
    healed: float
    reshuffles: float
    drawn: Counter[str]
    used: Counter[str]
    destroyed: Counter[str]
    gained: Counter[str]
    stack: Counter[str]
    """The cards in the stack where the playouts stopped."""


def horizon(position: Position) -> int:
    """Return how many turns it takes to see what a move is worth. At the pirates, the end is near."""
    return TO_THE_END if position.step is Step.PIRATES else THREE_TURNS


def play_out(position: Position, move: Move, turns: int, batches: range) -> Outlook:
    """Play a legal move, and then on until this many turns have ended."""
    after = advance(position, move)
    turns_left = turns if is_in_fight(after) or turns == TO_THE_END else turns - 1
    parts = [_batch(after, turns_left, number) for number in batches]
    tries = BATCH * len(parts)

    def total(field: str, by_move: str | None = None) -> Counter[str]:
        counts = Counter({by_move: tries} if by_move else {})
        return sum((getattr(part, field) for part in parts), counts)

    wins_fight = move == END and not is_short(position) and after.status != "lost"
    actor = next((card for card in position.table if move.verb == "use" and card.number == move.card), None)
    destroyed = destroyed_by(position, move)
    return Outlook(
        results=[result for part in parts for result in zip(part.wins, part.lives, strict=True)],
        won=wins_fight + sum(part.won for part in parts) / tries,
        died=sum(part.died for part in parts) / tries,
        life=sum(part.life for part in parts) / tries,
        healed=max(0, after.life - position.life) + sum(part.healed for part in parts) / tries,
        reshuffles=position.aging_left - after.aging_left + sum(part.reshuffles for part in parts) / tries,
        drawn=total("drawn"),
        used=total("used", actor.name if actor else None),
        destroyed=total("destroyed", destroyed.name if destroyed else None),
        gained=total("gained", position.opponent if wins_fight and position.opponent in HAZARDS else None),
        stack=total("stack"),
    )


@lru_cache(maxsize=64)
def _batch(position: Position, turns: int, number: int) -> Playouts:
    if position.status == "playing":
        tries = range(number * BATCH, (number + 1) * BATCH)
        return engine_of(quick_coach()).play_out(state_of(position), tries, turns=turns)
    is_won, none = position.status == "won", Counter[str]()
    life = position.life * is_won
    return Playouts(
        wins=[float(is_won)] * BATCH,
        lives=[float(life)] * BATCH,
        won=0,
        died=BATCH * (not is_won),
        life=BATCH * life,
        healed=0,
        reshuffles=0,
        drawn=none,
        used=none,
        destroyed=none,
        stack=Counter(position.stack * BATCH),
        gained=none,
    )
