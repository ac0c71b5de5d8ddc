"""Hints: the solver, run in slices between frames."""

import time
from collections.abc import Callable, Generator

from tilewright.core.script import inputs
from tilewright.errors import TilewrightError
from tilewright.session.session import Session
from tilewright.solver.search import Result, Solver

SLICE_SECONDS = 0.008
MOST_STATES = 60_000
THINKING = "?"


class Hints:
    """It remembers every way to a win that it has seen, so that hints taken one after another follow one plan."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self.advice = ""
        self._tell = tell
        self._next_step: dict[str, str] = {}
        self._work: Generator[None, None, None] | None = None

    def ask(self, session: Session) -> None:
        if not self._work:
            self.advice, self._work = THINKING, self._advise(session)

    def forget(self) -> None:
        """The position has changed."""
        self.advice, self._work = "", None

    def think(self) -> None:
        deadline = time.perf_counter() + SLICE_SECONDS
        try:
            while self._work and time.perf_counter() < deadline:
                next(self._work)
        except StopIteration:
            self._work = None
        except TilewrightError as error:
            self.forget()
            self._tell(str(error))

    def _advise(self, session: Session) -> Generator[None, None, None]:
        for script in () if self._next_step else session.level.solutions:
            yield from self._learn(Session.from_setup(session.setup), script)
        if session.hash not in self._next_step:
            result = yield from _within_limit(Solver(session))
            yield from self._learn(session.fork(), result.script)
            if result.verdict == "unsolvable":
                self._tell("This position can no longer be won. Undo some moves, or restart.")
            elif result.verdict == "timeout":
                self._tell("No way to win was found from here. Try undoing some moves.")
        self.advice = self._next_step.get(session.hash, "")

    def _learn(self, session: Session, script: str) -> Generator[None, None, None]:
        steps = {}
        for given in inputs(session.parse(script)):
            if session.status == "playing":
                steps[session.hash] = str(given)
                session.step(given)
                yield None
        if session.status == "won":
            self._next_step = steps | self._next_step  # what was known stays, so that advice never goes in circles


def _within_limit(solver: Solver) -> Generator[None, None, Result]:
    search = solver.search()
    try:
        while solver.states < MOST_STATES:
            yield next(search)
    except StopIteration as end:
        result: Result = end.value
        return result
    return Result("timeout", [])
