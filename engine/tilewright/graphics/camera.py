"""What is in view of a map that is larger than the screen."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tilewright.graphics.look import Frame
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.geometry import Rect

Places = Sequence[tuple[float, float]]

_LEAST_MARGIN = 1.5
_EASE = 4.7
"""The distance to go falls to 1/e this many times a second."""
_SHAKE_SECONDS = 0.3


class View(NamedTuple):
    """From cells to the canvas. Pictures are drawn at the size `base` and zoomed, so that no zoom draws them anew."""

    left: float
    """Where the left edge of column 0 is on the canvas."""
    top: float
    """Where the top edge of row 0 is on the canvas."""
    cell: float
    """The side of a cell on the canvas."""
    base: float
    """The side of a cell when the camera is not zoomed. Art is rasterised at this size."""
    cells: Rect
    """The cells in view."""

    @classmethod
    def whole(cls, canvas: Canvas, area: Rect, width: int, height: int, largest: float = 72) -> "View":
        """All of a map, in the middle of the area."""
        cell = max(1e-3, min(area.w / width, area.h / height, largest))
        cell = canvas.snap(cell) or cell
        left, top = canvas.snap(area.cx - cell * width / 2), canvas.snap(area.cy - cell * height / 2)
        return cls(left, top, cell, cell, Rect(0, 0, width, height))

    @property
    def zoom(self) -> float:
        """How far the camera is zoomed, as `cell` over `base`."""
        return self.cell / self.base

    def box(self, x: float, y: float) -> Rect:
        """Around the middle of the cell whose top left this is, and `base` wide."""
        cell, base = self.cell, self.base
        return Rect(self.left + (x + 0.5) * cell - base / 2, self.top + (y + 0.5) * cell - base / 2, base, base)

    def point(self, x: float, y: float) -> tuple[float, float]:
        """Where a point that is given in cells is on the canvas."""
        return self.left + x * self.cell, self.top + y * self.cell


class Camera:
    """Eases after its subjects within `bounds`, and zooms out rather than let one out of sight. All is in cells.

    At least `cells` are in view, and `margin` around the subjects. With `sky`, it looks that far above them, and may
    pass the top of the bounds.
    """

    def __init__(
        self,
        bounds: Rect,
        subjects: Places = (),
        *,
        cells: tuple[float, float] = (20, 15),
        margin: tuple[float, float] = (0, 0),
        sky: float = 0,
    ) -> None:
        self._bounds, self._cells, self._margin, self._sky = bounds, cells, margin, sky
        self._since, self._shaken_at, self._strength = 0.0, -math.inf, 0.0
        self._goal = self._needed = Rect.around(bounds.cx, bounds.cy, *cells)
        self._aim(subjects, ())
        self._start = self._goal

    def follow(self, now: float, subjects: Places, also: Places = ()) -> None:
        """After a tick, with the top left of each subject's cell, and of cells that would be good to see."""
        self._start, self._since = self._focus(now), now
        self._aim(subjects, also)

    def shake(self, now: float, strength: float = 0.15) -> None:
        """The shake dies away in a moment. A player who asked for reduced motion gets none."""
        self._shaken_at, self._strength = now, strength

    def is_shaking(self, frame: Frame) -> bool:
        """Whether a shake is still to be seen in this frame."""
        return frame.progress(self._shaken_at, _SHAKE_SECONDS) < 1

    def view(self, canvas: Canvas, area: Rect, frame: Frame, cells: tuple[float, float] | None = None) -> View:
        """`cells` stands in for the camera's own, for a screen of another shape."""
        across, down = cells or self._cells
        focus, needed, bounds = self._focus(frame.now), self._needed, self._bounds
        base = max(canvas.snap(min(area.w / across, area.h / down)), 1 / canvas.scale)
        wide = max(min(one.right, bounds.right) - max(one.x, bounds.x) for one in (focus, needed))
        tall = max(
            min(one.bottom, bounds.bottom) - (one.y if self._sky else max(one.y, bounds.y)) for one in (focus, needed)
        )
        cell = min(base, area.w / max(1, wide), area.h / max(1, tall))
        width, height = area.w / cell, area.h / cell
        x = _within(focus.cx - width / 2, needed.right - width, needed.x)
        y = _within(focus.cy - height / 2, needed.bottom - height, needed.y)
        x = _within(x, bounds.x, bounds.right - width) if width < bounds.w else bounds.cx - width / 2
        if self._sky:
            y = _within(y, min(focus.y, needed.y, bounds.y - 1), bounds.bottom - height)
        else:
            y = _within(y, bounds.y, bounds.bottom - height) if height < bounds.h else bounds.cy - height / 2
        calming = 1 - frame.progress(self._shaken_at, _SHAKE_SECONDS)
        if calming:
            x += self._strength * calming * math.sin(frame.now * 47) / 2
            y += self._strength * calming * math.sin(frame.now * 60)
        left, top = canvas.snap(area.x - x * cell), canvas.snap(area.y - y * cell)
        return View(left, top, cell, base, Rect((area.x - left) / cell, (area.y - top) / cell, width, height))

    def _aim(self, subjects: Places, also: Places) -> None:
        if subjects:
            margins = (min(_LEAST_MARGIN, (side - 1) / 2) for side in self._cells)
            self._needed = _around(subjects, *margins)
            goal = _around(subjects, *self._margin).moved(0, -self._sky)
            self._goal = _joined(goal, _around(also, 1, 1)) if also else goal

    def _focus(self, now: float) -> Rect:
        left = math.exp(-_EASE * max(0, now - self._since))
        return Rect(*(b + (a - b) * left for a, b in zip(self._start, self._goal, strict=True)))


def _within(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def _around(cells: Places, across: float, down: float) -> Rect:
    xs, ys = zip(*cells, strict=True)
    return Rect(min(xs) - across, min(ys) - down, max(xs) - min(xs) + 1 + 2 * across, max(ys) - min(ys) + 1 + 2 * down)


def _joined(one: Rect, other: Rect) -> Rect:
    x, y = min(one.x, other.x), min(one.y, other.y)
    return Rect(x, y, max(one.right, other.right) - x, max(one.bottom, other.bottom) - y)
