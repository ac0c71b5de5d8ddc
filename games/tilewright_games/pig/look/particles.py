"""Particles. Each flies on a fixed arc from its birth, so drawing them changes nothing."""

import math
from collections import deque
from typing import NamedTuple

from tilewright.view import Canvas, Color, Frame, Rect
from tilewright_games.pig.look.camera import View

_MOST_BURSTS = 16
_GOLDEN_ANGLE = 2.39996


class Style(NamedTuple):
    pieces: int
    speed: float
    seconds: float
    size: float
    fall: float = 0
    flat: float = 1
    """How much of their speed is up and down."""
    round: bool = False


DUST = Style(5, 2.2, 0.3, 0.2, -3, 0.2, round=True)
CHIPS = Style(5, 3.5, 0.25, 0.1, 8)
GLITTER = Style(7, 2.6, 0.55, 0.13, -1)
SHATTER = Style(16, 6.5, 0.7, 0.22, 14)
CONFETTI = Style(30, 8, 1.4, 0.2, 7)


class Sparks:
    def __init__(self) -> None:
        self._bursts: deque[tuple[float, float, float, Style, tuple[Color, ...]]] = deque(maxlen=_MOST_BURSTS)

    def add(self, now: float, x: float, y: float, style: Style, *colors: Color) -> None:
        self._bursts.append((now, x, y, style, colors))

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
