"""A level as the engine sees it, whatever file it came from."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress, count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tilewright.components import FACINGS, Facing

if TYPE_CHECKING:
    from tilewright.levels.tiled.model import TiledMap

CLOCKWISE = ("right", "down", "left", "up")
"""The values of a thing's `facing`, from its default."""
MAY_BE_SETTINGS = ("needs", "hints")
"""A Tiled map's property of such a name is the game's setting, if the game has one."""


@dataclass(frozen=True)
class Placed:
    """A thing as a level names it: `wall`, `tile:8`, or either with properties of its own."""

    name: str
    properties: Mapping[str, Any] = field(default_factory=dict)

    @property
    def facing(self) -> Facing:
        """The way to draw it: to the right, unless its `facing` property names another."""
        return FACINGS.get(str(self.properties.get("facing")).lower(), FACINGS["right"])


@dataclass(frozen=True)
class Map:
    """Layers of cells, row by row. A cell holds 0 for nothing, or 1 + an index into `palette`."""

    width: int
    height: int
    palette: tuple[Placed, ...]
    layers: tuple["array[int]", ...]

    def __iter__(self) -> Iterator[tuple[int, int, Placed]]:
        """Each thing with its x and y: layer by layer, in reading order."""
        for layer in self.layers:
            for index in compress(count(), layer):
                yield index % self.width, index // self.width, self.palette[layer[index] - 1]

    def split(self, names: Sequence[str]) -> tuple[bytes, "Map"]:
        """The cells with one of these names, as 1 + its index; and the map without them."""
        codes = [0, *(names.index(one.name) + 1 if one.name in names else 0 for one in self.palette)]
        others = [0 if code else entry for entry, code in enumerate(codes)]
        cells = bytes(self.width * self.height)
        for depth, layer in enumerate(self.layers):
            found = bytes(map(codes.__getitem__, layer))
            cells = bytes(map(max, cells, found)) if depth and any(found) else cells if depth else found
        rest = tuple(array("I", map(others.__getitem__, layer)) for layer in self.layers)
        return cells, Map(self.width, self.height, self.palette, rest)


@dataclass(frozen=True, kw_only=True)
class Level:
    name: str
    source: str
    """What an error calls it: its path, as a rule."""
    folder: Path | None
    """Where the files that it names are looked for."""
    game: str
    title: str
    about: str
    seed: int | None
    settings: Mapping[str, Any]
    rules: tuple[str, ...]
    words: Mapping[str, Any]
    packs: tuple[str, ...] = ()
    """Paths from its folder."""
    map: Map | None
    maps: Mapping[str, "Level"] = field(default_factory=dict)
    """Further maps by name. Of each, only the map and its scenery count."""
    map_sources: Mapping[str, Any] = field(default_factory=dict)
    """The same as they were written: in place, or as paths."""
    solutions: tuple[str, ...]
    needs: tuple[str, ...] = ()
    """Words and sentences without which it cannot be won."""
    hints: tuple[str, ...] = ()
    scenery: str = ""
    """For a JSON level, the path of a Tiled map to draw behind it."""
    scenery_at: tuple[int, int] = (0, 0)
    """The cell on which the scenery's top left one lies."""
    code: str = ""
    """The level code that it came in, if it did."""
    written: Mapping[str, Any] | None
    """For a JSON level, its document."""
    notes: Mapping[str, Any] = field(default_factory=dict)
    """A Tiled map's other properties. Those that the game knows are settings, and the rest are the designer's own."""
    tiled: "TiledMap | None" = None

    def cell(self, x: int, y: int) -> str:
        """The start of an error about one cell of the map."""
        return cell_place(self.source, x, y)


def cell_place(source: str, x: int, y: int) -> str:
    return f"{source}: row {y + 1}, column {x + 1}"
