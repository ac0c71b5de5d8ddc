"""The board in the editor, under a camera that pans and zooms."""

import math
from collections.abc import Collection

from tilewright.app.editor.boards import Board
from tilewright.app.editor.preview import Preview
from tilewright.app.editor.tools import BRUSHES, Tools
from tilewright.core.input import Cell
from tilewright.graphics.look import Frame
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import ALARM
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
        self._corner, self._short_side = (0.0, 0.0), 1.0
        self._follow: Cell | None = None
        self._grabbed = self._middle

    def cell_at(self, across: float, down: float) -> Cell:
        """Under a point of its hotspot; it may lie off the board."""
        x, y = self._in_cells(across, down)
        return math.floor(x), math.floor(y)

    def zoom(self, steps: int, across: float = 0.5, down: float = 0.5) -> None:
        """Zoom so that the given point stays where it is. With no steps, fit the board to the view again."""
        (x, y), before = self._in_cells(across, down), self._cell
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
        self._place(canvas, room, board.size)
        cell, (width, height) = self._cell, board.size
        (left, top), (right, bottom) = self.cell_at(0, 0), self.cell_at(1, 1)
        columns, rows = range(max(0, left), min(width, right + 1)), range(max(0, top), min(height, bottom + 1))
        whole, seen = (
            Rect(*self._corner, width * cell, height * cell),
            Rect(columns.start, rows.start, len(columns), len(rows)),
        )
        shown = self._box((columns.start, rows.start))._replace(w=seen.w * cell, h=seen.h * cell)
        board = board.with_stacks(tools.pending())
        canvas.hotspot(room, BOARD)
        with canvas.clipped(room):
            canvas.rect(whole.inset(-4), palette.control, radius=8)
            canvas.rect(whole, palette.background.mixed(palette.text, 0.04))
            with canvas.clipped(shown):
                look.draw_backdrop(canvas, shown._replace(h=shown.h + 20), Frame())
            look.draw_scenery(canvas, shown, Frame(), seen)
            for x in columns[1:]:
                canvas.rect(Rect(self._box((x, 0)).x, shown.y, 1, shown.h), palette.text.faded(0.08))
            for y in rows[1:]:
                canvas.rect(Rect(shown.x, self._box((0, y)).y, shown.w, 1), palette.text.faded(0.08))
            for place in ((x, y) for y in rows for x in columns if board.rows[y][x]):
                for thing in preview.in_play(board, place):
                    preview.draw(canvas, self._box(place), thing)
            for place in marked:
                canvas.rect(self._box(place).inset(1), ALARM, radius=cell / 2, border=2.5)
            self._draw_cursor(canvas, board, preview, tools)

    def _draw_cursor(self, canvas: Canvas, board: Board, preview: Preview, tools: Tools) -> None:
        accent, under = preview.look.palette.accent, self._box(tools.cursor)
        cells = tools.outlined()
        if cells:
            first, last = self._box(cells[0]), self._box(cells[-1])
            outline = Rect(first.x, first.y, last.right - first.x, last.bottom - first.y)
            canvas.rect(outline, accent.faded(0.16), radius=4)
            canvas.rect(outline.inset(-1), accent, radius=4, border=2)
        if tools.brush and tools.tool in BRUSHES and not board.at(tools.cursor):
            with canvas.layer(opacity=0.4):
                preview.draw(canvas, under, Placed(tools.brush))
        canvas.rect(under.inset(-2), accent, radius=6, border=3)

    def _place(self, canvas: Canvas, room: Rect, size: Cell) -> None:
        inner = room.inset(_MARGIN)
        fits = min(_LARGEST_AT_FIRST, max(_SMALLEST_AT_FIRST, min(inner.w / size[0], inner.h / size[1])))
        self._room, self._cell = room, canvas.snap(self._chosen or fits) or 1
        self._short_side, middle = min(canvas.area.w, canvas.area.h), []
        for axis, half in enumerate((inner.w / self._cell / 2, inner.h / self._cell / 2)):
            at = self._middle[axis]
            if self._follow:
                at = min(max(at, self._follow[axis] + 1 - half), self._follow[axis] + half)
            middle.append(size[axis] / 2 if size[axis] <= 2 * half else min(max(at, half), size[axis] - half))
        self._middle, self._follow = (middle[0], middle[1]), None
        self._corner = canvas.snap(room.cx - middle[0] * self._cell), canvas.snap(room.cy - middle[1] * self._cell)

    def _in_cells(self, across: float, down: float) -> tuple[float, float]:
        room, (x, y) = self._room, self._corner
        return (room.x + across * room.w - x) / self._cell, (room.y + down * room.h - y) / self._cell

    def _box(self, cell: Cell) -> Rect:
        return Rect(
            self._corner[0] + cell[0] * self._cell, self._corner[1] + cell[1] * self._cell, self._cell, self._cell
        )
