"""The standard nouns, drawn. Each function takes a pen, the noun's colour, and how the thing is posed."""

import math
from collections.abc import Callable
from typing import NamedTuple

from tilewright.graphics.paint.colors import Color
from tilewright.graphics.paint.pen import Pen, ellipse

INK, WHITE = "#241c33", "#ffffff"


class Pose(NamedTuple):
    """How a creature is drawn in one frame."""

    dx: int = 1
    """The way that it looks, across."""
    dy: int = 0
    """The way that it looks, down."""
    beat: int = 0
    """0 or 1: the frame of its idle animation. A face blinks on 1."""
    joins: tuple[bool, bool, bool, bool] = (False, False, False, False)
    """Whether its own kind is to the left, right, above and below."""
    stride: int = 0
    """-1, 0 or 1: which foot is lifted."""
    talking: bool = False
    """Whether its mouth is open."""


def shade(color: str, amount: float) -> str:
    """Lighter for an amount above 0, darker for one below."""
    return Color.of(color).mixed(Color.of(WHITE if amount > 0 else INK), abs(amount)).code


def eyes(pen: Pen, pose: Pose, y: float, apart: float = 12, size: float = 5, color: str = INK) -> None:
    for side in (-1, 1):
        x, level = 50 + side * apart + 5 * pose.dx, y + 4 * pose.dy
        if pose.beat:
            pen.line(color, 3, (x - size, level), (x + size, level))
        else:
            pen.oval(color, x, level, size, size * 1.25)
            pen.oval(WHITE if color == INK else INK, x + size * 0.3, level - size * 0.4, size * 0.36)


def smile(pen: Pen, pose: Pose, y: float, wide: float = 6) -> None:
    if pose.talking:
        pen.oval(INK, 50 + 5 * pose.dx, y + 4, wide * 0.75, 5)
        pen.oval("#f58a8f", 50 + 5 * pose.dx, y + 6.5, wide * 0.45, 2.2)
    else:
        pen.line(INK, 2.8, *ellipse(50 + 5 * pose.dx, y + 3 * pose.dy, wide, 4, 0, 25, 155))


def _lift(pose: Pose, side: int) -> float:
    return 8 if pose.stride == side else 0


def lele(pen: Pen, color: str, pose: Pose) -> None:
    """A small farmer in a straw hat."""
    for side in (-1, 1):
        pen.oval(shade(color, -0.35), 50 + side * (15 + _lift(pose, side)), 88 - _lift(pose, side), 10, 6)
    pen.oval(color, 50, 58, 32, 30)
    eyes(pen, pose, 57)
    smile(pen, pose, 67)
    pen.shape("#f4cd6b", *ellipse(50, 32, 22, 24, 0, 180, 360))
    pen.box("#e2574c", 28, 24, 44, 8)
    pen.oval("#e3b24f", 50, 35, 42, 6.5)


def wawa(pen: Pen, color: str, pose: Pose) -> None:
    """A frog in a headband."""
    for side in (-1, 1):
        pen.oval(shade(color, -0.25), 50 + side * (27 + _lift(pose, side) / 2), 85 - _lift(pose, side), 16, 7)
        pen.oval(color, 50 + side * 18, 29, 15)
    pen.oval(color, 50, 59, 37, 29)
    pen.oval(shade(color, 0.55), 50, 76, 21, 11)
    pen.line("#e2574c", 7, (17, 48), (83, 48))
    for lift in (-9, 7):
        pen.line("#e2574c", 5, (50 - 34 * (pose.dx or 1), 48), (50 - 45 * (pose.dx or 1), 48 + lift))
    for side in (-1, 1):
        pen.oval(WHITE, 50 + side * 18 + 2 * pose.dx, 28, 10.5)
    eyes(pen, pose, 28, 18, 4.5)
    smile(pen, pose, 59, 14)


def maskr(pen: Pen, color: str, pose: Pose) -> None:
    """A cloak and a mask."""
    hem = (87, 92 - _lift(pose, 1)), (68, 84), (50 + 6 * pose.stride, 93), (32, 84), (13, 92 - _lift(pose, -1))
    pen.shape(color, *ellipse(50, 42, 30, 33, 0, 180, 360), *hem)
    x = 50 + 4 * pose.dx
    pen.oval("#fff8ec", x, 46, 22, 25)
    pen.line("#e2574c", 3, (x - 8, 34), (x - 5, 26), (x, 32), (x + 5, 26), (x + 8, 34))
    eyes(pen, pose, 47, 9, 4)
    smile(pen, pose, 57, 5)


def pig(pen: Pen, color: str, pose: Pose) -> None:
    for side in (-1, 1):
        pen.box(shade(color, -0.3), 43 + side * 19, 76 - _lift(pose, side), 14, 17, 4)
        pen.shape(shade(color, -0.18), (50 + side * 12, 28), (50 + side * 37, 12), (50 + side * 35, 44))
    pen.oval(color, 50, 55, 39, 32)
    eyes(pen, pose, 46, 18, 4.5)
    x, y = 50 + 7 * pose.dx, 63 + 3 * pose.dy - 2 * pose.talking
    if pose.talking:
        pen.oval(INK, x, y + 14, 7, 6)
    pen.oval("#f58a8f", x, y, 15, 11)
    for side in (-1, 1):
        pen.oval("#a84556", x + side * 5.5, y, 2.8, 4)


