"""Particles. Each flies on a fixed arc from its birth, so drawing them changes nothing."""

import math
from collections import deque
from typing import NamedTuple

from tilewright.view.camera import View
from tilewright.view.look import Frame
from tilewright.view.paint.canvas import Canvas
from tilewright.view.paint.colors import WHITE, Color
from tilewright.view.paint.geometry import Rect

_GOLDEN_ANGLE = 2.39996


class Burst(NamedTuple):
    """How particles fly, in cells and seconds."""

    pieces: int
    speed: float
    seconds: float
    size: float
    fall: float = 0
    flat: float = 1
    """How much of their speed is up and down."""
    round: bool = False


DUST = Burst(5, 2.2, 0.3, 0.2, -3, 0.2, round=True)
CHIPS = Burst(5, 3.5, 0.25, 0.1, 8)
GLITTER = Burst(7, 2.6, 0.55, 0.13, -1)
SHATTER = Burst(16, 6.5, 0.7, 0.22, 14)
CONFETTI = Burst(30, 8, 1.4, 0.2, 7)


class Particles:
    def __init__(self, most: int = 16) -> None:
        """It keeps the latest `most` bursts."""
        self._bursts: deque[tuple[float, float, float, Burst, tuple[Color, ...]]] = deque(maxlen=most)

    def add(self, now: float, x: float, y: float, style: Burst, *colors: Color) -> None:
        """A burst from this point, in cells."""
        self._bursts.append((now, x, y, style, colors or (WHITE,)))

    def draw(self, canvas: Canvas, view: View, frame: Frame) -> None:
        for born, x, y, style, colors in self._bursts:
            if (done := frame.progress(born, style.seconds)) < 1:
                age, size = done * style.seconds, style.size * view.cell * (1 - done * 0.6)
                faded = [color.faded(1 - done**2) for color in colors]
                for index in range(style.pieces):
                    angle = index * _GOLDEN_ANGLE + born * 7
                    reach = style.speed * age * (1 - done / 2) * (0.45 + index * 0.37 % 0.7)
                    dy = reach * math.sin(angle) * style.flat + style.fall * age**2 / 2
                    box = Rect.around(*view.point(x + reach * math.cos(angle), y + dy), size, size)
                    radius, spin = (size, 0) if style.round else (size / 5, 40 * index + 300 * done)
                    canvas.rect(box, faded[index % len(faded)], radius=radius, angle=spin)
