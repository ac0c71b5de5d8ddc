"""Particles. Each flies on a fixed arc from its birth, so drawing them changes nothing."""

import cmath
import math
from collections import deque
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.graphics.camera import View
from tilewright.graphics.frame import Frame
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import WHITE, Color
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.paint.pen import Pen, sketched
from tilewright.graphics.paint.rasteriser import Bitmap

_ROOM_TO_TURN = 1.42
_GOLDEN_ANGLE = 2.39996


class Burst(NamedTuple):
    """How particles fly, in cells and seconds."""

    pieces: int
    """How many pieces fly."""
    speed: float
    """How fast they set off, in cells a second."""
    seconds: float
    """How long they last."""
    size: float
    """How large they are, in cells."""
    fall: float = 0
    """How strongly they are pulled down. A negative value lifts them."""
    flat: float = 1
    """How much of their speed is up and down."""
    round: bool = False
    """Whether they are discs, and not squares."""


DUST = Burst(5, 2.2, 0.3, 0.2, -3, 0.2, round=True)
"""A few round puffs that rise, for a jump or a landing."""
CHIPS = Burst(5, 3.5, 0.25, 0.1, 8)
"""A few small pieces, for a blow."""
GLITTER = Burst(7, 2.6, 0.55, 0.13, -1)
"""A few sparks that drift upward, for something collected."""
SHATTER = Burst(16, 6.5, 0.7, 0.22, 14)
"""Many quick pieces, for something destroyed."""
CONFETTI = Burst(30, 8, 1.4, 0.2, 7)
"""Many slow pieces, for a win."""


class Particles:
    """Bursts of small pieces. They are only drawn, and are no part of the world."""

    def __init__(self, most: int = 16) -> None:
        """Only the latest `most` bursts are kept."""
        self._bursts: deque[tuple[float, float, float, Burst, tuple[Color, ...]]] = deque(maxlen=most)

    def add(self, now: float, x: float, y: float, style: Burst, *colors: Color) -> None:
        """A burst from this point, in cells. With a `now` that is still to come, it waits until then."""
        self._bursts.append((now, x, y, style, colors or (WHITE,)))

    def draw(self, canvas: Canvas, view: View, frame: Frame) -> None:
        """Particles are drawn as crowds are. Bursts of one moment and kind go together."""
        places: dict[tuple[float, Burst, tuple[Color, ...]], list[complex]] = {}
        for born, x, y, style, colors in self._bursts:
            if born <= frame.now and frame.progress(born, style.seconds) < 1:
                places.setdefault((born, style, colors), []).append(complex(x, y))
        for (born, style, colors), middles in places.items():
            done = frame.progress(born, style.seconds)
            age = done * style.seconds
            flown = _fan(style.pieces) * cmath.rect(style.speed * age * (1 - done / 2), born * 7)
            points = np.add.outer(flown.real + 1j * (flown.imag * style.flat + style.fall * age**2 / 2), middles)
            spins = (np.arange(style.pieces) * 3 + int(done * 20)).repeat(len(middles)).reshape(points.shape)
            side = style.size * view.cell * (1 - done * 0.6) * _ROOM_TO_TURN
            box, frames = Rect.around(view.left, view.top, side, side), _frames(style.round)
            for index, color in enumerate(colors):
                own, turned = points[index :: len(colors)], spins[index :: len(colors)]
                canvas.batch(frames, box, view.cell, (own.real, own.imag, turned), color.faded(1 - done**2), True)


@lru_cache(maxsize=32)
def _fan(pieces: int) -> NDArray[np.complex128]:
    return np.array([cmath.rect(0.45 + index * 0.37 % 0.7, index * _GOLDEN_ANGLE) for index in range(pieces)])


@cache
def _frames(is_round: bool) -> list[Bitmap]:
    return [sketched(_piece, (is_round, 15 * turn), 20) for turn in range(1 if is_round else 6)]


def _piece(pen: Pen, is_round: bool, degrees: float) -> None:
    if is_round:
        pen.oval("white", 50, 50, 50 / _ROOM_TO_TURN)
    else:
        corners = [complex(50, 50) + cmath.rect(38, math.radians(degrees + 90 * at)) for at in range(5)]
        points = [(corner.real, corner.imag) for corner in corners]
        pen.shape("white", *points)
        pen.line("white", 16, *points)
