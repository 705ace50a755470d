"""The episodes behind Friday's environments. The single one is a row of one."""

import numpy as np
from gymnasium.error import ResetNeeded

from deckhand.coach.compiled.moves import MoveList
from deckhand.coach.compiled.structs import Array, allocate_many
from deckhand.envs.actions import ACTION_COUNT
from deckhand.envs.checks import check_number
from deckhand.envs.compiled.episode import LINES_AT_START, LINES_PER_STEP, REWARDS, Episode
from deckhand.envs.compiled.stepping import LOOK, OUTCOMES, step_all
from deckhand.envs.observations import OBSERVATION_SIZE
from deckhand.envs.referee import Referee
from deckhand.envs.rendering import describe
from deckhand.friday import Game
from deckhand.friday.setup import check_level

_MOST_STEPS = 50_000
"""The record of a longer episode could be too large to read."""


class Episodes:
    def __init__(
        self,
        count: int,
        *,
        level: int = 1,
        tough_pirates: bool = False,
        reward: str = "win",
        immortal: bool = False,
        max_steps: int = 2000,
    ) -> None:
        if reward not in REWARDS:
            raise ValueError(f'the reward is "win", "score" or "life", not {reward!r}')
        if immortal and reward == "win":
            raise ValueError('an immortal Robinson cannot win: choose the reward "life" or "score"')
        max_steps = check_number("max_steps", max_steps, 1, _MOST_STEPS)
        self.structs = structs = allocate_many(Episode, count)
        structs["level"], structs["tough_pirates"] = check_level(level), tough_pirates
        structs["reward"], structs["immortal"] = REWARDS.index(reward), immortal
        structs["max_steps"] = max_steps
        self._lists = allocate_many(MoveList, 1)
        self._logs = np.zeros((count, LINES_AT_START + LINES_PER_STEP * max_steps), np.int32)
        self._referees: dict[int, Referee] = {}
        self.have_begun = False

    def seed(self, index: int, generator: np.random.Generator) -> None:
        self.structs["seed"][index], self.structs["number"][index] = generator.integers(2**63), 0
        self._referees.pop(index, None)

    def check_begun(self) -> None:
        if not self.have_begun:
            raise ResetNeeded("call reset() first")

    def step(self, actions: Array) -> tuple[Array, Array, Array]:
        """The observations, masks and outcomes, in new arrays that the caller may keep."""
        count = len(actions)
        seen = np.empty((count, OBSERVATION_SIZE), np.float32)
        masks = np.empty((count, ACTION_COUNT), np.int8)
        outcomes = np.empty((OUTCOMES, count), np.int64)
        step_all(self.structs, self._lists, self._logs, actions, seen, masks, outcomes)
        return seen, masks, outcomes

    def look(self) -> tuple[Array, Array, Array]:
        self.check_begun()
        return self.step(np.full(len(self.structs), LOOK, np.int64))

    def masks(self) -> Array:
        return self.look()[1].view(np.bool_)

    def describe(self) -> tuple[str, ...]:
        seen, masks, _ = self.look()
        return tuple(map(describe, seen, masks))

    def game(self, index: int) -> Game:
        self.check_begun()
        index = range(len(self.structs))[index]
        episode = self.structs[index]
        log = self._logs[index, : episode.lines]
        referee = self._referees.get(index)
        if referee is None or referee.episode_number != episode.number:
            referee = self._referees[index] = Referee(episode, log)
        return referee.follow(log)
