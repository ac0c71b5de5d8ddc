"""Widgets that scroll by whole rows: a list or a grid, and a text log."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from math import inf

from tilewright.graphics.paint.colors import Color
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.displays import as_color
from tilewright.graphics.ui.layout import Column
from tilewright.graphics.ui.widget import GAP, Control, Scroll, Spot, Surface, Widget

_GUTTER, _BAR, _SHORTEST_THUMB = 16, 6, 24
_LOG_TEXT, _LOG_PITCH, _MOST_ENTRIES = 14, 20, 200


class ScrollList(Column):
    """Its items as a list or, with several `columns`, as a grid. It shows at most `rows` rows, and scrolls."""

    def __init__(
        self,
        items: Iterable[Widget],
        *,
        columns: int = 1,
        rows: int | None = None,
        gap: float = GAP,
        width: float | None = None,
    ) -> None:
        super().__init__(*items, gap=gap, width=width)
        if columns < 1:
            raise ValueError(f"ScrollList: columns: {columns} is not 1 or more")
        self.columns, self._most_rows = columns, rows

    def rows(self) -> list[list[Widget]]:
        return [self._children[at : at + self.columns] for at in range(0, len(self._children), self.columns)]

    def lines(self) -> list[list[Control]]:
        lines = ([control for item in row for line in item.lines() for control in line] for row in self.rows())
        return [line for line in lines if line]

    def height(self, surface: Surface, width: float, room: float) -> float:
        shown, pitch = self._layout(surface, width, room)
        return max(0, shown * pitch - self.gap)

    def draw(self, surface: Surface, box: Rect) -> None:
        rows, (shown, pitch) = self.rows(), self._layout(surface, box.w, box.h + 1e-3)
        with _scrolling(surface, self, box, Scroll(0, shown, len(rows), pitch)) as (scroll, inner):
            self._reveal_focus(surface, scroll, rows)
            for place, row in enumerate(rows[scroll.first : scroll.first + shown]):
                slots = Rect(inner.x, inner.y + place * pitch, inner.w, pitch - self.gap).columns(
                    self.columns, self.gap
                )
                for item, slot in zip(row, slots, strict=False):
                    surface.show(item, slot)

    def _layout(self, surface: Surface, width: float, room: float) -> tuple[int, float]:
        """The rows in view, and their pitch. Rows that can be lower are made so before any is scrolled out of sight."""
        count = min(-(-len(self._children) // self.columns), self._most_rows or len(self._children))
        if not count:
            return 0, 1
        item_width = (width - _GUTTER + self.gap) / self.columns - self.gap
        share = (room + self.gap) / count - self.gap
        pitch = max(item.height(surface, item_width, share) for item in self._children) + self.gap
        return (count if room == inf else max(1, min(count, int((room + self.gap + 1e-6) / pitch)))), pitch

    def _reveal_focus(self, surface: Surface, scroll: Scroll, rows: Sequence[Sequence[Widget]]) -> None:
        state = surface.state
        if state.revealed != state.focus:
            for number, row in enumerate(rows):
                if any(surface.index_of(widget) == state.focus for item in row for widget in item.walk()):
                    scroll.reveal(number)


class Log(Control):
    """Lines of text with the newest at the bottom, which can be scrolled back. An entry may be `(text, colour)`."""

    def __init__(
        self, entries: Sequence[str | tuple[str, str | Color]], *, rows: int = 6, width: float | None = None
    ) -> None:
        super().__init__("", width=width)
        self._entries = [(entry, None) if isinstance(entry, str) else entry for entry in entries[-_MOST_ENTRIES:]]
        self._rows = rows

    def height(self, surface: Surface, width: float, room: float) -> float:
        return _LOG_PITCH * max(1, int(min(self._rows, room / _LOG_PITCH)))

    def draw(self, surface: Surface, box: Rect) -> None:
        canvas, palette, lines = surface.canvas, surface.palette, []
        for number, (text, color) in enumerate(self._entries, 1):
            ink = as_color(color, palette.text if number == len(self._entries) else palette.quiet)
            lines += [(line, ink) for line in canvas.wrap(text, _LOG_TEXT, box.w - _GUTTER)]
        shown = round(box.h / _LOG_PITCH)
        before = surface.state.scrolls.get(surface.place_of(self))
        was_at_end = before is None or before.is_at_end
        with _scrolling(surface, self, box, Scroll(0, shown, len(lines), _LOG_PITCH)) as (scroll, inner):
            if was_at_end:
                scroll.go_to(len(lines))
            for place, (line, ink) in enumerate(lines[scroll.first : scroll.first + shown]):
                canvas.text(line, inner.x, inner.y + (place + 0.5) * _LOG_PITCH, _LOG_TEXT, ink, weight=400, align=0)
        if surface.has_focus(self):
            canvas.rect(box.inset(-4), palette.text, radius=8, border=1.5)


@contextmanager
def _scrolling(surface: Surface, widget: Widget, box: Rect, scroll: Scroll) -> Iterator[tuple[Scroll, Rect]]:
    """Gives the widget's scroll and the room beside its bar. `scroll` is how it is laid out in this frame."""
    place, state, outer = surface.place_of(widget), surface.state, surface.scroll
    before, state.scrolls[place] = state.scrolls.get(place), scroll
    scroll.go_to(before.first if before else 0)
    if before and before.shown != scroll.shown:  # the window has another size
        state.revealed = None
    if scroll.rows <= scroll.shown:
        yield scroll, box
        return
    surface.scroll = place
    surface.canvas.hotspot(box, Spot(state, scroll=place))
    yield scroll, box._replace(w=box.w - _GUTTER)
    _draw_bar(surface, scroll, Rect(box.right - _GUTTER + 4, box.y, _GUTTER - 4, box.h))
    surface.scroll = outer


def _draw_bar(surface: Surface, scroll: Scroll, track: Rect) -> None:
    canvas, palette, hidden = surface.canvas, surface.palette, scroll.rows - scroll.shown
    length = min(track.h, max(_SHORTEST_THUMB, track.h * scroll.shown / scroll.rows))
    thumb = Rect(track.x, track.y + (track.h - length) * scroll.first / hidden, track.w, length)
    scroll.rows_a_drag = hidden * min(canvas.area.w, canvas.area.h) / max(1, track.h - length)
    parts = {
        "earlier": track._replace(h=thumb.y - track.y),
        "later": track._replace(y=thumb.bottom, h=track.bottom - thumb.bottom),
    }
    is_hovered = False
    if not canvas.is_touched:  # a finger drags the list itself
        for part, box in parts.items():
            canvas.hotspot(box, Spot(surface.state, scroll=surface.scroll, part=part))
        is_hovered = canvas.hotspot(thumb, Spot(surface.state, scroll=surface.scroll, part="thumb"))
    canvas.rect(Rect.around(track.cx, track.cy, _BAR, track.h), palette.text.faded(0.1), radius=3)
    canvas.rect(
        Rect.around(thumb.cx, thumb.cy, _BAR, thumb.h), palette.text.faded(0.9 if is_hovered else 0.55), radius=3
    )
