"""Draws a crowd, with no Python for each member."""

from collections.abc import Callable
from functools import lru_cache

from tilewright.graphics.assets.sheet import Animation
from tilewright.graphics.camera import View
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import WHITE, Color
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.paint.pen import Pen, sketched
from tilewright.graphics.paint.rasteriser import Bitmap
from tilewright.plugins.crowds.crowd import Crowd

CrowdArt = Animation | str | Callable[[Pen], None]

_LARGEST = 256


def draw_crowd(canvas: Canvas, view: View, crowd: Crowd, art: CrowdArt, size: float = 1) -> None:
    """Draw each member `size` cells wide. `art` is frames for the column `frame`, a dot's colour, or a drawing."""
    width = size * view.cell
    if isinstance(art, Animation):
        frames, tint = art.loaded()[0], art.tint
    else:
        pixels = min(_LARGEST, max(2, round(size * view.base * canvas.scale)))
        frames, tint = [_drawn(art if callable(art) else _dot, pixels)], WHITE if callable(art) else Color.of(art)
    box = Rect.around(*view.point(0.5, 0.5), width, width * frames[0].shape[0] / frames[0].shape[1])
    smooth = abs(width * canvas.scale - frames[0].shape[1]) > 0.5 and (
        not isinstance(art, Animation) or width * canvas.scale < frames[0].shape[1]
    )
    canvas.batch(frames, box, view.cell, (crowd.x, crowd.y, crowd.frame), tint, smooth)


@lru_cache(maxsize=64)
def _drawn(draw: Callable[[Pen], None], pixels: int) -> Bitmap:
    return sketched(draw, (), pixels)


def _dot(pen: Pen) -> None:
    pen.oval("white", 50, 50, 48)
