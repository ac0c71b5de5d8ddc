"""Work that must cost no more than ten times as much at ten times the size."""

import tempfile
from functools import partial
from pathlib import Path

from tilewright.session.playback import Playback
from tilewright.session.session import Session
from tilewright_tools.benchmarks.probe import Figures, cpu_ms

_COLUMNS = 10


def fall(rows: int) -> Figures:
    """One turn, in which the upper half of a board falls to its floor."""
    board = ["r" * _COLUMNS] * (rows // 2) + ["." * _COLUMNS] * (rows // 2)
    level = {"game": "words", "rules": ["rock is fall and push"], "legend": {"r": "rock"}, "map": board}
    sessions = [Session("words", level) for _ in range(5)]
    return {"ms": min(cpu_ms(partial(session.play, "wait")) for session in sessions)}


def seek(turns: int) -> Figures:
    """The first seek to the end of a replay, which also leaves the marks that later seeks start from."""
    level = {"game": "words", "rules": ["lele is you"], "legend": {"l": "lele"}, "map": ["l."]}
    session = Session("words", level)
    session.play("right left " * (turns // 2))
    with tempfile.TemporaryDirectory() as folder:
        session.record(Path(folder, "replay.json"))
        playback = Playback(Path(folder, "replay.json"))

    def to_the_end() -> None:
        while playback.seek(playback.ticks):
            pass

    return {"ms": cpu_ms(to_the_end)}
