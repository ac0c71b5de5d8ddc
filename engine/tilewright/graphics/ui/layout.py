"""Widgets that arrange others: rows, columns, panels, modals and tooltips."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from math import inf

from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.drawing import FINGER, INERT, button, card, label_in
from tilewright.graphics.ui.widget import GAP, Control, Spot, Surface, Widget

Child = Widget | None
"""None is left out, so that a child can be written as `Button(...) if can_buy else None`."""


class Column(Widget):
    """Its children, one under the other. Where room is short, lists and logs scroll, the last of them first."""

    def __init__(self, *children: Child, gap: float = GAP, width: float | None = None, tip: str | Widget = "") -> None:
        super().__init__(width=width, tip=tip)
        self._children, self.gap = _checked(self, children), gap

    def children(self) -> Sequence[Widget]:
        return self._children

    def height(self, surface: Surface, width: float, room: float) -> float:
        return sum(self._heights(surface, width, room)) + self._gaps

    def draw(self, surface: Surface, box: Rect) -> None:
        top = box.y
        for child, height in zip(self._children, self._heights(surface, box.w, box.h), strict=True):
            surface.show(child, Rect(box.x, top, box.w, height))
            top += height + self.gap

    @property
    def _gaps(self) -> float:
        return self.gap * max(0, len(self._children) - 1)

    def _heights(self, surface: Surface, width: float, room: float) -> list[float]:
        heights = [child.height(surface, width, 0) for child in self._children]
        spare = room - self._gaps - sum(heights) + 1e-6
        for index, child in enumerate(self._children):
            height = child.height(surface, width, heights[index] + max(0, spare))
            spare -= height - heights[index]
            heights[index] = height
        return heights


class Row(Column):
    """Its children side by side. Each has its own `width`, or else an equal share of the rest."""

    def lines(self) -> list[list[Control]]:
        side_by_side = zip_longest(*(child.lines() for child in self._children), fillvalue=[])
        return [[control for line in lines for control in line] for lines in side_by_side]

    def height(self, surface: Surface, width: float, room: float) -> float:
        pairs = zip(self._children, self._widths(width), strict=True)
        return max((child.height(surface, own, room) for child, own in pairs), default=0)

    def draw(self, surface: Surface, box: Rect) -> None:
        left = box.x
        for child, width in zip(self._children, self._widths(box.w), strict=True):
            height = child.height(surface, width, box.h)
            top = box.y if child.children() else box.cy - height / 2
            surface.show(child, Rect(left, top, width, height))
            left += width + self.gap

    def _widths(self, width: float) -> list[float]:
        fixed = [child.width for child in self._children if child.width is not None]
        share = max(0, width - self._gaps - sum(fixed)) / max(1, len(self._children) - len(fixed))
        return [share if child.width is None else child.width for child in self._children]


class Panel(Column):
    """A column on a card, under a small heading."""

    def __init__(self, *children: Child, title: str = "", width: float | None = None, tip: str | Widget = "") -> None:
        super().__init__(*children, width=width, tip=tip)
        self.title = title

    def height(self, surface: Surface, width: float, room: float) -> float:
        margin, head = self._margins(surface)
        return super().height(surface, width - 2 * margin, room - head - margin) + head + margin

    def draw(self, surface: Surface, box: Rect) -> None:
        margin, head = self._margins(surface)
        self._draw_card(surface, box, Rect(box.x + margin, box.y, box.w - 2 * margin, head))
        super().draw(surface, Rect(box.x + margin, box.y + head, box.w - 2 * margin, box.h - head - margin))

    def _margins(self, surface: Surface) -> tuple[float, float]:
        """At the sides and the bottom, and at the top."""
        return 10, 32 if self.title else 10

    def _draw_card(self, surface: Surface, box: Rect, head: Rect) -> None:
        surface.canvas.rect(box, surface.palette.surface, radius=12)
        surface.canvas.hotspot(box, INERT)
        label_in(surface.canvas, self.title.upper(), head.moved(0, 2), surface.palette.quiet, 12, align=0, weight=600)


class Modal(Panel):
    """A card in the middle of the screen, which takes all input while it is shown.

    `close` is called for Esc, for the card's cross, and for a click beside the card. With none, the player must choose.
    """

    def __init__(
        self, title: str, *children: Child, close: Callable[[], object] | None = None, width: float = 480
    ) -> None:
        super().__init__(*children, title=title, width=width)
        self.close = close

    def place(self, surface: Surface, area: Rect) -> Rect:
        edge = 6 if surface.canvas.small else 16
        width = min(self.width or area.w, area.w - 2 * edge)
        return Rect.around(area.cx, area.cy, width, self.height(surface, width, area.h - 2 * edge))

    def _margins(self, surface: Surface) -> tuple[float, float]:
        return (16, 56) if surface.canvas.small else (28, 84)

    def _draw_card(self, surface: Surface, box: Rect, head: Rect) -> None:
        canvas, palette = surface.canvas, surface.palette
        card(canvas, box, palette.surface)
        canvas.hotspot(box, INERT)
        beside_cross = head._replace(x=head.x + FINGER, w=head.w - 2 * FINGER) if self.close else head
        label_in(canvas, self.title, beside_cross.moved(0, 3), palette.text, 26 if canvas.small else 32, weight=700)
        if self.close:
            cross = Rect(box.right - FINGER - 8, box.y + 8, FINGER, FINGER)
            button(canvas, palette, cross, Spot(surface.state, part="close"), icon="cross")


class Tooltip(Panel):
    """A small card beside a widget or a cell."""

    def __init__(self, *children: Child, title: str = "", width: float = 240) -> None:
        super().__init__(*children, title=title, width=width)
        self.gap = 5

    def place(self, surface: Surface, about: Rect) -> Rect:
        """Under what it is about, or on a touch screen above it, clear of the finger; as far as there is room."""
        area = surface.canvas.area.inset(6)
        width = min(self.width or area.w, area.w)
        height = self.height(surface, width, inf)
        above, below = about.y - 8 - height, about.bottom + 8
        has_room_above, has_room_below = above >= area.y, below + height <= area.bottom
        goes_above = has_room_above and (surface.canvas.is_touched or not has_room_below)
        top = above if goes_above else min(below, area.bottom - height)
        return Rect(min(max(about.cx - width / 2, area.x), area.right - width), top, width, height)

    def _draw_card(self, surface: Surface, box: Rect, head: Rect) -> None:
        canvas, palette = surface.canvas, surface.palette
        card(canvas, box, palette.background.mixed(palette.surface, 0.5), 10)
        canvas.rect(box, palette.accent.faded(0.6), radius=10, border=1.5)
        label_in(canvas, self.title, head.moved(0, 2), palette.accent, 16, align=0, weight=700)


def _checked(parent: Widget, children: Sequence[object]) -> list[Widget]:
    for child in children:
        if child is not None and not isinstance(child, Widget):
            advice = "write Text(...)" if isinstance(child, str) else "put a * before a list of widgets"
            raise TypeError(f"{type(parent).__name__}: {child!r:.60} is not a widget; {advice}")
    return [child for child in children if isinstance(child, Widget)]
