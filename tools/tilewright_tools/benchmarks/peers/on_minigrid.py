"""MiniGrid's DoorKey 8 x 8, with none of Gymnasium's checking wrappers."""

from minigrid.envs import DoorKeyEnv

from tilewright_tools.benchmarks.probe import Figures
from tilewright_tools.benchmarks.stepping import random_play


def door_key(steps: int) -> Figures:
    env = DoorKeyEnv(size=8)
    return random_play(env, range(env.action_space.n), steps)
