"""tetris-gymnasium's environment, with none of Gymnasium's checking wrappers."""

import random

from tetris_gymnasium.envs.tetris import Tetris

from tilewright_tools.benchmarks.probe import Figures, cpu_ms


def tetris(steps: int) -> Figures:
    moves, env = random.Random(0).choices(range(8), k=steps), Tetris()
    env.reset(seed=0)

    def play() -> None:
        for move in moves:
            if env.step(move)[2]:
                env.reset()

    return {"rate": 1000 * steps / cpu_ms(play)}
