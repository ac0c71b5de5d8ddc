"""The board in the editor, under a camera that pans and zooms."""

import math
from collections.abc import Collection

from tilewright.app.editor.boards import Board
from tilewright.app.editor.preview import Preview
from tilewright.app.editor.tools import BRUSHES, Tools
from tilewright.core.geometry import Cell, Grid
from tilewright.graphics.camera import View
from tilewright.graphics.frame import Frame
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import ALARM, Color
from tilewright.graphics.paint.geometry import Rect
from tilewright.levels.model import Placed

BOARD = "board"
"""The meaning of its hotspot."""

_SMALLEST, _SMALLEST_AT_FIRST, _LARGEST_AT_FIRST, _LARGEST = 8, 22, 72, 160
_ZOOM_STEP, _MARGIN = 1.25, 14


class BoardView:
    def __init__(self) -> None:
        self._chosen: float | None = None
        """The side of a cell; None to fit the board."""
        self._room, self._cell, self._middle = Rect(0, 0, 1, 1), 1.0, (0.0, 0.0)
        self._view, self._short_side = View(0, 0, 1, 1, self._room), 1.0
        self._follow: Cell | None = None
        self._grabbed = self._middle

    def cell_at(self, across: float, down: float) -> Cell:
        """Under a point of its hotspot; it may lie off the board."""
        return self._view.grid.cell_at(*self._in_units(across, down))

    def zoom(self, steps: int, across: float = 0.5, down: float = 0.5) -> None:
        """Zoom so that the given point stays where it is. With no steps, fit the board to the view again."""
        (x, y), before = self._in_units(across, down), self._cell
        self._chosen = min(max(_SMALLEST, before * _ZOOM_STEP**steps), _LARGEST) if steps else None
        share = before / (self._chosen or before)
        self._middle = x + (self._middle[0] - x) * share, y + (self._middle[1] - y) * share
        self._cell = self._chosen or before

    def grab(self) -> None:
        self._grabbed = self._middle

    def pan(self, dx: float, dy: float) -> None:
        """Since the grab, in shares of the window's shorter side."""
        cells = self._short_side / self._cell
        self._middle = self._grabbed[0] - dx * cells, self._grabbed[1] - dy * cells

    def follow(self, cell: Cell) -> None:
        self._follow = cell

    def draw(
        self, canvas: Canvas, room: Rect, board: Board, preview: Preview, tools: Tools, marked: Collection[Cell]
    ) -> None:
        palette, look = preview.look.palette, preview.look
        self._place(canvas, room, board.size, preview.grid)
        view, (width, height) = self._view, board.size
        whole = view._replace(cells=Rect(*view.grid.bounds(width, height))).area
        cells = view.cells_in_view(width, height)
        board = board.with_stacks(tools.pending())
        canvas.hotspot(room, BOARD)
        with canvas.clipped(room):
            canvas.rect(whole.inset(-4), palette.control, radius=8)
            canvas.rect(whole, palette.background.mixed(palette.text, 0.04))
            with canvas.clipped(view.area):
                look.draw_backdrop(canvas, view.area._replace(h=view.area.h + 20), Frame())
            look.draw_scenery(canvas, view.area, Frame(), view.cells)
            self._draw_lines(canvas, cells, palette.text.faded(0.08 if view.grid.is_square else 0.16))
            for place in (cell for cell in cells if board.at(cell)):
                for thing in preview.in_play(board, place):
                    preview.draw_in_cell(canvas, view, place, thing)
            for place in marked:
                canvas.rect(view.box(*place).inset(1), ALARM, radius=view.cell / 2, border=2.5)
            self._draw_cursor(canvas, board, preview, tools)

    def _draw_lines(self, canvas: Canvas, cells: Collection[Cell], color: Color) -> None:
        view, area = self._view, self._view.area
        if not view.grid.is_square:
            for cell in cells:
                view.draw_cell(canvas, *cell, color, border=1)
            return
        for x in range(math.floor(view.cells.x) + 1, math.ceil(view.cells.right)):
            canvas.rect(Rect(view.point(x, 0)[0], area.y, 1, area.h), color)
        for y in range(math.floor(view.cells.y) + 1, math.ceil(view.cells.bottom)):
            canvas.rect(Rect(area.x, view.point(0, y)[1], area.w, 1), color)

    def _draw_cursor(self, canvas: Canvas, board: Board, preview: Preview, tools: Tools) -> None:
        view, accent, cells = self._view, preview.look.palette.accent, tools.outlined()
        if cells and view.grid.is_square:
            first, last = view.cell_box(*cells[0]), view.cell_box(*cells[-1])
            outline = Rect(first.x, first.y, last.right - first.x, last.bottom - first.y)
            canvas.rect(outline, accent.faded(0.16), radius=4)
            canvas.rect(outline.inset(-1), accent, radius=4, border=2)
        elif cells:
            for cell in set(cells).intersection(view.cells_in_view(*board.size)):
                view.draw_cell(canvas, *cell, accent.faded(0.3))
        if tools.brush and tools.tool in BRUSHES and not board.at(tools.cursor):
            with canvas.layer(opacity=0.4):
                preview.draw_in_cell(canvas, view, tools.cursor, Placed(tools.brush))
        view.draw_cell(canvas, *tools.cursor, accent, border=3, zoom=1 + 4 / view.cell)

    def _place(self, canvas: Canvas, room: Rect, size: Cell, grid: Grid) -> None:
        inner, bounds = room.inset(_MARGIN), Rect(*grid.bounds(*size))
        fits = min(_LARGEST_AT_FIRST, max(_SMALLEST_AT_FIRST, min(inner.w / bounds.w, inner.h / bounds.h)))
        self._room, self._cell = room, canvas.snap(self._chosen or fits) or 1
        self._short_side, middle = min(canvas.area.w, canvas.area.h), []
        for axis, half in enumerate((inner.w / self._cell / 2, inner.h / self._cell / 2)):
            at, start, length = self._middle[axis], bounds[axis], bounds[axis + 2]
            if self._follow:
                edge = grid.corner(*self._follow)[axis]
                at = min(max(at, edge + 1 - half), edge + half)
            middle.append(
                start + length / 2 if length <= 2 * half else min(max(at, start + half), start + length - half)
            )
        self._middle, self._follow = (middle[0], middle[1]), None
        left, top = canvas.snap(room.cx - middle[0] * self._cell), canvas.snap(room.cy - middle[1] * self._cell)
        self._view = View(left, top, self._cell, self._cell, bounds, grid)
        (x, y), (right, bottom) = self._in_units(0, 0), self._in_units(1, 1)
        x, y, right, bottom = max(x, bounds.x), max(y, bounds.y), min(right, bounds.right), min(bottom, bounds.bottom)
        self._view = self._view._replace(cells=Rect(x, y, max(1e-3, right - x), max(1e-3, bottom - y)))

    def _in_units(self, across: float, down: float) -> tuple[float, float]:
        room, view = self._room, self._view
        return (room.x + across * room.w - view.left) / self._cell, (room.y + down * room.h - view.top) / self._cell
