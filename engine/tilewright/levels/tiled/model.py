"""A Tiled map, with its groups flattened and its templates applied."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from tilewright.core.geometry import Grid, Staggered
from tilewright.levels.tiled.cells import Cells
from tilewright.levels.tiled.orientation import Orientation
from tilewright.levels.tiled.parts import Part, Rgba

FLIP_H, FLIP_V, FLIP_D = 2**31, 2**30, 2**29
TURN_120 = 2**28
"""On a hexagonal map, where `FLIP_D` turns a tile by 60 degrees."""
ID_MASK = 2**28 - 1
DRAWN_WORDS = "drawn words"
"""The name of a tileset that only shows in Tiled what the game draws for itself."""


class TileImage(NamedTuple):
    path: Path
    clear: Rgba | None
    """The colour that stands for nothing."""
    data: bytes | None = None
    """The bytes of a picture that is embedded in the file at `path`."""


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
    sheet: TileImage | None
    count: int | None
    """The number of tiles as the file says it. The picture may have grown or shrunk since."""
    keeps_aspect: bool = False
    fault: str = ""
    """What is wrong with it. That is an error only if one of its tiles is used."""
    tiles: dict[int, "MapTile"] = field(default_factory=dict)


@dataclass(eq=False)
class MapTile:
    tileset: Tileset
    id: int
    kind: str = ""
    properties: dict[str, Any] = field(default_factory=dict)
    sheet: TileImage | None = None
    """The tile's own picture, in a collection of images."""
    crop: tuple[int, int, int, int] | None = None
    frames: list[tuple["MapTile", int]] = field(default_factory=list)
    """The frames of the tile's animation, each with its milliseconds."""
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
    tile: MapTile | None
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
    sheet: TileImage | None = None
    repeats: tuple[bool, bool] = (False, False)


@dataclass(eq=False)
class TiledMap:
    part: Part
    cell: tuple[int, int]
    orientation: Orientation
    bounds: tuple[int, int, int, int] = (0, 0, 1, 1)
    """Left, top, width and height in cells; in an infinite map, of the cells that are used."""
    layers: list[Layer] = field(default_factory=list)
    tilesets: list[tuple[int, Tileset]] = field(default_factory=list)
    tiles: dict[int, MapTile] = field(default_factory=dict)
    """The tiles that the map's tile layers use, by their number in this map."""
    files: set[Path] = field(default_factory=set)
    """All that it names."""
    documents: set[Path] = field(default_factory=set)
    """The files that were read as a tileset or a template."""

    unused_faults: list[str] = field(default_factory=list)
    """What is wrong with tilesets and pictures that nothing is drawn from."""

    @property
    def grid_of_things(self) -> Grid:
        """The level's grid. Its cells count from `bounds`, which on an infinite map may begin on an odd line."""
        grid, (left, top, _, _) = self.orientation.grid, self.bounds
        if isinstance(grid, Staggered) and (left if grid.shifts_columns else top) % 2:
            return grid.with_other_lines_shifted()
        return grid

    def used_tiles(self) -> list[MapTile]:
        return [tile for _, tile in self._uses()]

    def art(self) -> list[tuple[str, MapTile]]:
        """Each tile in use with the kind that it stands for there, but for the drawn words."""
        return [(kind, tile) for kind, tile in self._uses() if tile.tileset.name != DRAWN_WORDS]

    def sheets(self) -> list[TileImage]:
        """Every picture that it names."""
        tilesets = dict.fromkeys([*(one for _, one in self.tilesets), *(tile.tileset for tile in self.used_tiles())])
        tiles = (tile for tileset in tilesets for tile in tileset.tiles.values())
        holders: list[Tileset | Layer | MapTile] = [*tilesets, *self.layers, *tiles]
        return [one.sheet for one in holders if one.sheet]

    def shown_sheets(self) -> list[TileImage]:
        """The pictures that some tile in use, or some visible layer, is drawn from."""
        tiles = [shown for tile in self.used_tiles() for shown in (tile, *(frame for frame, _ in tile.frames))]
        sheets = [tile.sheet or tile.tileset.sheet for tile in tiles]
        sheets += [layer.sheet for layer in self.layers if layer.visible]
        return [sheet for sheet in dict.fromkeys(sheets) if sheet]

    def _uses(self) -> list[tuple[str, MapTile]]:
        objects = ((one.kind, one.tile) for layer in self.layers for one in layer.objects if one.tile)
        return [*((tile.kind, tile) for tile in self.tiles.values()), *objects]