def slime(pen: Pen, color: str, pose: Pose) -> None:
    pen.shape(color, *ellipse(50, 80, 39, 52, 0, 180, 360), *ellipse(50, 80, 39, 11, 0, 0, 180))
    pen.oval(shade(color, 0.6), 32, 47, 5, 9, 30)
    eyes(pen, pose, 62)
    smile(pen, pose, 73)


def creature(pen: Pen, color: str, pose: Pose) -> None:
    """A noun with no art of its own. Its name goes on its belly."""
    for side in (-1, 1):
        pen.oval(shade(color, -0.3), 50 + side * 18, 90, 11, 6)
    pen.box(color, 12, 12, 76, 78, 26)
    eyes(pen, pose, 35, color=INK if Color.of(color).contrast(Color.of(INK)) > 3 else WHITE)


def skull(pen: Pen, color: str, pose: Pose) -> None:
    pen.oval(color, 50, 45, 32, 30)
    pen.box(color, 32, 60, 36, 26 + 3 * pose.beat, 8)
    for side in (-1, 1):
        pen.oval(INK, 50 + side * 13, 47, 9, 10)
        pen.oval("#ff5a5f", 50 + side * 13, 49, 2.5 + pose.beat)
        pen.line(INK, 2.5, (50 + side * 6, 76), (50 + side * 6, 86 + 3 * pose.beat))
    pen.shape(INK, (50, 58), (55, 68), (45, 68))


_HAZARD_OUTLINE = (("#ffffff", 12), (INK, 7))
"""Light and dark, so that it shows against any sky."""


def nail(pen: Pen, color: str, pose: Pose) -> None:
    for tone, width in _HAZARD_OUTLINE:
        for x in (21, 50, 79):
            pen.line(tone, width, (x - 13, 90), (x, 26), (x + 13, 90))
    for x in (21, 50, 79):
        pen.shape(color, (x - 13, 90), (x, 26), (x + 13, 90))
        pen.shape(shade(color, -0.3), (x, 90), (x, 26), (x + 13, 90))
    pen.box(shade(color, -0.45), 5, 86, 90, 10, 3)


def saw(pen: Pen, color: str, pose: Pose) -> None:
    teeth = [(reach, math.radians(30 * tooth + 15 * pose.beat)) for tooth in range(12) for reach in (44, 32)]
    points = [(50 + reach * math.cos(angle), 50 + reach * math.sin(angle)) for reach, angle in teeth]
    for tone, width in _HAZARD_OUTLINE:
        pen.line(tone, width, *points, points[0])
    pen.shape(color, *points)
    for radius, tone in ((21, shade(color, -0.25)), (9, "#e2574c"), (3.5, INK)):
        pen.oval(tone, 50, 50, radius)


def rock(pen: Pen, color: str, pose: Pose) -> None:
    outline = [(17, 72), (21, 42), (41, 23), (67, 25), (83, 50), (82, 75), (64, 84), (32, 83), (17, 72)]
    pen.shape(shade(color, -0.22), *outline)
    pen.line(shade(color, -0.22), 8, *outline)
    pen.shape(color, (20, 62), (23, 42), (42, 23), (66, 25), (79, 48), (60, 66))
    pen.line(shade(color, 0.4), 4, (32, 44), (45, 32), (57, 33))


def flag(pen: Pen, color: str, pose: Pose) -> None:
    wave = [(32 + step * 5, 4 * math.sin(step * 0.7 + 2.2 * pose.beat) * step / 10) for step in range(11)]
    top = [(x, 16 + lift + step * 1.8) for step, (x, lift) in enumerate(wave)]
    pen.shape(color, *top, *reversed([(x, 56 + lift - step * 1.8) for step, (x, lift) in enumerate(wave)]))
    pen.oval(shade(color, -0.55), 30, 86, 15, 6)
    pen.line("#f3ead8", 6, (30, 14), (30, 84))


def grass(pen: Pen, color: str, pose: Pose) -> None:
    _patch(pen, shade(color, -0.68), pose)
    for x, y in ((30, 46), (68, 78)):
        for lean in (-11, 0, 11):
            pen.line(shade(color, -0.1), 4.5, (x + lean * 0.4, y), (x + lean + 4 * pose.beat, y - 23 + abs(lean) * 0.6))


def water(pen: Pen, color: str, pose: Pose) -> None:
    _patch(pen, shade(color, -0.32), pose)
    for x, y in ((18 + 7 * pose.beat, 32), (48 - 7 * pose.beat, 68)):
        pen.line(shade(color, 0.3), 4, *((x + step * 4, y + 3 * math.sin(step * 0.8)) for step in range(9)))


