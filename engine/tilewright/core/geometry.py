"""The shapes that a board's cells can have.

A grid answers two kinds of question. Rules ask which cells are beside each other, in whole numbers. Looks ask where a
cell lies, in *board units*: the box around one cell is one unit wide.
"""

import math
from dataclasses import dataclass, replace

Cell = tuple[int, int]
Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, width and height, in board units."""

_FOUR_WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_SIX_WAYS = (*_FOUR_WAYS, (1, -1), (-1, 1))


@dataclass(frozen=True)
class Grid:
    """How the cells of a board lie. This base class is the grid of squares."""

    name: str = "square"
    """What a level's `grid` calls it."""
    cell_height: float = 1
    """The height of the box around a cell, in board units."""

    @property
    def is_square(self) -> bool:
        """Whether this is the plain grid of squares."""
        return self.name == "square"

    @property
    def is_hexagonal(self) -> bool:
        """Whether a cell has six neighbours."""
        return len(self.ways) == len(_SIX_WAYS)

    @property
    def ways(self) -> tuple[Cell, ...]:
        """The steps from a cell to those beside it, in the coordinates that `straightened` gives."""
        return _FOUR_WAYS

    @property
    def outline(self) -> tuple[Point, ...]:
        """The corners of a cell, in shares of its box."""
        return (0, 0), (1, 0), (1, 1), (0, 1)

    def straightened(self, cell: Cell) -> Cell:
        """The cell in coordinates in which a step is the same offset everywhere. On hexagons these are called axial."""
        return cell

    def unstraightened(self, cell: Cell) -> Cell:
        """The reverse of `straightened`."""
        return cell

    def beside(self, cell: Cell) -> list[Cell]:
        """The cells that share a side with this one, on the map or off it."""
        x, y = cell
        return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]

    def steps(self, start: Cell, end: Cell) -> int:
        """The fewest steps between two cells, with nothing in the way."""
        (x, y), (to_x, to_y) = self.straightened(start), self.straightened(end)
        return abs(to_x - x) + abs(to_y - y)

    def corner(self, x: float, y: float) -> Point:
        """The top left of a cell's box. A fractional place lies between its cells. It also takes numpy arrays."""
        return x, y

    def middle(self, x: float, y: float) -> Point:
        """The middle of a cell."""
        left, top = self.corner(x, y)
        return left + 0.5, top + self.cell_height / 2

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell that holds a point, which may be off the map."""
        return math.floor(x), math.floor(y)

    def depth(self, x: float, y: float) -> Point:
        """A key for the drawing order: from the top of the screen down, and then from the left."""
        left, top = self.corner(x, y)
        return top, left

    def bounds(self, width: int, height: int) -> Box:
        """The box around a whole map."""
        columns, rows = (0, min(1, width - 1), width - 1), (0, min(1, height - 1), height - 1)
        lefts, tops = zip(*(self.corner(x, y) for x in columns for y in rows), strict=True)
        return min(lefts), min(tops), max(lefts) + 1 - min(lefts), max(tops) + self.cell_height - min(tops)

    def covering(self, box: Box) -> tuple[range, range]:
        """Columns and rows that hold every cell which shows in the box."""
        left, top, width, height = box
        corners = [self.cell_at(x, y) for x in (left, left + width - 1e-6) for y in (top, top + height - 1e-6)]
        xs, ys = zip(*corners, strict=True)
        return range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)


@dataclass(frozen=True)
class Isometric(Grid):
    """Squares seen from one corner: x runs down to the right, and y down to the left."""

    @property
    def outline(self) -> tuple[Point, ...]:
        return (0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)

    def corner(self, x: float, y: float) -> Point:
        return (x - y) / 2, (x + y) * self.cell_height / 2

    def cell_at(self, x: float, y: float) -> Cell:
        across, down = x - 0.5, y / self.cell_height
        return math.floor(down + across), math.floor(down - across)


@dataclass(frozen=True, kw_only=True)
class Staggered(Grid):
    """Every second row, or column, is shifted by half a cell. The cells are hexagons, or diamonds with four sides."""

    shifts_columns: bool
    shifts_odd: bool
    sides: int
    side: float = 0
    """The length of the two sides that are upright, or with shifted columns level, in board units."""

    @property
    def ways(self) -> tuple[Cell, ...]:
        return _SIX_WAYS[: self.sides]

    @property
    def outline(self) -> tuple[Point, ...]:
        half = self.side / self._depth / 2
        corners = (0.5, 0), (1, 0.5 - half), (1, 0.5 + half), (0.5, 1), (0, 0.5 + half), (0, 0.5 - half)
        return tuple(self._turned(*corner) for corner in corners)

    def straightened(self, cell: Cell) -> Cell:
        place, line = cell[::-1] if self.shifts_columns else cell
        along = place - self._lean(line)
        return (along, line) if self.is_hexagonal else (along, along + line)

    def unstraightened(self, cell: Cell) -> Cell:
        along, line = cell if self.is_hexagonal else (cell[0], cell[1] - cell[0])
        place = along + self._lean(line)
        return (line, place) if self.shifts_columns else (place, line)

    def beside(self, cell: Cell) -> list[Cell]:
        x, y = self.straightened(cell)
        return [self.unstraightened((x + dx, y + dy)) for dx, dy in self.ways]

    def steps(self, start: Cell, end: Cell) -> int:
        if not self.is_hexagonal:
            return super().steps(start, end)
        (x, y), (to_x, to_y) = self.straightened(start), self.straightened(end)
        return max(abs(to_x - x), abs(to_y - y), abs(to_x + to_y - x - y))

    def corner(self, x: float, y: float) -> Point:
        place, line = self._turned(x, y)
        shift = abs((line + self.shifts_odd) % 2 - 1) / 2  # a zigzag, so that it also holds between two lines
        return self._turned((place + shift) * self._length, line * self._pitch)

    def cell_at(self, x: float, y: float) -> Cell:
        along, across = self._turned(x, y)
        line, place = math.floor(across / self._pitch), math.floor(along / self._length)
        near = [(place - back, line - up) for up in (0, 1) for back in (0, 1)]
        cells = [cell[::-1] if self.shifts_columns else cell for cell in near]
        return min(cells, key=lambda cell: self._how_far_out(cell, x, y))

    def covering(self, box: Box) -> tuple[range, range]:
        columns, rows = super().covering(box)
        return range(columns.start - 1, columns.stop + 1), range(rows.start - 1, rows.stop + 1)

    def with_other_lines_shifted(self) -> "Staggered":
        """The same cells, counted from one line further on."""
        old, new = ("odd", "even") if self.shifts_odd else ("even", "odd")
        return replace(self, name=self.name.replace(old, new), shifts_odd=not self.shifts_odd)

    # The sums are written for shifted rows. A *line* is a row or, with shifted columns, a column.

    @property
    def _length(self) -> float:
        """Of a cell, along its line."""
        return self.cell_height if self.shifts_columns else 1

    @property
    def _depth(self) -> float:
        """Of a cell, across its line."""
        return 1 if self.shifts_columns else self.cell_height

    @property
    def _pitch(self) -> float:
        """From one line to the next."""
        return (self._depth + self.side) / 2

    def _turned(self, x: float, y: float) -> Point:
        return (y, x) if self.shifts_columns else (x, y)

    def _lean(self, line: int) -> int:
        """How many whole cells a straight path across the lines has drifted by this line."""
        return line // 2 if self.shifts_odd else (line + 1) // 2

    def _how_far_out(self, cell: Cell, x: float, y: float) -> float:
        """0 in the cell's middle, and 1 on its outline."""
        middle_x, middle_y = self.middle(*cell)
        along, across = self._turned(abs(x - middle_x), abs(y - middle_y))
        share = 2 * along / self._length
        return max(share, (2 * across + share * (self._depth - self.side)) / self._depth)


def _staggered_grids() -> list[Grid]:
    grids: list[Grid] = []
    for is_hexagonal in (True, False):
        for lines, shifts_columns in (("r", False), ("q", True)):
            height, side = (math.sqrt(3) / 2, 0.5) if shifts_columns else (2 / math.sqrt(3), 1 / math.sqrt(3))
            grids += [
                Staggered(
                    f"{parity}-{lines}" if is_hexagonal else f"staggered-{parity}-{lines}",
                    height if is_hexagonal else 0.5,
                    side=side if is_hexagonal else 0,
                    shifts_columns=shifts_columns,
                    shifts_odd=parity == "odd",
                    sides=6 if is_hexagonal else 4,
                )
                for parity in ("odd", "even")
            ]
    return grids


SQUARE = Grid()

GRIDS = {grid.name: grid for grid in (SQUARE, Isometric("isometric", 0.5), *_staggered_grids())}
"""Every grid by its name, with regular hexagons, and diamonds twice as wide as high."""
