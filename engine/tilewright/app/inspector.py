"""Under F3: the components of the things under the pointer, the latest events, and a way to pause and step."""

from collections.abc import Iterator

import msgspec

from tilewright.app.trace_view import TraceView
from tilewright.core.world import World
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.look import Cells
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.displays import KeyHints, Text
from tilewright.graphics.ui.interface import Interface
from tilewright.graphics.ui.layout import Column, Panel
from tilewright.graphics.ui.widget import Widget
from tilewright.session.report import as_call, dumped
from tilewright.session.session import Session

PAUSE_KEY, STEP_KEY = "f7", "f8"

_WIDTH, _TEXT, _MOST_THINGS, _MOST_EVENTS, _LONGEST_LINE = 320, 12, 3, 10, 140
_PALETTE = Palette()


class Inspector:
    def __init__(self) -> None:
        self.is_paused = False
        self._steps_due = 0
        self._events: list[str] = []
        self._events_tick = 0
        self.trace = TraceView()

    def key_down(self, key: str) -> None:
        if key == STEP_KEY and self.is_paused:
            self._steps_due += 1
        else:
            self.is_paused, self._steps_due = not self.is_paused, 0

    def take_step(self) -> bool:
        """Whether the player has asked for one more tick, or one more stage of a turn."""
        is_due = self._steps_due > 0
        self._steps_due -= is_due
        return is_due

    def note(self, session: Session) -> None:
        """After a tick or a stage. In real time most ticks have no event, so the last that had any stays on show."""
        events = session.world.events
        if events or session.game.clock.turn_based:
            self._events = [as_call(type(one).__name__, msgspec.structs.asdict(one)) for one in events[:_MOST_EVENTS]]
            if len(events) > _MOST_EVENTS:
                self._events.append(tr("and {count} more", count=len(events) - _MOST_EVENTS))
            self._events_tick = session.tick

    def draw(self, canvas: Canvas, session: Session, pointer: tuple[float, float] | None) -> None:
        keys = [(["F7"], tr("Go on") if self.is_paused else tr("Pause")), (["F8"], tr("Step"))]
        events = Column(*map(_line, self._events or [tr("none")]), gap=0)
        cell = _cell_under(canvas, pointer)
        under = Column(*_things_at(session.world, cell), gap=0) if cell and session.world.inside(*cell) else None
        whole = Column(
            Panel(KeyHints(keys), Text("", size=6), title=tr("Tick {tick}", tick=f"{session.tick:,}")),
            Panel(events, title=tr("Events of tick {tick}", tick=f"{self._events_tick:,}")),
            self.trace.widget(_MOST_EVENTS),
            Panel(under, title=tr("Cell {x},{y}", x=cell[0], y=cell[1])) if cell and under else None,
        )
        area, hotspots = canvas.area.inset(10), len(canvas.hotspots)
        with canvas.layer(opacity=0.94):
            Interface(lambda: whole).draw(canvas, _PALETTE, Rect(area.right - _WIDTH, area.y, _WIDTH, area.h))
        del canvas.hotspots[hotspots:]  # the game under it can still be clicked


def _cell_under(canvas: Canvas, pointer: tuple[float, float] | None) -> tuple[int, int] | None:
    if not canvas.board or not pointer or not canvas.board[0].holds(*pointer):
        return None
    box, cells = canvas.board
    assert isinstance(cells, Cells)
    return cells.at((pointer[0] - box.x) / box.w, (pointer[1] - box.y) / box.h)


def _things_at(world: World, cell: tuple[int, int]) -> Iterator[Widget]:
    terrain, things = world.terrain_at(*cell), world.occupied.get(cell, ())
    if terrain or not things:
        yield Text(terrain or tr("none"), size=13, bold=bool(terrain), color=_PALETTE.accent if terrain else None)
    for thing in things[-_MOST_THINGS:]:
        yield Text(f"{world.name(thing) or ''} #{thing}", size=13, bold=True, color=_PALETTE.accent)
        yield from (_line(as_call(kind, fields)) for kind, fields in dumped(world, thing).items())


def _line(text: str) -> Text:
    return Text(text if len(text) <= _LONGEST_LINE else text[: _LONGEST_LINE - 1] + "…", size=_TEXT)
