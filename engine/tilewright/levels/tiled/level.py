"""A Tiled map as a level: tiles and objects with a class are things, and the map's properties are the rest."""

import cmath
import math
from array import array
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from tilewright.core.errors import complain
from tilewright.core.files.documents import parse_json
from tilewright.core.maps import MAX_SIDE
from tilewright.core.values import lower_keys
from tilewright.levels.json.level import level_from
from tilewright.levels.limits import check_room
from tilewright.levels.model import MAY_BE_SETTINGS, Level, Map, Placed
from tilewright.levels.tiled.model import ID_MASK, Layer, Object, TiledMap
from tilewright.levels.tiled.reader import read_map

TEXTS = ("game", "title", "about")
LISTS = ("rules", "packs", "solutions", *MAY_BE_SETTINGS)
OWN_KEYS = (*TEXTS, *LISTS, "seed", "format", "words", "plugins", "maps")


def read_tiled_level(path: Path) -> Level:
    tiled = read_map(path)
    given = lower_keys(tiled.part.properties(), f"{path}: properties")
    document: dict[str, Any] = {key: str(given.get(key, "")) for key in TEXTS}
    document |= {key: _lines(given.get(key, "")) for key in LISTS}
    for key in ("seed", "format", "words", "plugins", "maps"):
        value = given.get(key, "")
        if value != "":
            document[key] = parse_json(value, f"{path}: property {key}") if isinstance(value, str) else value
    level = level_from(document, name=path.stem, source=str(path), folder=path.parent)
    notes = {key: value for key, value in given.items() if key not in OWN_KEYS or key in MAY_BE_SETTINGS}
    things = _things(tiled)
    return replace(level, map=things, grid=tiled.grid_of_things.name, notes=notes, tiled=tiled, written=None)


def _lines(value: object) -> list[str]:
    """The lines of a text, or of a list of texts."""
    texts = value if isinstance(value, list) else [value]
    return [line.strip() for text in texts for line in str(text).splitlines() if line.strip()]


def placed(kind: str, properties: Mapping[str, Any]) -> Placed:
    return Placed(kind.strip().lower(), {key.lower(): value for key, value in properties.items()})


def shift(tiled: TiledMap, layer: Layer) -> tuple[int, int]:
    """From a tile layer's cells to the level's. On other grids than squares, a layer's offset stands for a height."""
    if not tiled.orientation.grid.is_square:
        return -tiled.bounds[0], -tiled.bounds[1]
    (left, top, _, _), (width, height) = tiled.bounds, tiled.cell
    return round(layer.offset[0] / width) - left, round(layer.offset[1] / height) - top


def object_cells(tiled: TiledMap, layer: Layer, one: Object) -> list[tuple[int, int]]:
    """The cell under its middle; for a plain rectangle, each cell whose middle it covers."""
    if not tiled.orientation.grid.is_square:
        return [(x - tiled.bounds[0], y - tiled.bounds[1]) for x, y in _cells_off_squares(tiled, one)]
    (width, height), (left, top, columns, rows) = tiled.cell, tiled.bounds
    size = complex(one.width or width, one.height or height) if one.tile else complex(one.width, one.height)
    anchor = one.tile.tileset.anchor if one.tile else (0, 0)
    origin = complex(one.x + layer.offset[0] - left * width, one.y + layer.offset[1] - top * height)
    if one.is_box and not one.tile and not one.rotation:
        xs = range(
            max(0, math.ceil(origin.real / width - 0.5)), min(columns, math.ceil((origin + size).real / width - 0.5))
        )
        ys = range(
            max(0, math.ceil(origin.imag / height - 0.5)), min(rows, math.ceil((origin + size).imag / height - 0.5))
        )
        if xs and ys:
            check_room(one.part.where, 0, 0, len(xs) * len(ys))
            return [(x, y) for y in ys for x in xs]
    reach = complex(size.real * (0.5 - anchor[0]), size.imag * (0.5 - anchor[1]))
    middle = origin + reach * cmath.rect(1, math.radians(one.rotation))
    return [(math.floor(middle.real / width), math.floor(middle.imag / height))]


