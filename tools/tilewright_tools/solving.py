"""`tilewright solve`: the solver, against the clock."""

import gc
import time

from tilewright.session.session import Session
from tilewright.solver.search import Result, Solver
from tilewright_tools.progress import Progress


def solve_within(session: Session, seconds: float) -> tuple[Result, int]:
    """The result, and how many states were seen."""
    start, solver = time.monotonic(), Solver(session)
    search = solver.search()
    gc.disable()  # states form no cycles, and the collector would walk them all again and again
    try:
        with Progress() as progress:
            while True:
                next(search)
                if (spent := time.monotonic() - start) >= seconds:
                    return Result("timeout", []), solver.states
                progress.show(lambda: f"{solver.states:,} states in {spent:.0f} s")
    except StopIteration as end:
        return end.value, solver.states
    finally:
        search.close()
        gc.enable()
