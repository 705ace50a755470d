"""Reviews under way. Each request moves one on a little, so a review that nobody waits for costs nothing."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from cachetools import LRUCache

from deckhand.friday.dealer import Dealer, FollowingDealer, NumberedDealer
from deckhand.records.phrase import Phrase
from deckhand.saved.friday import FridayGames, Mode, SavedGame
from deckhand.server import limits
from deckhand.store.errors import LimitError
from deckhand.teaching.review import Judged, Review, Turn, coach_plays, conclude, judge_turn, turns
from deckhand.teaching.thinker import OCCUPIED, NotYetError, Thinker

_Key = tuple[str, str]

_REVIEWS_KEPT = 64
_SECONDS_A_REQUEST = 0.3
_SECONDS_UNTIL_ABANDONED = 10


@dataclass
class _Job:
    asked_at: float
    turns: list[Turn] | None = None
    judged: list[list[Judged]] = field(default_factory=list)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Reviews:
    def __init__(self, thinker: Thinker, games: FridayGames, seconds: Callable[[], float]) -> None:
        self._thinker, self._games, self._seconds = thinker, games, seconds
        self._under_way: dict[tuple[str, _Key], _Job] = {}
        self._done: LRUCache[_Key, Review] = LRUCache(_REVIEWS_KEPT)

    def finished(self, game: SavedGame) -> Review | None:
        return self._done.get(_key(game)) if game.history.review else None

    async def advance(self, profile: str, game: SavedGame) -> float:
        """Work for a moment, and give the share that is done."""
        if len(game.history.lines) > limits.REVIEWED_MOVES:
            raise LimitError(Phrase("A review can take at most {most} moves.", most=limits.REVIEWED_MOVES))
        key = _key(game)
        job = self._job(profile, key)
        async with job.lock:
            try:
                if key not in self._done and (share := await self._judge_some(job, game)) < 1:
                    return share
                await self._note(profile, game, self._done[key])
            finally:
                job.asked_at = self._seconds()
        self._under_way.pop((profile, key), None)
        return 1.0

    def _job(self, profile: str, key: _Key) -> _Job:
        """Only a few at a time, so that each ends soon and hints get their turn between them."""
        now = self._seconds()
        if (profile, key) not in self._under_way:
            self._under_way = {
                owned: job
                for owned, job in self._under_way.items()
                if job.lock.locked() or now - job.asked_at < _SECONDS_UNTIL_ABANDONED
            }
            own = sum(owner == profile for owner, _ in self._under_way)
            if len(self._under_way) >= limits.REVIEWS or own >= limits.REVIEWS_EACH:
                raise NotYetError(OCCUPIED)
        return self._under_way.setdefault((profile, key), _Job(now))

    async def _judge_some(self, job: _Job, game: SavedGame) -> float:
        history, pause_at = game.history, time.monotonic() + _SECONDS_A_REQUEST
        if job.turns is None:
            job.turns = await asyncio.to_thread(list, turns(history.start, history.lines))
        while len(job.judged) < len(job.turns):
            job.judged.append(await self._thinker.run(judge_turn, job.turns[len(job.judged)]))
            if time.monotonic() > pause_at:
                return len(job.judged) / (len(job.turns) + 1)
        moves = [judged for turn in job.judged for judged in turn]
        self._done[_key(game)] = await self._thinker.run(conclude, moves, history.position)
        return 1.0

    async def _note(self, profile: str, reviewed: SavedGame, review: Review) -> None:
        """Save what the statistics need, and what the review gives away, before it is shown."""
        game = await asyncio.to_thread(self._games.load, profile, reviewed.id)
        if game.history.review or _key(game) != _key(reviewed):
            return
        coach_game = None
        if game.history.position.status == "playing":
            game = await asyncio.to_thread(self._games.note_hint, game)
        elif game.is_own_play:
            coach_game = (await self._coach_plays(profile, game)).id
        await asyncio.to_thread(self._games.note_review, game, review.accuracy, coach_game)

    async def _coach_plays(self, profile: str, game: SavedGame) -> SavedGame:
        start, follows_record = game.history.start, game.shared_deal is None
        dealer: Dealer = NumberedDealer(game.deal)
        if follows_record:
            dealer = await asyncio.to_thread(FollowingDealer, start, game.history.lines, game.deal)
        lines = await self._thinker.run(coach_plays, start, dealer)
        return await asyncio.to_thread(
            self._games.create,
            profile,
            Mode.COACH,
            start,
            lines,
            deal=game.deal,
            follows_record=follows_record,
        )


def _key(game: SavedGame) -> _Key:
    return game.id, game.history.record
