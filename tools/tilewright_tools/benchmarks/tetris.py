"""Tetris with no window: a random action each step, the board read into an array, and a new game after each loss."""

import random

from tilewright.core.planes import Planes
from tilewright.core.script import WAIT, Input
from tilewright.core.session import Session
from tilewright_tools.benchmarks.probe import Figures, cpu_ms

ACTIONS = ("left", "right", "soft", "cw", "ccw", "hard", "hold")
"""With waiting, these are the peer's eight."""


def ours(steps: int) -> Figures:
    moves = random.Random(0).choices([*map(Input.press, ACTIONS), WAIT], k=steps)
    first = Session("tetris")
    planes = Planes(first)

    def play() -> None:
        session = first
        for step, move in enumerate(moves):
            session.step(move)
            planes.read(session.world)
            if session.status != "playing":
                session = Session.from_setup(first.setup.with_seed(step))

    return {"rate": 1000 * steps / cpu_ms(play)}
