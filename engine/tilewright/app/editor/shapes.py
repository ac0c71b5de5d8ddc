"""The cells that a tool covers."""

from collections.abc import Callable

from tilewright.core.components import FACINGS
from tilewright.core.input import Cell


def line(start: Cell, end: Cell) -> list[Cell]:
    steps = max(1, abs(end[0] - start[0]), abs(end[1] - start[1]))
    return [
        (round(start[0] + (end[0] - start[0]) * at / steps), round(start[1] + (end[1] - start[1]) * at / steps))
        for at in range(steps + 1)
    ]


def block(corner: Cell, other: Cell) -> list[Cell]:
    """From the top left to the bottom right."""
    (left, right), (top, bottom) = map(sorted, zip(corner, other, strict=True))
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def frame(corner: Cell, other: Cell) -> list[Cell]:
    return [(x, y) for x, y in block(corner, other) if x in (corner[0], other[0]) or y in (corner[1], other[1])]


def region(start: Cell, belongs: Callable[[Cell], bool]) -> list[Cell]:
    cells, seen = [start], {start}
    for x, y in cells:
        for near in ((x + way.dx, y + way.dy) for way in FACINGS.values()):
            if near not in seen and belongs(near):
                seen.add(near)
                cells.append(near)
    return cells
