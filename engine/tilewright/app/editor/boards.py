"""One map, in a form that is cheap to change: versions share the rows that they have in common."""

from array import array
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from tilewright.core.geometry import Cell
from tilewright.levels.json.level import map_entry
from tilewright.levels.model import Level, Map, Placed
from tilewright.levels.tiled.model import TiledMap

Stack = tuple[Placed, ...]


class Board(NamedTuple):
    rows: tuple[tuple[Stack, ...], ...]
    tiled: TiledMap | None = None
    scenery: str = ""
    scenery_at: Cell = (0, 0)
    written: Any = None
    """A further map as its level gave it, for as long as it is unchanged."""
    file: str = ""
    """For a further map in a file of its own, its path from the level's folder."""

    @classmethod
    def of(cls, level: Level, size: Cell = (0, 0), written: Any = None) -> "Board":
        """A map that is shorter than `size` lies on the floor."""
        board = level.map or Map(*size, (), ())
        width, height = max(size[0], board.width), max(size[1], board.height)
        rows: list[list[Stack]] = [[()] * width for _ in range(height)]
        for x, y, thing in board:
            rows[y + height - board.height][x] += (thing,)
        file, scenery = written if isinstance(written, str) else "", level.scenery
        if file and level.tiled:  # as a path from the level's folder, in case the map comes to be written in place
            scenery = (PurePosixPath(file.replace("\\", "/")).parent / scenery).as_posix() if scenery else file
        added_rows = height - board.height if level.tiled else 0
        at = level.scenery_at[0], level.scenery_at[1] + added_rows
        return cls(tuple(map(tuple, rows)), level.tiled, scenery, at, written, file)

    @property
    def size(self) -> Cell:
        return len(self.rows[0]), len(self.rows)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < len(self.rows[0]) and 0 <= cell[1] < len(self.rows)

    def at(self, cell: Cell) -> Stack:
        return self.rows[cell[1]][cell[0]] if self.holds(cell) else ()

    def with_stacks(self, stacks: Mapping[Cell, Stack]) -> "Board":
        """A copy of the board with these cells replaced. Cells outside the board are ignored."""
        stacks = {cell: stack for cell, stack in stacks.items() if self.holds(cell) and self.at(cell) != stack}
        changed = {y: list(self.rows[y]) for _, y in stacks}
        for (x, y), stack in stacks.items():
            changed[y][x] = stack
        rows = tuple(tuple(changed.get(y, row)) for y, row in enumerate(self.rows))
        return self._replace(rows=rows, written=None) if stacks else self

    def resized(self, size: Cell, shift: Cell) -> "Board":
        rows = tuple(tuple(self.at((x - shift[0], y - shift[1])) for x in range(size[0])) for y in range(size[1]))
        at = (self.scenery_at[0] + shift[0], self.scenery_at[1] + shift[1]) if self.tiled else (0, 0)
        return self._replace(rows=rows, scenery_at=at, written=None)

    def as_map_of(self, level: Level) -> Level:
        palette: list[Placed] = []
        entries: dict[int, int] = {}
        layers: list[array[int]] = []
        width, height = self.size
        for index, stack in enumerate(stack for row in self.rows for stack in row):
            for depth, thing in enumerate(stack):
                if depth == len(layers):
                    layers.append(array("I", [0]) * (width * height))
                if id(thing) not in entries:
                    palette.append(thing)
                    entries[id(thing)] = len(palette)
                layers[depth][index] = entries[id(thing)]
        board = Map(width, height, tuple(palette), tuple(layers))
        return replace(level, map=board, tiled=self.tiled, scenery=self.scenery, scenery_at=self.scenery_at)

    def entry(self, board: Map) -> Any:
        """The board in the form in which a level's `maps` holds it."""
        return self.written or self.in_place(board)

    def in_place(self, board: Map | None) -> dict[str, Any]:
        """Written out in a level's `maps`."""
        assert board is not None
        scenery = {"scenery": self.scenery, "scenery_at": list(self.scenery_at)} if self.scenery else {}
        return map_entry(board) | scenery
