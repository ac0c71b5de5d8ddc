"""Games through Gymnasium, ours and the peers' alike: random actions, and a reset at each end."""

import random
from collections.abc import Sequence
from typing import Any

from tilewright.gym import GameEnv
from tilewright_tools.benchmarks.probe import Figures, cpu_ms

TETRIS_ACTIONS = ("left", "right", "soft", "cw", "ccw", "hard", "hold", "wait")
"""The peer's eight."""


def random_play(env: Any, actions: Sequence[int], steps: int) -> Figures:
    moves = random.Random(0).choices(actions, k=steps)
    env.reset(seed=0)

    def play() -> None:
        for move in moves:
            _, _, ended, cut_short, _ = env.step(move)
            if ended or cut_short:
                env.reset()

    return {"rate": 1000 * steps / cpu_ms(play)}


def tetris(steps: int) -> Figures:
    env = GameEnv("tetris")
    return random_play(env, [*map(env.actions.index, TETRIS_ACTIONS)], steps)


def words(steps: int) -> Figures:
    env = GameEnv("words")
    return random_play(env, range(len(env.actions)), steps)
