"""Reviews under way. Each request moves one on a little, so a review that nobody waits for costs nothing."""

import asyncio
import time
from dataclasses import dataclass, field

from cachetools import LRUCache

from deckhand.friday.dealer import Dealer, FollowingDealer, NumberedDealer
from deckhand.saved.friday import FridayGames, Mode, SavedGame
from deckhand.teaching.review import Judged, Review, Turn, coach_plays, conclude, judge_turn, turns
from deckhand.teaching.thinker import Thinker

_REVIEWS_KEPT = 16
_SECONDS_A_REQUEST = 0.3


@dataclass
class _Job:
    turns: list[Turn]
    judged: list[list[Judged]] = field(default_factory=list)
    review: Review | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Reviews:
    def __init__(self, thinker: Thinker, games: FridayGames) -> None:
        self._thinker, self._games = thinker, games
        self._jobs: LRUCache[tuple[str, str], _Job] = LRUCache(_REVIEWS_KEPT)

    def finished(self, game: SavedGame) -> Review | None:
        job = self._jobs.get(_key(game))
        return job.review if job and game.history.review else None

    async def advance(self, profile: str, game: SavedGame) -> float:
        """Work for a moment, and give the share that is done."""
        history = game.history
        if _key(game) not in self._jobs:
            self._jobs[_key(game)] = _Job(await asyncio.to_thread(list, turns(history.start, history.lines)))
        job = self._jobs[_key(game)]
        async with job.lock:
            pause_at = time.monotonic() + _SECONDS_A_REQUEST
            while len(job.judged) < len(job.turns):
                job.judged.append(await self._thinker.run(judge_turn, job.turns[len(job.judged)]))
                if time.monotonic() > pause_at:
                    return len(job.judged) / (len(job.turns) + 1)
            if job.review is None:
                moves = [judged for turn in job.judged for judged in turn]
                job.review = await self._thinker.run(conclude, moves, history.position)
            await self._note(profile, game, job.review)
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


def _key(game: SavedGame) -> tuple[str, str]:
    return game.id, game.history.record
