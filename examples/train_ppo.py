"""Train sb3-contrib's MaskablePPO on Friday, then let it play by the real rules.

Random play never wins, so a reward for winning teaches nothing. As the coach did at first, the agent
learns from an immortal Robinson: every game reaches its end, and each point of life counts.
"""

import argparse
from pathlib import Path

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import deckhand.envs  # noqa: F401 (registers the environment)

FRIDAY = "deckhand/Friday-v0"


def train(level, steps, seed):
    def make():
        return gymnasium.make(FRIDAY, level=level, reward="life", immortal=True)

    envs = VecNormalize(make_vec_env(make, n_envs=64, seed=seed), clip_obs=5, gamma=0.997)
    agent = MaskablePPO(
        "MlpPolicy",
        envs,
        n_steps=128,
        batch_size=512,
        n_epochs=2,
        gamma=0.997,
        gae_lambda=0.9,
        ent_coef=0.005,
        learning_rate=lambda left: 1e-3 * left,
        policy_kwargs={"net_arch": [128, 64], "activation_fn": torch.nn.ReLU},
        seed=seed,
        verbose=1,
    )
    return agent.learn(steps, log_interval=20)


def evaluate(agent, level, games, seed):
    """Plays all the games side by side, and gives which were won, and their scores."""
    envs = gymnasium.make_vec(FRIDAY, games, vectorization_mode="vector_entry_point", level=level)
    observations, info = envs.reset(seed=seed)
    playing, won, scores = np.ones(games, bool), np.zeros(games, bool), np.zeros(games)
    while playing.any():
        actions = np.zeros(games, int)
        scaled = agent.get_env().normalize_obs(observations[playing])
        actions[playing], _ = agent.predict(
            scaled, action_masks=info["action_mask"][playing], deterministic=True
        )
        observations, _, terminated, truncated, info = envs.step(actions)
        won[playing], scores[playing] = info["won"][playing], info["score"][playing]
        playing &= ~(terminated | truncated)
    return won, scores


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", type=int, default=1, choices=range(1, 5))
    parser.add_argument("--steps", type=int, default=2_500_000, help="how many to learn from")
    parser.add_argument("--games", type=int, default=2000, help="how many to play afterwards")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="a folder for the agent and its scaling of observations")
    flags = parser.parse_args()
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    agent = train(flags.level, flags.steps, flags.seed)
    if flags.out:
        agent.save(flags.out / "agent.zip")
        agent.get_env().save(flags.out / "scaling.pkl")
    # Training took the seeds from `seed` to `seed + 63`.
    won, scores = evaluate(agent, flags.level, flags.games, flags.seed + 1000)
    print(
        f"Won {won.sum()} of {flags.games} at level {flags.level}, with a mean score of {scores.mean():.1f}."
    )


if __name__ == "__main__":
    main()
