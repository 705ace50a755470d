"""A review in short steps, for the coach's own process.

The work in between stays here. Sending positions to and fro would hold up the server's live tables.
"""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from cachetools import LRUCache

from deckhand.friday.dealer import FollowingDealer, NumberedDealer
from deckhand.friday.game import Game, read_record
from deckhand.friday.moves import Line
from deckhand.teaching.review import Judged, Review, Turn, coach_plays, conclude, judge_turn, turns

_JOBS_KEPT = 16


@dataclass
class _Job:
    game: Game
    turns: Iterator[Turn]
    judged: list[Judged] = field(default_factory=list)


_jobs: LRUCache[str, _Job] = LRUCache(_JOBS_KEPT)


def review_for(record: str, seconds: float) -> Review | float:
    """The review once it is finished, and until then the share that is done."""
    if record not in _jobs:
        game = read_record(record)
        _jobs[record] = _Job(game, turns(game.start, game.lines))
    job, pause_at = _jobs[record], time.monotonic() + seconds
    for turn in job.turns:
        job.judged += judge_turn(turn)
        if time.monotonic() >= pause_at:
            return (turn.first_index + len(turn.lines)) / (len(job.game.lines) + 1)
    del _jobs[record]
    return conclude(job.judged, job.game.position)


def coach_plays_again(record: str, deal: int, *, follows_record: bool) -> list[Line]:
    game = read_record(record)
    dealer = FollowingDealer(game.start, game.lines, deal) if follows_record else NumberedDealer(deal)
    return coach_plays(game.start, dealer)
