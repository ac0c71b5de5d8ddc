"""A level as the engine sees it, whatever file it came from."""

from array import array
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, compress, count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tilewright.core.components import FACINGS, Facing
from tilewright.core.files.root import Root
from tilewright.core.geometry import SQUARE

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
    """The thing's name, in lower case."""
    properties: Mapping[str, Any] = field(default_factory=dict)
    """The further keys that the level gives it, such as `facing`."""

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

    @property
    def cells(self) -> int:
        """Over all its layers."""
        return self.width * self.height * max(1, len(self.layers))

    def count(self, but: Collection[str] = ()) -> int:
        """How many things it has, but for those of these names."""
        left_out = [0, *(entry for entry, placed in enumerate(self.palette, 1) if placed.name in but)]
        if len(left_out) == 1:
            return sum(len(layer) - layer.count(0) for layer in self.layers)
        entries = Counter(chain.from_iterable(self.layers))
        return entries.total() - sum(entries[entry] for entry in left_out)

    def split(self, names: Sequence[str]) -> tuple[bytes, "Map"]:
        """The cells with one of these names, as 1 + its index; and the map without them."""
        codes = [0, *(names.index(one.name) + 1 if one.name in names else 0 for one in self.palette)]
        others = [0 if code else entry for entry, code in enumerate(codes)]
        cells = bytes(self.width * self.height)
        for depth, layer in enumerate(self.layers):
            found = bytes(map(codes.__getitem__, layer))
            if not depth:
                cells = found
            elif any(found):
                cells = bytes(map(max, cells, found))
        rest = tuple(array("I", map(others.__getitem__, layer)) for layer in self.layers)
        return cells, Map(self.width, self.height, self.palette, rest)


@dataclass(frozen=True, kw_only=True)
class Level:
    """A level as it was read from its file. It is data, and never changes in play."""

    name: str
    """The name in lists of levels, which is the file's name without its ending."""
    source: str
    """What an error calls it: its path, as a rule."""
    folder: Path | None
    """Where the files that it names are looked for."""
    root: Root = Root()
    """The files that the level names are all read through this root."""
    game: str
    title: str
    """The name that players see."""
    about: str
    """A line that the list of levels shows under the title."""
    seed: int | None
    settings: Mapping[str, Any]
    rules: tuple[str, ...]
    words: Mapping[str, Any]
    plugins: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By the name of a plug-in, the keys that it reads."""
    packs: tuple[str, ...] = ()
    """Paths from its folder."""
    grid: str = SQUARE.name
    """The shape of the cells on all its maps: one of the names in `GRIDS`."""
    map: Map | None
    """The things that the level places, or None if the game makes its own board."""
    maps: Mapping[str, "Level"] = field(default_factory=dict)
    """Further maps by name. Of each, only the map and its scenery count."""
    map_sources: Mapping[str, Any] = field(default_factory=dict)
    """The same as they were written: in place, or as paths."""
    solutions: tuple[str, ...]
    """Input scripts that win the level."""
    needs: tuple[str, ...] = ()
    """Words and sentences without which it cannot be won."""
    hints: tuple[str, ...] = ()
    scenery: str = ""
    """For a JSON level, the path of a Tiled map to draw behind it."""
    scenery_at: tuple[int, int] = (0, 0)
    """The cell on which the scenery's top left one lies."""
    pictures: Mapping[str, str] = field(default_factory=dict)
    """For a level out of a save or replay: the path from its folder of each picture that came with it."""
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
