"""The pictures, as functions of a `Pen`. Each gem has a shape of its own, so that colour is not the only signal."""

import math
from collections.abc import Callable

from tilewright.view import Color, Pen

Points = list[tuple[float, float]]

WHITE, BLACK = Color.of("#ffffff"), Color.of("#000000")


def regular(corners: int, radius: float, turn: float = 0, y: float = 50, inner: float = 1) -> Points:
    """A polygon around (50, y). With `inner`, every second corner is drawn in by that share, which makes a star."""
    points = []
    for corner in range(corners):
        angle, reach = math.radians(turn + 360 * corner / corners), radius * (inner if corner % 2 else 1)
        points.append((50 + reach * math.sin(angle), y - reach * math.cos(angle)))
    return points


GEMS: dict[str, tuple[str, Points]] = {
    "ruby": ("#f2455c", regular(4, 47, 45)),
    "amber": ("#ffb52e", regular(3, 46, y=60)),
    "jade": ("#35cf86", regular(6, 41)),
    "sapphire": ("#3d9bff", [(50, 6), (86, 50), (50, 94), (14, 50)]),
    "amethyst": ("#b768f5", regular(5, 42, y=54)),
    "pearl": ("#e9e4f2", regular(16, 37)),
}
"""Each gem's colour and outline."""


def gem(code: str, outline: Points) -> Callable[[Pen], None]:
    """A cut stone: facets around a flat top, lit from the upper left."""
    color = Color.of(code)
    middle_y = sum(y for _, y in outline) / len(outline)
    table = [(50 + (x - 50) * 0.55, middle_y + (y - middle_y) * 0.55 - 2) for x, y in outline]

    def draw(pen: Pen) -> None:
        pen.line(color.mixed(BLACK, 0.55).code, 6, *outline, outline[0])
        for index, corner in enumerate(outline):
            before = outline[index - 1]
            light = (100 + 2 * middle_y - corner[0] - before[0] - corner[1] - before[1]) / 200
            shade = color.mixed(WHITE, light) if light > 0 else color.mixed(BLACK, -light * 0.7)
            pen.shape(shade.code, before, corner, table[index], table[index - 1])
        pen.shape(color.mixed(WHITE, 0.18).code, *table)

    return draw


def stone(pen: Pen) -> None:
    pen.box("#191430", 2, 2, 96, 96, 16)
    pen.box("#4d4670", 6, 6, 88, 84, 14)
    pen.line("#3b3559", 4, (24, 34), (44, 44), (40, 66))
    pen.line("#655d8e", 4, (58, 22), (76, 22))


def ice(pen: Pen) -> None:
    pen.box("#bfeeff", 1, 1, 98, 98, 12)
    pen.box("#6fb6de", 6, 6, 88, 88, 9)
    pen.line("#e6f9ff", 4, (12, 28), (28, 12))
    pen.line("#e6f9ff", 4, (74, 88), (88, 74))


def power(pen: Pen, kind: str) -> None:
    """Drawn over a special gem."""
    if kind == "star":
        pen.shape("#2a1c4a", *regular(10, 33, inner=0.5, y=52))
        pen.shape("white", *regular(10, 26, inner=0.45, y=52))
    elif kind == "bomb":
        pen.oval("white", 50, 54, 21)
        pen.oval("#2a1c4a", 50, 54, 16)
        pen.line("white", 5, (58, 40), (68, 27))
    else:
        arrow = [(14, 50), (32, 35), (32, 44), (68, 44), (68, 35), (86, 50), (68, 65), (68, 56), (32, 56), (32, 65)]
        points: Points = [(x, y) if kind == "row" else (y, x) for x, y in arrow]
        pen.line("#2a1c4a", 6, *points, points[0])
        pen.shape("white", *points)


BY_NAME: dict[str, Callable[[Pen], None]] = {"stone": stone, "ice": ice}
BY_NAME |= {name: gem(color, outline) for name, (color, outline) in GEMS.items()}
