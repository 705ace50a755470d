"""Binary Hacker for PettingZoo. Both functions take `players`, `expanded`, `any_four` and `render_mode`."""

from typing import Any

from deckhand.envs.extra import needs_agents_extra

with needs_agents_extra():
    from pettingzoo import AECEnv, ParallelEnv  # type: ignore[import-untyped]
    from pettingzoo.utils import parallel_to_aec  # type: ignore[import-untyped]

from deckhand.envs.binary_hacker import BinaryHackerEnv

__all__ = ["env", "parallel_env"]


def parallel_env(**settings: Any) -> ParallelEnv:
    """A step is a round: everybody answers the open card at once."""
    return BinaryHackerEnv(**settings)


def env(**settings: Any) -> AECEnv:
    """The agents answer in turn, and none sees an answer before all are in."""
    return parallel_to_aec(BinaryHackerEnv(**settings))
