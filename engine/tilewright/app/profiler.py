"""The F3 overlay: what a frame costs, how many things there are, and the time in each system."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from tilewright.core.schedule import System, each_wrapped
from tilewright.core.world import World
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.session.session import Session

_EVERY = 0.5
"""Seconds over which each figure is averaged."""
_ROW, _WIDTH, _MOST_ROWS = 19, 290, 32


class ProfilerOverlay:
    def __init__(self) -> None:
        self.shown = False
        self._session: Session | None = None
        self._rows: list[tuple[str, str]] = []
        self._systems: dict[str, float] = {}
        self._names: list[str] = []
        self._spent: Counter[str] = Counter()
        self._frames, self._seconds, self._tick = 0, 0.0, 0

    @contextmanager
    def timing(self, part: str) -> Iterator[None]:
        start = time.perf_counter_ns()
        yield
        self._spent[part] += time.perf_counter_ns() - start

    def update(self, seconds: float, session: Session | None) -> None:
        """Systems are timed only while it is shown."""
        session = session if self.shown else None
        if session is not self._session:
            if self._session:
                self._session.systems = self._session.game.systems
            self._names = []
            if session:
                session.systems = each_wrapped(session.game.systems, self._timed)
            self._session, self._systems, self._tick = session, {}, session.tick if session else 0
        self._frames, self._seconds = self._frames + 1, self._seconds + seconds
        if self._seconds >= _EVERY or (self.shown and not self._rows):
            self._rows = list(self._figures()) if self.shown else []
            self._frames, self._seconds, self._spent = 0, 0.0, Counter()

    def draw(self, canvas: Canvas) -> None:
        if self.shown:
            palette, rows = Palette(), self._rows[:_MOST_ROWS]
            box = Rect(10, 10, _WIDTH, 16 + _ROW * len(rows))
            canvas.rect(box, palette.background.faded(0.9), radius=10)
            for index, (label, figure) in enumerate(rows):
                y, ink = box.y + 8 + (index + 0.5) * _ROW, palette.quiet if figure else palette.accent
                canvas.text(label, box.x + 12, y, 13, ink, align=0, width=box.w - 90 if figure else box.w)
                canvas.text(figure, box.right - 12, y, 13, palette.text, align=1)

    def _figures(self) -> Iterator[tuple[str, str]]:
        yield tr("Frame time, ms"), f"{1000 * self._seconds / self._frames:.1f}"
        for part in ("update", "draw"):
            yield (
                tr("of which update") if part == "update" else tr("of which drawing"),
                f"{self._spent[part] / self._frames / 1e6:.2f}",
            )
        session = self._session
        if session:
            yield tr("Entities"), f"{session.world.population:,}"
            ticks, self._tick = session.tick - self._tick, session.tick
            if ticks or not self._systems:  # between turns, the last ones' figures stay
                self._systems = {name: self._spent[f"system {name}"] / max(1, ticks) / 1e6 for name in self._names}
            yield tr("Systems, ms a tick"), ""
            yield from ((name, f"{ms:.3f}") for name, ms in self._systems.items())

    def _timed(self, system: System) -> System:
        self._names.append(_name(system))
        part = f"system {_name(system)}"

        def timed(world: World) -> None:
            with self.timing(part):
                system(world)

        return timed


def _name(system: System) -> str:
    return str(getattr(system, "__name__", type(system).__name__))
