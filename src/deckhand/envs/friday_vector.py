"""`gymnasium.make_vec("deckhand/Friday-v0")`: many games in one compiled call."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from deckhand.coach.compiled.structs import Array
from deckhand.envs.actions import ACTION_COUNT
from deckhand.envs.checks import check_number, check_render_mode
from deckhand.envs.compiled.stepping import LOOK, RESET
from deckhand.envs.episodes import Episodes
from deckhand.envs.friday import FridayEnv, Info
from deckhand.envs.observations import observation_space
from deckhand.friday import Game

_MOST_ENVS = 2**20


class FridayVectorEnv(VectorEnv[Array, Array, Array]):
    """Gives what Gymnasium's `SyncVectorEnv` gives for as many `FridayEnv`s, and takes their settings."""

    metadata = FridayEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, *, render_mode: str | None = None, **settings: Any) -> None:
        num_envs = check_number("num_envs", num_envs, 1, _MOST_ENVS)
        self.num_envs, self.render_mode = num_envs, check_render_mode(render_mode)
        self.single_observation_space, self.single_action_space = observation_space(), Discrete(ACTION_COUNT)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._episodes = Episodes(num_envs, **settings)
        self._ended = np.zeros(num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        """`options["reset_mask"]` picks the games to reset; the default is all."""
        chosen = np.ones(self.num_envs, np.bool_)
        if options and "reset_mask" in options:
            self._episodes.check_begun()
            chosen = self._one_each(np.asarray(options["reset_mask"], np.bool_), "reset_mask")
        seeds = self._seeds(seed)
        for index in np.flatnonzero(chosen).tolist():
            if seeds[index] is not None or not self._episodes.have_begun:
                self._episodes.seed(index, seeding.np_random(seeds[index])[0])
        self._episodes.have_begun = True
        observations, *_, info = self._step(np.where(chosen, RESET, LOOK))
        return observations, info

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        """A game that ended at the last step ignores its action, and begins anew."""
        self._episodes.check_begun()
        actions = self._one_each(np.asarray(actions), "actions")
        if actions.dtype.kind not in "iu":
            raise TypeError(f"actions are whole numbers, not {actions.dtype}")
        commands = actions.astype(np.int64)
        commands[self._ended] = 0
        for extreme in (commands.min(), commands.max()):
            check_number("an action", extreme, 0, ACTION_COUNT - 1)
        commands[self._ended] = RESET
        return self._step(commands)

    def action_masks(self) -> Array:
        """Which actions are open, as a row of booleans for each game."""
        return self._episodes.masks()

    def game(self, index: int) -> Game:
        """One episode so far, as a game of the readable rules. It lasts until the step after its end."""
        return self._episodes.game(index)

    def render(self) -> Any:
        return self._episodes.describe() if self.render_mode else None

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, Sequence | np.ndarray):
            return list(self._one_each(np.array(seed, object), "a list of seeds"))
        super().reset(seed=seed)
        return [seed + index for index in range(self.num_envs)]

    def _one_each(self, values: Array, name: str) -> Array:
        if values.shape != (self.num_envs,):
            raise ValueError(f"{name} must have the shape ({self.num_envs},), not {values.shape}")
        return values

    def _step(self, commands: Array) -> tuple[Array, Array, Array, Array, Info]:
        seen, masks, (rewards, terminated, truncated, won, scores) = self._episodes.step(commands)
        self._ended = (terminated | truncated) != 0
        info = {"action_mask": masks, "won": won != 0, "score": scores}
        # Gymnasium marks which games have each key.
        info |= {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}
        return seen, rewards.astype(np.float64), terminated != 0, truncated != 0, info
