"""Lets systems say why they did what they did, for `run --trace` and F3. It is no part of the state."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tilewright.core.components import GridPos

_MOST_PLACES = 3


class Trace:
    """What has been said. Things of which the same is said share a line."""

    def __init__(self) -> None:
        self._places: dict[tuple[str, str], dict[str, None]] = {}

    def note(self, subject: str, says: str, place: GridPos | None = None) -> None:
        places = self._places.setdefault((subject, says), {})
        if place:
            places[f"{place.x},{place.y}"] = None

    @property
    def lines(self) -> list[str]:
        return [f"{subject}{_at(sorted(places))}: {says}" for (subject, says), places in self._places.items()]


_current: ContextVar[Trace | None] = ContextVar("trace", default=None)

current_trace = _current.get
"""The trace that is being taken, or None. Ask before you work out what to say."""


@contextmanager
def tracing(trace: Trace | None) -> Iterator[None]:
    """With None, nothing is noted meanwhile."""
    token = _current.set(trace)
    try:
        yield
    finally:
        _current.reset(token)


def _at(places: list[str]) -> str:
    more = f" and {len(places) - _MOST_PLACES} more" if len(places) > _MOST_PLACES else ""
    return f" at {' '.join(places[:_MOST_PLACES])}{more}" if places else ""
