"""What is on the board, and which gems are in a line."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from tilewright import Component, World, setting
from tilewright.components import GridPos

Cell = tuple[int, int]
Color = Literal["ruby", "amber", "jade", "sapphire", "amethyst", "pearl"]

COLORS = ("ruby", "amber", "jade", "sapphire", "amethyst", "pearl")
ICE = "ice"
POWERS = ("row", "column", "bomb", "star")
SHORTEST_LINE = 3


@dataclass(frozen=True)
class Settings:
    moves: int = setting(20, low=1, high=999)
    colors: int = setting(5, low=4, high=len(COLORS))
    collect: tuple[Color, ...] = ("ruby",)
    """The colours that the level asks for."""
    each: int = setting(20, low=1, high=999)
    """How many of each."""


class Power(Component):
    """On a special gem: what it clears when it is cleared itself."""

    kind: str


class Line(NamedTuple):
    cells: tuple[Cell, ...]
    is_across: bool


def open_cells(world: World) -> list[Cell]:
    return [(x, y) for y in range(world.height) for x in range(world.width) if not world.terrain_at(x, y)]


def gems(world: World) -> dict[Cell, int]:
    """The gem in each cell. Those that wait above the board are left out."""
    found = {(pos.x, pos.y): thing for thing, pos in world.each(GridPos) if world.name(thing) in COLORS and pos.y >= 0}
    return dict(sorted(found.items()))


def colors(world: World) -> dict[Cell, str]:
    return {cell: world.name(gem) or "" for cell, gem in gems(world).items()}


def lines_in(board: Mapping[Cell, str], width: int, height: int) -> Iterator[Line]:
    """Each run of three or more of one colour."""
    rows = [[(x, y) for x in range(width)] for y in range(height)]
    columns = [[(x, y) for y in range(height)] for x in range(width)]
    for is_across, tracks in ((True, rows), (False, columns)):
        for track in tracks:
            for color, run in groupby(track, board.get):
                cells = tuple(run)
                if color and len(cells) >= SHORTEST_LINE:
                    yield Line(cells, is_across)


def is_in_line(board: Mapping[Cell, str], cell: Cell) -> bool:
    x, y = cell
    for dx, dy in ((1, 0), (0, 1)):
        for start in range(1 - SHORTEST_LINE, 1):
            three = [(x + step * dx, y + step * dy) for step in range(start, start + SHORTEST_LINE)]
            if all(board.get(one) == board[cell] for one in three):
                return True
    return False


def possible_swaps(world: World) -> list[tuple[Cell, Cell]]:
    """The swaps that make a line. Each is listed once, from its left or upper cell."""
    board, found = colors(world), []
    for x, y in board:
        for other in ((x + 1, y), (x, y + 1)):
            if other in board:
                swapped = board | {(x, y): board[other], other: board[x, y]}
                if is_in_line(swapped, (x, y)) or is_in_line(swapped, other):
                    found.append(((x, y), other))
    return found
