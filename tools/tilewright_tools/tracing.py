"""`run --trace`: what the systems say of each tick."""

from collections.abc import Callable, Iterable

from tilewright.core.errors import printable
from tilewright.core.script import Step, inputs
from tilewright.core.trace import Trace, tracing
from tilewright.session.session import Session


def play_traced(session: Session, steps: Iterable[Step], until: int | None, tell: Callable[[str], None]) -> None:
    """In real time, a line is left out while it stays as it was in the tick before."""
    trace = Trace()
    with tracing(trace):
        session.setup.build()
    _show("start", trace.lines, tell)
    for given in inputs(steps):
        if until is not None and session.tick >= until:
            return
        said, trace = set[str]() if session.game.clock.turn_based else {*trace.lines}, Trace()
        with tracing(trace):
            session.step(given)
        _show(f"tick {session.tick}, {given}", [line for line in trace.lines if line not in said], tell)


def _show(heading: str, lines: list[str], tell: Callable[[str], None]) -> None:
    if lines:
        tell("\n".join([heading, *(f"  {printable(line)}" for line in lines)]))
