"""A turn of Words that pushes a block out of a sentence, and its undo, among things that do nothing."""

import tracemalloc

from tilewright.session.session import Session
from tilewright_tools.benchmarks.probe import Figures, cpu_ms

TURNS = 1000

_CORNER = ("L=Y.R...", "....=...", "...lP...", "........")
_LEGEND = {"L": "word:lele", "=": "word:is", "Y": "word:you", "R": "word:rock", "P": "word:push"}


def ours(side: int, idle: int) -> Figures:
    rows = [*_CORNER, *("." * side for _ in range(side - len(_CORNER) - idle // side)), *["g" * side] * (idle // side)]
    session = Session("words", {"game": "words", "legend": {**_LEGEND, "l": "lele", "g": "grass"}, "map": rows})
    steps = session.parse("right undo " * TURNS)
    microseconds = 1000 * cpu_ms(lambda: session.play_steps(steps)) / TURNS
    tracemalloc.start()
    session.play("down up " * (TURNS // 2))
    return {"us": microseconds, "bytes": tracemalloc.get_traced_memory()[0] / TURNS}
