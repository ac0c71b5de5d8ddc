"""Hides what a world's `Sight` leaves out."""

import math
from collections.abc import Container
from itertools import groupby

from tilewright.core.components import Sight
from tilewright.core.geometry import Cell
from tilewright.core.maps import MAX_SIDE
from tilewright.graphics.camera import View
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Color
from tilewright.graphics.paint.geometry import Rect

_REMEMBERED = 0.62


def draw_fog(canvas: Canvas, view: View, sight: Sight, color: Color) -> None:
    """Over all that is not seen now; thinly, over what is remembered."""
    seen = sight.seen
    if seen is None:
        return
    cells = view.cells
    if not view.grid.is_square:
        for cell in view.cells_in_view(MAX_SIDE, MAX_SIDE):
            cover = _cover(cell, seen, sight.remembered)
            if cover:  # a little larger where it is opaque, so that nothing shows through the seams
                view.draw_cell(canvas, *cell, color.faded(cover), zoom=1.05 if cover == 1 else 1)
        return
    for y in range(math.floor(cells.y), math.ceil(cells.bottom)):
        x, row = math.floor(cells.x), range(math.floor(cells.x), math.ceil(cells.right))
        for cover, run in groupby(_cover((at, y), seen, sight.remembered) for at in row):
            length = len(list(run))
            if cover:
                canvas.rect(Rect(*view.point(x, y), length * view.cell, view.cell), color.faded(cover))
            x += length


def _cover(cell: Cell, seen: Container[Cell], remembered: Container[Cell]) -> float:
    """How much of a cell the fog hides, from 0 to 1."""
    if cell in seen:
        return 0
    return _REMEMBERED if cell in remembered else 1
