"""The cells that a tool covers."""

from collections.abc import Callable

from tilewright.core.geometry import Cell, Grid, Staggered


def line(grid: Grid, start: Cell, end: Cell) -> list[Cell]:
    if isinstance(grid, Staggered):
        (x, y), (to_x, to_y), steps = grid.middle(*start), grid.middle(*end), max(1, grid.steps(start, end))
        points = ((x + (to_x - x) * at / steps, y + (to_y - y) * at / steps) for at in range(steps + 1))
        return [grid.cell_at(across + 1e-4, down + 2e-4) for across, down in points]  # a hair off every edge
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


def region(grid: Grid, start: Cell, belongs: Callable[[Cell], bool]) -> list[Cell]:
    cells, seen = [start], {start}
    for cell in cells:
        for near in grid.beside(cell):
            if near not in seen and belongs(near):
                seen.add(near)
                cells.append(near)
    return cells
