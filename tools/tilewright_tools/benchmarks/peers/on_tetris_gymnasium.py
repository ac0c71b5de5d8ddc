"""tetris-gymnasium's environment, with none of Gymnasium's checking wrappers."""

from tetris_gymnasium.envs.tetris import Tetris

from tilewright_tools.benchmarks.probe import Figures
from tilewright_tools.benchmarks.stepping import random_play


def tetris(steps: int) -> Figures:
    return random_play(Tetris(), range(8), steps)
