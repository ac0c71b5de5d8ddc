"""Icons, as strokes and fills on a 24 x 24 grid, so that they are sharp at any size."""

import math
from collections.abc import Sequence

from tilewright.graphics.paint.pen import Pen, sketched
from tilewright.graphics.paint.rasteriser import Bitmap

Path = Sequence[tuple[float, float]]

_STROKE = 2.7
_UNIT = 100 / 24
_OVERSAMPLING = 4


def _arc(x: float, y: float, radius: float, start: int, end: int) -> list[tuple[float, float]]:
    angles = (math.radians(start + (end - start) * step / 24) for step in range(25))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _mirrored(paths: Sequence[Path]) -> list[Path]:
    return [[(24 - x, y) for x, y in path] for path in paths]


def _transposed(paths: Sequence[Path]) -> list[Path]:
    return [[(y, x) for x, y in path] for path in paths]


def _star() -> Path:
    corners = [(9.5 if step % 2 == 0 else 4.3, math.radians(36 * step - 90)) for step in range(10)]
    points = [(12 + reach * math.cos(angle), 12.8 + reach * math.sin(angle)) for reach, angle in corners]
    return [*points, points[0]]


_LEFT: list[Path] = [[(19, 12), (5, 12)], [(11, 6), (5, 12), (11, 18)]]
_CHEVRON: list[Path] = [[(15, 5), (8, 12), (15, 19)]]
_CLOCKWISE: list[Path] = [_arc(12, 12.5, 7.5, 20, 325), [(19.5, 3.5), (19.5, 9), (14, 9)]]
_UNDO: list[Path] = [[(5, 9), *_arc(14, 14, 5, -90, 90), (8, 19)], [(9, 4.5), (4.5, 9), (9, 13.5)]]
_SPEAKER: Path = [(3, 10), (6, 10), (11, 5.5), (11, 18.5), (6, 14), (3, 14), (3, 10)]
_ACROSS: list[Path] = [[(3, 12), (21, 12)], [(5.5, 9.5), (3, 12), (5.5, 14.5)], [(18.5, 9.5), (21, 12), (18.5, 14.5)]]
_EYES: list[Path] = [[(x, 13), (x, 15)] for x in (9, 15)]

# A path that ends where it began is filled.
ICONS: dict[str, Sequence[Path]] = {
    "left": _LEFT,
    "right": _mirrored(_LEFT),
    "up": _transposed(_LEFT),
    "down": _transposed(_mirrored(_LEFT)),
    "less": _CHEVRON,
    "more": _mirrored(_CHEVRON),
    "undo": _UNDO,
    "clockwise": _CLOCKWISE,
    "anticlockwise": _mirrored(_CLOCKWISE),
    "menu": [[(5, y), (19, y)] for y in (6, 12, 18)],
    "check": [[(5, 13), (10, 18), (19, 7)]],
    "play": [[(8, 6), (18, 12), (8, 18), (8, 6)]],
    "star": [_star()],
    "drop": [[(12, 3), (12, 15)], [(6.5, 10), (12, 15.5), (17.5, 10)], [(5, 21), (19, 21)]],
    "dive": [[(6, y), (12, y + 5), (18, y)] for y in (3, 9.5, 16)],
    "swap": [[(4, 8), (20, 8)], [(16, 4), (20, 8), (16, 12)], [(20, 16), (4, 16)], [(8, 12), (4, 16), (8, 20)]],
    "sound": [_SPEAKER, _arc(11, 12, 5.5, -35, 35), _arc(11, 12, 10.5, -42, 42)],
    "muted": [_SPEAKER, [(16, 9), (22, 15)], [(22, 9), (16, 15)]],
    "bulb": [[(9.5, 16.5), *_arc(12, 9, 6, 135, 405), (14.5, 16.5)], [(10, 21), (14, 21)]],
    "lock": [[(6, 11), (18, 11), (18, 20), (6, 20), (6, 11)], [(8, 11), *_arc(12, 8, 4, 180, 360), (16, 11)]],
    "eye": [[*_arc(12, 19, 12.5, 215, 325), *_arc(12, 4.7, 12.5, 35, 145)], _arc(12, 12, 1.4, 0, 359)],
    "clock": [_arc(12, 12, 9, 0, 359), [(12, 7.5), (12, 12), (15.5, 14)]],
    "redo": _mirrored(_UNDO),
    "brush": [[(4.5, 19.5), (5.5, 15), (16.5, 4), (20, 7.5), (9, 18.5), (4.6, 19.5)]],
    "cross": [[(6, 6), (18, 18)], [(18, 6), (6, 18)]],
    "fill": [[(12, 4), *_arc(12, 14.5, 5.5, -30, 210), (12, 4)]],
    "line": [[(5, 19), (19, 5)]],
    "frame": [[(5, 6), (19, 6), (19, 18), (5, 18), (5, 6.1)]],
    "block": [[(5, 6), (19, 6), (19, 18), (5, 18), (5, 6)]],
    "select": [
        [(12 + 3.5 * x, 12 + 8 * y), (12 + 8 * x, 12 + 8 * y), (12 + 8 * x, 12 + 3.5 * y)]
        for x in (-1, 1)
        for y in (-1, 1)
    ],
    "pan": [*_ACROSS, *_transposed(_ACROSS)],
    "sliders": [[(4, 8), (20, 8)], [(9, 5), (9, 11)], [(4, 16), (20, 16)], [(15, 13), (15, 19)]],
    "stack": [[(4, 9), (12, 4.5), (20, 9), (12, 13.5), (4, 9)], [(4, 15), (12, 19.5), (20, 15)]],
    "search": [_arc(10.5, 10.5, 6, 0, 359), [(15, 15), (20, 20)]],
    "plus": [[(5, 12), (19, 12)], [(12, 5), (12, 19)]],
    "minus": [[(5, 12), (19, 12)]],
    "pause": [[(x, 6), (x, 18)] for x in (8.5, 15.5)],
    "bot": [[(12, 3), (12, 8), (3.5, 8), (3.5, 20), (20.5, 20), (20.5, 8), (12, 8)], *_EYES],
}


def draw_icon(name: str, size: int) -> Bitmap:
    return sketched(_trace, [name], size, _OVERSAMPLING)


def _trace(pen: Pen, name: str) -> None:
    for path in ICONS[name]:
        points = [(x * _UNIT, y * _UNIT) for x, y in path]
        if path[0] == path[-1]:
            pen.shape("white", *points)
        pen.line("white", _STROKE * _UNIT, *points)
