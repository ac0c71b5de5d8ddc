"""Tetris through our Gymnasium environment, as the peer is stepped: random actions, and a reset at each loss."""

import random

from tilewright.gym import GameEnv
from tilewright_tools.benchmarks.probe import Figures, cpu_ms

ACTIONS = ("left", "right", "soft", "cw", "ccw", "hard", "hold", "wait")
"""The peer's eight."""


def ours(steps: int) -> Figures:
    env = GameEnv("tetris")
    moves = random.Random(0).choices([*map(env.actions.index, ACTIONS)], k=steps)
    env.reset(seed=0)

    def play() -> None:
        for move in moves:
            if env.step(move)[2]:
                env.reset()

    return {"rate": 1000 * steps / cpu_ms(play)}