def lava(pen: Pen, color: str, pose: Pose) -> None:
    _patch(pen, shade(color, -0.14), pose)
    for x, y, size in ((30, 32, 9 - 4 * pose.beat), (68, 64, 6 + 5 * pose.beat), (30, 76, 4)):
        pen.oval("#ffc94a", x, y, size)
        pen.oval("#fff0b8", x - size / 3, y - size / 3, size / 3)


def wall(pen: Pen, color: str, pose: Pose) -> None:
    _patch(pen, shade(color, -0.62), pose)
    for x, y, width in ((5, 6, 56), (66, 6, 29), (5, 53, 29), (39, 53, 56)):
        pen.box(shade(color, -0.34), x, y, width, 41, 7)
        pen.box(shade(color, -0.18), x, y, width, 34, 7)


def hedge(pen: Pen, color: str, pose: Pose) -> None:
    _patch(pen, shade(color, -0.5), pose)
    for x, y, size, light in ((30, 68, 23, -0.3), (70, 70, 22, -0.34), (69, 32, 23, -0.2), (31, 30, 22, -0.12)):
        pen.oval(shade(color, light), x, y, size)
        pen.oval(shade(color, light + 0.2), x - 6, y - 7, 6, 4, -30)


def key(pen: Pen, color: str, pose: Pose) -> None:
    pen.line(color, 9, *ellipse(29, 50, 15, 15))
    pen.line(color, 9, (46, 50), (86, 50), (86, 65))
    pen.line(color, 8, (71, 50), (71, 62))


def door(pen: Pen, color: str, pose: Pose) -> None:
    for tone, inset in ((shade(color, -0.45), 0), (color, 7)):
        pen.shape(tone, *ellipse(50, 42, 38 - inset, 38 - inset, 0, 180, 360), (88 - inset, 96), (12 + inset, 96))
    pen.oval(INK, 50, 50, 8)
    pen.shape(INK, (50, 50), (57, 74), (43, 74))


def box(pen: Pen, color: str, pose: Pose) -> None:
    pen.box(color, 14, 14, 72, 72, 8)
    pen.box(shade(color, -0.35), 24, 24, 52, 52, 2)
    pen.line(color, 9, (26, 26), (74, 74))
    pen.line(shade(color, 0.12), 9, (74, 26), (26, 74))


def truffle(pen: Pen, color: str, pose: Pose) -> None:
    for tone, grow in ((shade(color, -0.5), 3), (color, 0)):
        for x, y, size in ((36, 66, 20), (63, 68, 20), (50, 50, 22)):
            pen.oval(tone, x, y, size + grow)
    for x, y in ((42, 44), (58, 54), (33, 66), (50, 70), (68, 72)):
        pen.oval(shade(color, 0.35), x, y, 3.5, 2.5, -30)


def spot(pen: Pen, color: str, pose: Pose) -> None:
    for x, y in ((7, 7), (93, 7), (7, 93), (93, 93)):
        pen.line(color, 6, (x, y + (50 - y) * 0.45), (x, y), (x + (50 - x) * 0.45, y))
    pen.oval(color, 50, 50, 7 + 2 * pose.beat)


def belt(pen: Pen, color: str, pose: Pose) -> None:
    pen.box(shade(color, -0.62), 3, 3, 94, 94, 10)
    for along in (-22 + 10 * pose.beat, 10 + 10 * pose.beat):
        arrow = ((along - 8, -22), (along + 10, 0), (along - 8, 22))
        pen.line(color, 8, *((50 + a * pose.dx - b * pose.dy, 50 + a * pose.dy + b * pose.dx) for a, b in arrow))


def level(pen: Pen, color: str, pose: Pose) -> None:
    """A tiny map with a path through it."""
    pen.box(shade(color, -0.55), 10, 10, 80, 80, 16)
    pen.box(color, 17, 17, 66, 66, 11)
    pen.line(shade(color, -0.55), 6, (32, 68), (32, 50), (66, 50), (66, 34))
    for x, y in ((32, 68), (66, 33)):
        pen.oval(WHITE, x, y, 7 + pose.beat if y < 50 else 7)


def _patch(pen: Pen, color: str, pose: Pose) -> None:
    """Ground that runs into its neighbours, and is rounded where it ends."""
    left, right, up, down = (30 if joined else -2 for joined in pose.joins)
    pen.box(color, -left, -up, 100 + left + right, 100 + up + down, 16)


Drawing = Callable[[Pen, str, Pose], None]

ALIVE: dict[str, Drawing] = {draw.__name__: draw for draw in (lele, wawa, maskr, pig, slime)}
GROUND: dict[str, Drawing] = {draw.__name__: draw for draw in (grass, water, lava, belt, spot, wall, hedge)}
OBJECTS: dict[str, Drawing] = {
    draw.__name__: draw for draw in (skull, nail, saw, rock, flag, key, door, box, level, truffle)
}


def drawing_of(noun: str) -> Drawing | None:
    return GROUND.get(noun) or OBJECTS.get(noun) or ALIVE.get(noun)
