"""Tiled's four orientations: the grid that a map gives, and where its cells and objects lie in Tiled's picture."""

from dataclasses import replace
from typing import Any, NamedTuple

from tilewright.core.errors import quote
from tilewright.core.geometry import GRIDS, SQUARE, Box, Cell, Grid, Isometric, Point, Staggered
from tilewright.levels.tiled.parts import Part


class Orientation(NamedTuple):
    """All lengths are in the pixels of Tiled's picture."""

    grid: Grid
    unit: Point
    """One board unit, across and down."""
    foot: float
    """From the top of a cell to the line that its tile stands on."""
    origin: Point = (0, 0)
    """Where the board units begin."""

    def in_pixels(self, x: Any, y: Any) -> Any:
        """For a point in board units."""
        return self.origin[0] + x * self.unit[0], self.origin[1] + y * self.unit[1]

    def in_units(self, box: Box) -> Box:
        (left, top, width, height), (across, down) = box, self.unit
        return (left - self.origin[0]) / across, (top - self.origin[1]) / down, width / across, height / down

    def cell_at(self, x: float, y: float) -> Cell:
        return self.grid.cell_at(*self.in_units((x, y, 0, 0))[:2])

    def of_object(self, x: float, y: float) -> Point:
        """An isometric map gives its objects' places along its own two axes, with a cell's height for each cell."""
        if not isinstance(self.grid, Isometric):
            return x, y
        left, top = self.grid.corner(x / self.foot, y / self.foot)
        found: Point = self.in_pixels(left + 0.5, top)
        return found

    def for_object(self, x: float, y: float) -> Point:
        """The reverse of `of_object`."""
        if not isinstance(self.grid, Isometric):
            return x, y
        across, down = (x - self.origin[0]) / self.unit[0] - 0.5, y / self.foot
        return (down + across) * self.foot, (down - across) * self.foot


def orientation_of(root: Part, tile_size: tuple[int, int]) -> Orientation:
    name, (width, height) = root.text("orientation").lower(), tile_size
    if name == "orthogonal":
        return Orientation(SQUARE, (width, height), height)
    if name == "isometric":
        origin = root.whole("height", 0) * width // 2 - width / 2
        return Orientation(Isometric(name, height / width), (width, width), height, (origin, 0))
    if name in ("hexagonal", "staggered"):
        return _staggered(root, name == "hexagonal", max(2, width // 2 * 2), max(2, height // 2 * 2))
    raise root.error(f"the orientation {quote(name)} is none of orthogonal, isometric, staggered and hexagonal")


def attributes_for(grid: Grid, width: int) -> dict[str, str]:
    """What a new map with this grid says of it, if its cells are so many pixels wide."""
    values: dict[str, object] = {"orientation": "isometric" if isinstance(grid, Isometric) else "orthogonal"}
    values |= {"tilewidth": width, "tileheight": round(width * grid.cell_height / 2) * 2}
    if isinstance(grid, Staggered):
        values["orientation"] = "hexagonal" if grid.is_hexagonal else "staggered"
        values["hexsidelength"] = round(width * grid.side)
        values["staggeraxis"] = "x" if grid.shifts_columns else "y"
        values["staggerindex"] = "odd" if grid.shifts_odd else "even"
    return {name: str(value) for name, value in values.items()}


def _staggered(root: Part, is_hexagonal: bool, width: int, height: int) -> Orientation:
    """Tiled lays these out in whole pixels, so a cell may come out one pixel smaller than its tile."""
    shifts_columns = root.text("staggeraxis").lower() == "x"
    parity = "even" if root.text("staggerindex").lower() == "even" else "odd"
    name = f"{'' if is_hexagonal else 'staggered-'}{parity}-{'q' if shifts_columns else 'r'}"
    depth = width if shifts_columns else height
    side = root.whole("hexsidelength", 0, 0, depth) if is_hexagonal else 0
    depth = side + (depth - side) // 2 * 2
    across, down = (depth, height) if shifts_columns else (width, depth)
    grid = GRIDS[name]
    assert isinstance(grid, Staggered)
    return Orientation(replace(grid, cell_height=down / across, side=side / across), (across, across), height)
