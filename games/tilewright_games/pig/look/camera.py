"""What is in view. It eases towards what matters, but never lets anything that the player controls out of sight."""

from collections.abc import Sequence
from typing import NamedTuple

from tilewright.view import Canvas, Rect

COLUMNS, ROWS = 23, 14
"""The least that is in view."""

_MARGIN, _LEAST_MARGIN = (6, 3.5), 1.5
_UPWARD = 1.5
"""There is more to see overhead than underfoot."""
_EASE = 0.075


class View(NamedTuple):
    """From cells to the canvas. Pictures are drawn at the size `base` and zoomed, so that no zoom draws them anew."""

    left: float
    top: float
    cell: float
    base: float
    cells: Rect
    """Those in view."""

    @property
    def zoom(self) -> float:
        return self.cell / self.base

    def box(self, x: float, y: float) -> Rect:
        """Around the middle of the cell whose top left this is, and `base` wide."""
        cell, base = self.cell, self.base
        return Rect(self.left + (x + 0.5) * cell - base / 2, self.top + (y + 0.5) * cell - base / 2, base, base)

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.left + x * self.cell, self.top + y * self.cell


def whole_map(canvas: Canvas, area: Rect, width: int, height: int) -> View:
    cell = min(area.w / width, area.h / height, 72)
    cell = canvas.snap(cell) or cell
    left, top = canvas.snap(area.cx - cell * width / 2), canvas.snap(area.cy - cell * height / 2)
    return View(left, top, cell, cell, Rect(0, 0, width, height))


class Camera:
    def __init__(self, width: int, height: int, subjects: Sequence[tuple[float, float]]) -> None:
        self._map = Rect(0, 0, width, height)
        self._before = self._now = _around(subjects, *_MARGIN).moved(0, -_UPWARD) if subjects else self._map

    def follow(
        self, subjects: Sequence[tuple[float, float]], also: Sequence[tuple[float, float]] = (), peek: bool = False
    ) -> None:
        """Once a tick, with the top left of each subject's cell, and of cells that would be good to see."""
        self._before = self._now
        if subjects:
            wanted = _around(subjects, *_MARGIN).moved(0, -_UPWARD)
            wanted = self._map if peek else _joined(wanted, _around(also, 1, 1)) if also else wanted
            eased = _mixed(self._now, wanted, _EASE * (1 + peek))
            self._now = _joined(eased, _around(subjects, _LEAST_MARGIN, _LEAST_MARGIN))

    def view(self, canvas: Canvas, area: Rect, between: float) -> View:
        focus, whole = _mixed(self._before, self._now, between), self._map
        left, right, bottom = max(0, focus.x), min(whole.w, focus.right), min(whole.h, focus.bottom)
        base = max(canvas.snap(min(area.w / COLUMNS, area.h / ROWS)), 1 / canvas.scale)
        cell = min(base, area.w / max(1, right - left), area.h / max(1, bottom - focus.y))
        width, height = area.w / cell, area.h / cell
        x = (whole.w - width) / 2 if width >= whole.w else min(max(focus.cx - width / 2, 0), whole.w - width)
        y = min(max(focus.cy - height / 2, min(focus.y, -1)), whole.h - height)
        return View(
            canvas.snap(area.x - x * cell), canvas.snap(area.y - y * cell), cell, base, Rect(x, y, width, height)
        )


def _around(cells: Sequence[tuple[float, float]], across: float, down: float) -> Rect:
    xs, ys = zip(*cells, strict=True)
    return Rect(min(xs) - across, min(ys) - down, max(xs) - min(xs) + 1 + 2 * across, max(ys) - min(ys) + 1 + 2 * down)


def _joined(one: Rect, other: Rect) -> Rect:
    x, y = min(one.x, other.x), min(one.y, other.y)
    return Rect(x, y, max(one.right, other.right) - x, max(one.bottom, other.bottom) - y)


def _mixed(one: Rect, other: Rect, amount: float) -> Rect:
    return Rect(*(a + (b - a) * amount for a, b in zip(one, other, strict=True)))
