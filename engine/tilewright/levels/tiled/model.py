"""A Tiled map, with its groups flattened and its templates applied."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from tilewright.levels.tiled.cells import Cells
from tilewright.levels.tiled.parts import Part, Rgba

FLIP_H, FLIP_V, FLIP_D = 2**31, 2**30, 2**29
ID_MASK = 2**28 - 1
DRAWN_WORDS = "drawn words"
"""The name of a tileset that only shows in Tiled what the game draws for itself."""


class Sheet(NamedTuple):
    path: Path
    clear: Rgba | None
    """The colour that stands for nothing."""
    data: bytes | None = None
    """Of a picture that is embedded in the file at `path`."""


@dataclass(eq=False)
class Tileset:
    name: str
    width: int
    height: int
    margin: int
    spacing: int
    offset: tuple[float, float]
    anchor: tuple[float, float]
    """The point of a tile object that its x and y give, in shares of its size."""
    fills_grid: bool
    sheet: Sheet | None
    count: int | None
    """As the file says. Its picture may have grown or shrunk since."""
    keeps_aspect: bool = False
    fault: str = ""
    """What is wrong with it. That is an error only if one of its tiles is used."""
    tiles: dict[int, "Tile"] = field(default_factory=dict)


@dataclass(eq=False)
class Tile:
    tileset: Tileset
    id: int
    kind: str = ""
    properties: dict[str, Any] = field(default_factory=dict)
    sheet: Sheet | None = None
    """Its own picture, in a collection."""
    crop: tuple[int, int, int, int] | None = None
    frames: list[tuple["Tile", int]] = field(default_factory=list)
    """Each with its milliseconds."""
    fault: str = ""


class Object(NamedTuple):
    part: Part
    kind: str
    properties: dict[str, Any]
    x: float
    y: float
    width: float
    height: float
    rotation: float
    visible: bool
    tile: Tile | None
    flips: int
    is_box: bool
    opacity: float


class Chunk(NamedTuple):
    x: int
    y: int
    cells: Cells


@dataclass(eq=False)
class Layer:
    part: Part
    offset: tuple[float, float] = (0, 0)
    tint: Rgba = (1, 1, 1, 1)
    """With the opacity in its alpha."""
    visible: bool = True
    chunks: list[Chunk] = field(default_factory=list)
    objects: list[Object] = field(default_factory=list)
    """In drawing order."""
    sheet: Sheet | None = None
    repeats: tuple[bool, bool] = (False, False)


@dataclass(eq=False)
class TiledMap:
    part: Part
    cell: tuple[int, int]
    bounds: tuple[int, int, int, int] = (0, 0, 1, 1)
    """Left, top, width and height in cells; in an infinite map, of the cells that are used."""
    layers: list[Layer] = field(default_factory=list)
    tilesets: list[tuple[int, Tileset]] = field(default_factory=list)
    tiles: dict[int, Tile] = field(default_factory=dict)
    """Those that its tile layers use, by their number in this map."""
    files: set[Path] = field(default_factory=set)

    def used_tiles(self) -> list[Tile]:
        return [tile for _, tile in self._uses()]

    def art(self) -> list[tuple[str, Tile]]:
        """Each tile in use with the kind that it stands for there, but for the drawn words."""
        return [(kind, tile) for kind, tile in self._uses() if tile.tileset.name != DRAWN_WORDS]

    def sheets(self) -> list[Sheet]:
        """Every picture that it names."""
        tilesets = dict.fromkeys([*(one for _, one in self.tilesets), *(tile.tileset for tile in self.used_tiles())])
        tiles = (tile for tileset in tilesets for tile in tileset.tiles.values())
        holders: list[Tileset | Layer | Tile] = [*tilesets, *self.layers, *tiles]
        return [one.sheet for one in holders if one.sheet]

    def _uses(self) -> list[tuple[str, Tile]]:
        objects = ((one.kind, one.tile) for layer in self.layers for one in layer.objects if one.tile)
        return [*((tile.kind, tile) for tile in self.tiles.values()), *objects]
