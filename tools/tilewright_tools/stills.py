"""Pictures drawn with no window: a game as it stands, a level, and a Tiled map."""

from collections.abc import Callable

import numpy as np

from tilewright.backend.desktop.graphics import render_offscreen, render_opaque
from tilewright.components import Sight
from tilewright.core.errors import InputError
from tilewright.graphics.frame import Frame
from tilewright.graphics.headless import HeadlessView
from tilewright.graphics.look_loading import look_for
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Color
from tilewright.graphics.paint.rasteriser import Bitmap, size_of
from tilewright.graphics.scenery import Scenery
from tilewright.levels.tiled.model import TiledMap
from tilewright.session.session import Session

SCREEN = (960, 720)
MOST_PIXELS = 16384**2
CLEAR = Color(0, 0, 0, 0)

_PANE = 2048
_CELL, _MARGIN, _LONGEST_SIDE = 64, 16, 2048


def screenshot(session: Session) -> Bitmap:
    return render_opaque(HeadlessView(session, calm=True).draw, *SCREEN)


def board_picture(session: Session) -> Bitmap:
    look, world = look_for(session), session.world
    world.set(Sight())
    sides = look.drawn_grid.bounds(world.width, world.height)[2:]
    cell = min(_CELL, (_LONGEST_SIDE - 2 * _MARGIN) / max(sides))
    width, height = (round(side * cell) + 2 * _MARGIN for side in sides)

    def draw(canvas: Canvas) -> None:
        canvas.background = look.palette.background
        look.draw_board(canvas, canvas.area.inset(_MARGIN / 2), Frame(peek=True))

    return render_opaque(draw, width, height)


def map_picture(tiled: TiledMap) -> Bitmap:
    """At its own pixel size, in panes that any graphics card can hold."""
    scenery = Scenery(tiled, things=True)
    whole = scenery.extent()
    width, height = int(whole.w), int(whole.h)
    if width * height > MOST_PIXELS:
        raise InputError(f"{tiled.part.path}: {width} x {height} pixels is past the limit of {MOST_PIXELS:,}")

    def pane(x: int, y: int) -> Callable[[Canvas], None]:
        def draw(canvas: Canvas) -> None:
            canvas.background = CLEAR
            scenery.draw(canvas, canvas.area.moved(whole.x + x, whole.y + y), canvas.area)

        return draw

    picture = np.zeros((height, width, 4), np.uint8)
    for y in range(0, height, _PANE):
        for x in range(0, width, _PANE):
            part = picture[y : y + _PANE, x : x + _PANE]
            part[:] = render_offscreen(pane(x, y), *size_of(part))
    return picture
