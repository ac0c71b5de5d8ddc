"""Art as code: shapes on a square of 100 units, drawn at whatever size they are shown."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tilewright.graphics.paint.rasteriser import Bitmap, Point, rasteriser


class Pen:
    """Colours are in CSS notation. y grows down."""

    def __init__(self, image: Any) -> None:
        self.image = image
        self.painter = rasteriser().painter(image)
        self._unit = self.painter.width / 100

    def shape(self, color: str, *points: Point) -> None:
        """Fill a polygon."""
        self.painter.polygon(color, [(x * self._unit, y * self._unit) for x, y in points])

    def oval(self, color: str, x: float, y: float, wide: float, tall: float = 0, turn: float = 0) -> None:
        """Around (x, y), with these radii; a circle if only one is given."""
        self.shape(color, *ellipse(x, y, wide, tall or wide, turn))

    def box(self, color: str, x: float, y: float, width: float, height: float, radius: float = 0) -> None:
        """Fill a rectangle, whose corners may be rounded."""
        corners = [value * self._unit for value in (x, y, x + width, y + height)]
        self.painter.box(color, corners, radius * self._unit)

    def line(self, color: str, width: float, *points: Point) -> None:
        """With round ends and joints."""
        self.painter.line(color, round(width * self._unit), [(x * self._unit, y * self._unit) for x, y in points])
        for x, y in points:
            self.oval(color, x, y, width / 2)


def ellipse(
    x: float, y: float, wide: float, tall: float, turn: float = 0, start: float = 0, end: float = 360
) -> list[Point]:
    """Points along an ellipse or an arc of one. Angles are in degrees, clockwise from the right."""
    spin = complex(math.cos(math.radians(turn)), math.sin(math.radians(turn)))
    steps = max(12, min(72, round(2 * max(wide, tall)) + 8))
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    points = (complex(wide * math.cos(angle), tall * math.sin(angle)) * spin for angle in angles)
    return [(x + point.real, y + point.imag) for point in points]


def sketched(draw: Callable[..., None], arguments: Sequence[object], pixels: int, oversampling: int = 3) -> Bitmap:
    side = pixels * oversampling
    pen = Pen(rasteriser().image(np.zeros((side, side, 4), np.uint8)))
    draw(pen, *arguments)
    return pen.painter.bitmap(oversampling)
