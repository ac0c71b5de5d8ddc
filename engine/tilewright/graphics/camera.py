"""What is in view of a map that is larger than the screen."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from tilewright.core.geometry import SQUARE, Cell, Grid
from tilewright.graphics.frame import Frame
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Color
from tilewright.graphics.paint.geometry import Rect

Places = Sequence[tuple[float, float]]

_LEAST_MARGIN = 1.5
_EASE = 4.7
"""The distance to go falls to 1/e this many times a second."""
_SHAKE_SECONDS = 0.3
_SHARE_OF_HEXAGON, _SHARE_OF_DIAMOND = 0.84, 0.56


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
    """What is in view, in board units. On squares those are cells."""
    grid: Grid = SQUARE
    """The shape of the cells."""

    @classmethod
    def whole(
        cls, canvas: Canvas, area: Rect, width: int, height: int, largest: float = 72, grid: Grid = SQUARE
    ) -> "View":
        """All of a map, in the middle of the area."""
        bounds = Rect(*grid.bounds(width, height))
        cell = max(1e-3, min(area.w / bounds.w, area.h / bounds.h, largest))
        cell = canvas.snap(cell) or cell
        left, top = canvas.snap(area.cx - cell * bounds.cx), canvas.snap(area.cy - cell * bounds.cy)
        return cls(left, top, cell, cell, bounds, grid)

    @classmethod
    def showing(cls, part: Rect, box: Rect, grid: Grid = SQUARE) -> "View":
        """The view in which a box on the canvas shows this part of the board."""
        cell = box.w / part.w
        return cls(box.x - part.x * cell, box.y - part.y * cell, cell, cell, part, grid)

    @property
    def area(self) -> Rect:
        """Where on the canvas all that is in view lies."""
        return Rect(*self.point(self.cells.x, self.cells.y), self.cells.w * self.cell, self.cells.h * self.cell)

    @property
    def zoom(self) -> float:
        """How far the camera is zoomed, as `cell` over `base`."""
        return self.cell / self.base

    def box(self, x: float, y: float) -> Rect:
        """The square in which to draw a thing that is in this cell. On squares it is `base` wide."""
        cell, base, grid = self.cell, self.base, self.grid
        if grid.is_square:
            return Rect(self.left + (x + 0.5) * cell - base / 2, self.top + (y + 0.5) * cell - base / 2, base, base)
        middle_x, middle_y = self.middle(x, y)
        if grid.is_hexagonal:
            side = base * _SHARE_OF_HEXAGON * min(1, grid.cell_height)
            return Rect.around(middle_x, middle_y, side, side)
        side = base * _SHARE_OF_DIAMOND  # it stands on the cell, and reaches up over those behind
        return Rect(middle_x - side / 2, middle_y + cell * grid.cell_height / 4 - side, side, side)

    def cell_box(self, x: float, y: float) -> Rect:
        """The box around a whole cell."""
        return Rect(*self.point(*self.grid.corner(x, y)), self.cell, self.cell * self.grid.cell_height)

    def middle(self, x: float, y: float) -> tuple[float, float]:
        """Where the middle of a cell is on the canvas."""
        return self.point(*self.grid.middle(x, y))

    def point(self, x: float, y: float) -> tuple[float, float]:
        """Where a point that is given in board units is on the canvas."""
        return self.left + x * self.cell, self.top + y * self.cell

    def cells_in_view(self, width: int, height: int, margin: float = 0) -> list[Cell]:
        """The cells of a map of this size that show, or come within `margin` units of it, in drawing order."""
        grid, near = self.grid, self.cells.inset(-margin)
        columns, rows = grid.covering(near)
        near = Rect(near.x - 1, near.y - grid.cell_height, near.w + 1, near.h + grid.cell_height)
        cells = product(
            range(max(0, columns.start), min(width, columns.stop)), range(max(0, rows.start), min(height, rows.stop))
        )
        return sorted((cell for cell in cells if near.holds(*grid.corner(*cell))), key=lambda cell: grid.depth(*cell))

    def draw_cell(
        self, canvas: Canvas, x: float, y: float, color: Color, *, border: float = 0, zoom: float = 1
    ) -> None:
        """Fill a cell in its own shape, or with `border` outline it."""
        box = self.cell_box(x, y).zoomed(zoom)
        if self.grid.is_square:
            canvas.rect(box, color, radius=box.w / 6, border=border)
        else:
            canvas.polygon(self.grid.outline, box, color, border=border)


class Camera:
    """Eases after its subjects within `bounds`, and zooms out rather than let one out of sight.

    Lengths are in board units. At least `cells` are in view, and `margin` around the subjects. With `sky`, it
    looks that far above them, and may pass the top of the bounds.
    """

    def __init__(
        self,
        bounds: Rect,
        subjects: Places = (),
        *,
        cells: tuple[float, float] = (20, 15),
        margin: tuple[float, float] = (0, 0),
        sky: float = 0,
        grid: Grid = SQUARE,
    ) -> None:
        self._grid = grid
        self._bounds, self._cells, self._margin, self._sky = bounds, cells, margin, sky
        self._since, self._shaken_at, self._strength = 0.0, -math.inf, 0.0
        self._goal = self._needed = Rect.around(bounds.cx, bounds.cy, *cells)
        self._aim(subjects, ())
        self._start = self._goal

    def follow(self, now: float, subjects: Places, also: Places = ()) -> None:
        """After a tick, with each subject's cell, and cells that would be good to see."""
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
        return View(
            left, top, cell, base, Rect((area.x - left) / cell, (area.y - top) / cell, width, height), self._grid
        )

    def _aim(self, subjects: Places, also: Places) -> None:
        subjects, also = ([self._grid.corner(x, y) for x, y in places] for places in (subjects, also))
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
