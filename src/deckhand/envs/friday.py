"""`gymnasium.make("deckhand/Friday-v0")`."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete

from deckhand.coach.compiled.structs import Array
from deckhand.envs.actions import ACTION_COUNT
from deckhand.envs.checks import RENDER_MODES, check_number, check_render_mode
from deckhand.envs.compiled.stepping import RESET
from deckhand.envs.episodes import Episodes
from deckhand.envs.observations import observation_space
from deckhand.friday import Game

Info = dict[str, Any]


class FridayEnv(gymnasium.Env[Array, SupportsIndex]):
    """`settings` are `level`, `tough_pirates`, `reward`, `immortal` and `max_steps`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(self, *, render_mode: str | None = None, **settings: Any) -> None:
        self.render_mode = check_render_mode(render_mode)
        self.observation_space, self.action_space = observation_space(), Discrete(ACTION_COUNT)
        self._episodes = Episodes(1, **settings)
        self._actions = np.zeros(1, np.int64)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        if seed is not None or not self._episodes.have_begun:
            self._episodes.seed(0, self.np_random)
        self._episodes.have_begun = True
        observation, *_, info = self._step(RESET)
        return observation, info

    def step(self, action: SupportsIndex) -> tuple[Array, float, bool, bool, Info]:
        self._episodes.check_begun()
        return self._step(check_number("an action", action, 0, ACTION_COUNT - 1))

    def action_masks(self) -> Array:
        """Which actions are open, as booleans."""
        return self._episodes.masks().ravel()

    def game(self) -> Game:
        """The episode so far as a game of the readable rules, with its `record` and its `position`."""
        return self._episodes.game(0)

    def render(self) -> Any:
        return self._episodes.describe()[0] if self.render_mode else None

    def _step(self, action: int) -> tuple[Array, float, bool, bool, Info]:
        self._actions[0] = action
        seen, masks, outcomes = self._episodes.step(self._actions)
        reward, terminated, truncated, won, score = outcomes.ravel().tolist()
        info = {"action_mask": masks[0], "won": bool(won), "score": score}
        return seen[0], float(reward), bool(terminated), bool(truncated), info
