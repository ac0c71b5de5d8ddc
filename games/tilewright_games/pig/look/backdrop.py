"""The sky, and three ranges of hills that slide past at their own speeds."""

import math
from typing import NamedTuple

from tilewright.view import (
    Canvas,
    Color,
    Pen,
    Rect,
    shade,
)


class Sky(NamedTuple):
    top: str
    horizon: str
    sun: str
    hills: tuple[str, str, str]
    """From far to near."""
    grass: str
    earth: str
    starry: bool = False


SKIES = {
    "morning": Sky("#3f7fd0", "#bfe3ef", "#fff4c4", ("#8fb8dc", "#6fa5c0", "#568f9f"), "#78cc58", "#6b4a3c"),
    "lagoon": Sky("#1f7a8c", "#b5e6c8", "#f6ffd9", ("#7cc2b0", "#55a596", "#3b857f"), "#9bd84e", "#4f4638"),
    "dusk": Sky("#4b3a86", "#f7a773", "#ffe3a3", ("#c47f86", "#96607f", "#6c4870"), "#e3b653", "#6e3f3a"),
    "night": Sky("#141538", "#4b4390", "#f2eefc", ("#3b3779", "#302e68", "#262656"), "#58c7b0", "#4a4468", True),
    "embers": Sky("#2b1233", "#c4483f", "#ffb870", ("#8c3343", "#68283f", "#471e38"), "#c9a24f", "#43303a", True),
    "cavern": Sky("#10161f", "#24394a", "#24394a", ("#223442", "#1c2b38", "#16222d"), "#5fa89a", "#54505f", True),
    "snow": Sky("#5f7fb5", "#dfe9f7", "#ffffff", ("#c3d2ea", "#a5b9db", "#869fc8"), "#f4f8ff", "#5d6683"),
    "noon": Sky("#2f9be0", "#f3ecc0", "#fffbe0", ("#e0c58f", "#cfa76c", "#b3854f"), "#e8cf7f", "#96603a"),
    "dawn": Sky("#6a6fc0", "#ffd0c0", "#fff0d0", ("#d3a5bf", "#ad8fb8", "#8377a8"), "#a5dc7a", "#70505a"),
}

_DEPTHS = (0.1, 0.22, 0.4)
_SLICES = 8
"""A range repeats after this many square pictures."""


def draw_backdrop(canvas: Canvas, area: Rect, sky: Sky, x: float, height: float, now: float) -> None:
    """`x` is how far the view has gone right, in layout units; `height` how high it is, from 0 to 1."""
    side = canvas.snap(min(area.h * 0.36, 240))
    tops = [area.bottom - side * (1.75 - 0.36 * rank) + height * side * 2 * depth for rank, depth in enumerate(_DEPTHS)]
    canvas.rect(area._replace(h=min(area.h, tops[0] + side - area.y)), Color.of(sky.top), fade_to=Color.of(sky.horizon))
    sun = Rect.around(area.x + area.w * 0.76, area.y + area.h * 0.24, side * 0.36, side * 0.36)
    canvas.rect(sun.inset(-side * 0.06), Color.of(sky.sun).faded(0.3), radius=side, blur=side * 0.14)
    canvas.rect(sun, Color.of(sky.sun), radius=side)

    if sky.starry:
        canvas.kept(_draw_stars, area, side * 0.05, round(x * 0.02), int(now * 3))
    for cloud in () if sky.starry else range(5):
        canvas.sketch(_cloud, _scattered(area, cloud, side * 0.7, x * 0.05 + now * 5, 0.3), 1 - cloud % 2 * 2)

    for rank, (color, depth, top) in enumerate(zip(sky.hills, _DEPTHS, tops, strict=True)):
        canvas.rehearse(_draw_range, side, color, rank)
        first, offset = divmod(x * depth, side)
        for index in range(int((area.w + offset) // side) + 1):
            box = Rect(area.x - canvas.snap(offset) + index * side, top, side, side)
            canvas.sketch(_hills, box, color, rank, (index + int(first)) % _SLICES)
        foot, hidden = top + side - 1, min([area.bottom, *(nearer + side * 0.7 for nearer in tops[rank + 1 :])])
        if foot < hidden:
            canvas.rect(Rect(area.x, foot, area.w, hidden - foot), Color.of(color))


def _scattered(area: Rect, index: int, size: float, drift: float, depth: float) -> Rect:
    """A place in the upper `depth` of the sky. What drifts out on the left comes back on the right."""
    x = (index * 0.618 % 1 * (area.w + size) - drift) % (area.w + size) - size
    return Rect(area.x + x, area.y + (index * index * 0.377 + index * 0.13) % 1 * area.h * depth, size, size)


def _draw_stars(canvas: Canvas, area: Rect, size: float, drift: int, beat: int) -> None:
    for star in range(36):
        canvas.sketch(_star, _scattered(area, star, size, drift, 0.55), (20, 30, 46)[(star + (beat + star) // 4) % 3])


def _draw_range(canvas: Canvas, side: float, color: str, rank: int) -> None:
    for index in range(_SLICES):
        canvas.sketch(_hills, Rect(index * side, 0, side, side), color, rank, index)


def _hills(pen: Pen, color: str, rank: int, index: int) -> None:
    def ridge(x: float) -> float:
        turn = (index + x / 100) * math.tau / _SLICES
        peaks = abs(math.sin(2.5 * turn + 1)) * 2 - 1 if rank == 0 else math.sin((2 + rank) * turn + rank)
        return 32 + (17 - 4 * rank) * peaks + 9 * math.sin(2 * turn + 4 * rank) + 2 * math.sin(9 * turn)

    pen.shape(color, (-4, 104), *((x, ridge(x)) for x in range(-4, 106, 2)), (104, 104))
    for x in (18 + index * 7 % 13, 62 + index * 11 % 23) if rank == 2 and index % 3 else ():
        y = ridge(x)
        pen.line(color, 1.6, (x, y + 2), (x, y - 8))
        pen.oval(shade(color, 0.04), x, y - 9, 4.5, 6)


def _cloud(pen: Pen, lean: int) -> None:
    for x, y, radius in ((50 - 22 * lean, 52, 10), (50 - 7 * lean, 45, 15), (50 + 13 * lean, 50, 12)):
        pen.oval("#ffffff70", x, y, radius)
    pen.box("#ffffff70", 12, 50, 76, 13, 6.5)


def _star(pen: Pen, reach: float) -> None:
    corners = ((math.radians(45 * corner), reach if corner % 2 == 0 else reach / 3) for corner in range(8))
    pen.shape("#fff6dfc0", *((50 + far * math.cos(angle), 50 + far * math.sin(angle)) for angle, far in corners))
