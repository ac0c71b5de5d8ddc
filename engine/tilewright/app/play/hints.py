"""Hints: the level's own, and then the solver, run in slices between frames."""

import time
from collections.abc import Callable, Generator

from tilewright.core.errors import TilewrightError
from tilewright.core.script import inputs
from tilewright.graphics.languages.translation import tr, word_label
from tilewright.levels.model import Level
from tilewright.search.lesson import within
from tilewright.search.search import Solver
from tilewright.session.session import Session

SLICE_SECONDS = 0.008
MOST_STATES = 60_000
THINKING = "?"


def hints_of(level: Level) -> list[str]:
    """In the player's language. A level with none of its own names the words that it needs."""
    needed = (" ".join(map(word_label, need.split())) for need in level.needs)
    return [*map(tr, level.hints)] or [tr("It turns on {word}.", word=words) for words in needed]


class Hints:
    """Remembers every way to a win that it has seen, so that hints taken one after another follow one plan."""

    def __init__(self, tell: Callable[[str], None], show: Callable[[], None]) -> None:
        self.advice, self.told = "", 0
        self._tell, self._show = tell, show
        self._next_step: dict[str, str] = {}
        self._work: Generator[None, None, None] | None = None

    def ask(self, session: Session) -> None:
        """The level's own hints come first, one at a time."""
        if self.told < len(hints_of(session.level)):
            self.told += 1
            self._show()
        elif not self._work:
            self.advice, self._work = THINKING, self._advise(session)

    def ask_the_author(self, session: Session) -> None:
        """The next of the level's own hints. After the last, this shows them all again."""
        self.told = min(self.told, len(hints_of(session.level)) - 1)
        self.ask(session)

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
            result = yield from within(Solver(session), MOST_STATES)
            yield from self._learn(session.fork(), result.script)
            if result.verdict == "unsolvable":
                self._tell(tr("This position can no longer be won. Undo some moves, or restart."))
            elif result.verdict == "timeout":
                self._tell(tr("No way to win was found from here. Try undoing some moves."))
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