def _cells_off_squares(tiled: TiledMap, one: Object) -> list[tuple[int, int]]:
    """A tile may be taller than its cell here, so it is in the cell that it stands on."""
    orientation, turn = tiled.orientation, cmath.rect(1, math.radians(one.rotation))
    if one.tile:
        width, height = one.width or tiled.cell[0], one.height or tiled.cell[1]
        across, down = one.tile.tileset.anchor
        reach = complex(width * (0.5 - across), height * (1 - down) - min(height, orientation.foot) / 2)
        foot = complex(*orientation.of_object(one.x, one.y)) + reach * turn
        return [orientation.cell_at(foot.real, foot.imag)]
    covered = _cells_covered(tiled, one) if one.is_box and not one.rotation else []
    middle = complex(one.x, one.y) + complex(one.width, one.height) / 2 * turn
    return covered or [orientation.cell_at(*orientation.of_object(middle.real, middle.imag))]


def _cells_covered(tiled: TiledMap, one: Object) -> list[tuple[int, int]]:
    orientation, (left, top, width, height) = tiled.orientation, tiled.bounds
    corners = [(x, y) for x in (one.x, one.x + one.width) for y in (one.y, one.y + one.height)]
    xs, ys = zip(*(orientation.cell_at(*orientation.of_object(*corner)) for corner in corners), strict=True)
    columns = range(max(left, min(xs) - 1), min(left + width, max(xs) + 2))
    rows = range(max(top, min(ys) - 1), min(top + height, max(ys) + 2))
    check_room(one.part.where, 0, 0, len(columns) * len(rows))

    def is_covered(cell: tuple[int, int]) -> bool:
        x, y = orientation.for_object(*orientation.in_pixels(*orientation.grid.middle(*cell)))
        return one.x <= x < one.x + one.width and one.y <= y < one.y + one.height

    return [(x, y) for y in rows for x in columns if is_covered((x, y))]


def _things(tiled: TiledMap) -> Map:
    if tiled.part.flag("infinite"):
        _take_in_objects(tiled)
    _, _, width, height = tiled.bounds
    palette = [placed(tile.kind, tile.properties) for tile in tiled.tiles.values() if tile.kind]
    entries = {number: at for at, number in enumerate((n for n, tile in tiled.tiles.items() if tile.kind), 1)}
    # Things drop to the lowest free layer of their cell, so a map needs only as many as its tallest stack.
    layers: list[Any] = []
    depths, count = np.zeros((height, width), np.int32), 0

    def add(xs: Any, ys: Any, values: Any, where: str) -> None:
        nonlocal count
        count = count + len(xs)
        check_room(where, 0, 0, count)
        inside = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
        if not inside.all():
            complain(f"{where}: a thing lies outside the map; move it in, or resize the map")
        xs, ys, values = xs[inside], ys[inside], values[inside]
        stacked = depths[ys, xs]
        for depth in np.unique(stacked):
            if depth == len(layers):
                check_room(where, width * height, len(layers) + 1, 0)
                layers.append(np.zeros((height, width), np.uint32))
            layers[depth][ys[stacked == depth], xs[stacked == depth]] = values[stacked == depth]
        depths[ys, xs] += 1

    for layer in tiled.layers:
        dx, dy = shift(tiled, layer)
        for x, y, cells in layer.chunks if entries else ():
            numbers, inverse = np.unique(cells & ID_MASK, return_inverse=True)
            found = np.array([entries.get(int(number), 0) for number in numbers])[inverse].reshape(cells.shape)
            ys, xs = np.nonzero(found)
            add(xs + x + dx, ys + y + dy, found[ys, xs], layer.part.where)
        for one in layer.objects:
            if one.kind:
                palette.append(placed(one.kind, one.properties))
                xs, ys = np.array(object_cells(tiled, layer, one)).T
                add(xs, ys, np.full(len(xs), len(palette)), one.part.where)
    return Map(width, height, tuple(palette), tuple(array("I", layer.tobytes()) for layer in layers))


def _take_in_objects(tiled: TiledMap) -> None:
    """An infinite map reaches as far as its things do."""
    left, top, width, height = tiled.bounds
    has_tiles = any(chunk.cells.any() for layer in tiled.layers for chunk in layer.chunks)
    cells = [(0, 0), (width - 1, height - 1)] if has_tiles else []
    cells += [
        object_cells(tiled, layer, one._replace(is_box=False))[0]
        for layer in tiled.layers
        for one in layer.objects
        if one.kind
    ]
    if cells:
        xs, ys = zip(*cells, strict=True)
        tiled.bounds = (left + min(xs), top + min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
        if max(tiled.bounds[2:]) > MAX_SIDE:
            raise tiled.part.error(f"its things lie further apart than the limit of {MAX_SIDE} cells")
