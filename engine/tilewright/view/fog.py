"""Hides what a world's `Sight` leaves out."""

import math
from itertools import groupby

from tilewright.components import Sight
from tilewright.view.camera import View
from tilewright.view.paint.canvas import Canvas
from tilewright.view.paint.colors import Color
from tilewright.view.paint.geometry import Rect

_REMEMBERED = 0.62


def draw_fog(canvas: Canvas, view: View, sight: Sight, color: Color) -> None:
    """Over all that is not seen now; thinly, over what is remembered."""
    if (seen := sight.seen) is None:
        return
    cells = view.cells
    for y in range(math.floor(cells.y), math.ceil(cells.bottom)):
        x, row = math.floor(cells.x), range(math.floor(cells.x), math.ceil(cells.right))
        for cover, run in groupby(
            0 if (at, y) in seen else _REMEMBERED if (at, y) in sight.remembered else 1 for at in row
        ):
            length = len(list(run))
            if cover:
                canvas.rect(Rect(*view.point(x, y), length * view.cell, view.cell), color.faded(cover))
            x += length
