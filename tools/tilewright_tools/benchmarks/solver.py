"""How many levels of a collection the solver wins."""

import time
from pathlib import Path

from tilewright.session.session import Session
from tilewright_tools.benchmarks.probe import Figures
from tilewright_tools.importers import read_collection
from tilewright_tools.progress import Progress
from tilewright_tools.solving import solve_within

SECONDS = 10


def ours(collection: str) -> Figures:
    levels, won, all_states, start = read_collection(Path(collection)), 0, 0, time.monotonic()
    with Progress() as progress:
        for number, level in enumerate(levels, 1):
            result, states = solve_within(Session("words", level), SECONDS)
            won, all_states = won + (result.verdict == "solved"), all_states + states
            progress.show(f"{won} of {number} levels won".__str__)
    return {"won": won, "levels": len(levels), "rate": all_states / (time.monotonic() - start)}
