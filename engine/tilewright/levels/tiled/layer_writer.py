"""Writes a level's things into a TMX file's layers, so that each cell's stack is read back in the same order."""

import cmath
import json
import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from tilewright.core.geometry import Cell, Isometric
from tilewright.levels.model import Placed
from tilewright.levels.tiled.level import object_cells, placed
from tilewright.levels.tiled.model import FLIP_H, ID_MASK, Layer, TiledMap

Stacks = dict[Cell, list[Placed]]

_TYPES = {bool: "bool", int: "int", float: "float"}
_OBJECTS = "objects"


class _Sheet(NamedTuple):
    """A layer as it will be written."""

    element: Element
    cells: Any
    """The layer's tiles, or None for a layer of objects."""
    open_to_things: bool


class LayerWriter:
    """All that the file had is first `moved` by so many cells."""

    def __init__(self, tiled: TiledMap, root: Element, size: Cell, moved: Cell) -> None:
        self._tiled, self._root, self._size = tiled, root, {"width": str(size[0]), "height": str(size[1])}
        self._shape, self._moved = (size[1], size[0]), moved
        self._sheets: list[_Sheet] = []
        self._top: dict[Cell, int] = {}
        """For each cell, the last sheet that has a thing in it."""

    def write(self, stacks: Stacks) -> None:
        """Keep what is still there, remove what is not, and add what is left over."""
        for layer in self._tiled.layers:
            element = layer.part.values["$element"]
            if element.tag == "objectgroup":
                self._prune_objects(layer, stacks)
            elif element.tag == "imagelayer":
                self._move(element, "offset")
            self._prune_tiles(layer, stacks)
        numbers = [
            (placed(tile.kind, tile.properties), first + tile.id)
            for first, tileset in self._tiled.tilesets
            for tile in tileset.tiles.values()
            if tile.kind
        ]
        self._free(None, tiles=True)
        for (x, y), things in stacks.items():
            for thing in things:
                number = next((number for same, number in numbers if same == thing), 0)
                if number:
                    self._free((x, y), tiles=True).cells[y, x] = number
                else:
                    number = next((number for like, number in numbers if like == Placed(thing.name)), 0)
                    self._add_object(self._free((x, y), tiles=False).element, thing, x, y, number)
        self._root.attrib |= self._size
        for element, cells, _ in (sheet for sheet in self._sheets if sheet.cells is not None):
            element.attrib |= self._size
            for old in element.findall("data"):
                element.remove(old)
            rows = (",".join(map(str, row)) for row in cells.tolist())
            SubElement(element, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"

    def _prune_tiles(self, layer: Layer, stacks: Stacks) -> None:
        for chunk in layer.chunks:
            cells, scenery = np.zeros(self._shape, np.uint32), False
            for row, column in np.argwhere(chunk.cells & ID_MASK).tolist():
                x, y, tile = (
                    column + self._moved[0],
                    row + self._moved[1],
                    self._tiled.tiles[int(chunk.cells[row, column]) & ID_MASK],
                )
                scenery = scenery or not tile.kind
                inside = 0 <= y < self._shape[0] and 0 <= x < self._shape[1]
                if inside and (not tile.kind or self._take(stacks, [(x, y)], placed(tile.kind, tile.properties))):
                    cells[y, x] = chunk.cells[row, column]
            self._sheets.append(_Sheet(layer.part.values["$element"], cells, layer.visible and not scenery))

    def _prune_objects(self, layer: Layer, stacks: Stacks) -> None:
        group: Element = layer.part.values["$element"]
        for one in layer.objects:
            cells = (
                [(x + self._moved[0], y + self._moved[1]) for x, y in object_cells(self._tiled, layer, one)]
                if one.kind
                else []
            )
            if one.kind and not self._take(stacks, cells, placed(one.kind, one.properties)):
                group.remove(one.part.values["$element"])
            else:
                self._move(one.part.values["$element"], "")
        ours = dict(group.attrib, id="") == {"id": "", "name": _OBJECTS} and group in self._root
        self._sheets.append(_Sheet(group, None, ours))

    def _take(self, stacks: Stacks, cells: list[Cell], thing: Placed) -> bool:
        """Tick the thing off in all these cells, if it is the next in all of them."""
        if not all(stacks.get(cell, [])[:1] == [thing] for cell in cells):
            return False
        for cell in cells:
            del stacks[cell][0]
            self._top[cell] = len(self._sheets)
        return True

    def _move(self, element: Element, prefix: str) -> None:
        """An object, or with the prefix `offset` a layer."""
        orientation = self._tiled.orientation
        start, end = (orientation.in_pixels(*orientation.grid.corner(*cell)) for cell in ((0, 0), self._moved))
        if not prefix:
            start, end = orientation.for_object(*start), orientation.for_object(*end)
        for axis, old, new in zip("xy", start, end, strict=True):
            if new != old:
                element.set(prefix + axis, f"{float(element.get(prefix + axis, 0)) + new - old:.10g}")

    def _free(self, cell: Cell | None, *, tiles: bool) -> _Sheet:
        """The lowest that is above all that the cell has. With no cell, it only sees to it that there is one."""
        first = self._top.get(cell, -1) + 1 if cell else 0
        fitting = (
            at
            for at, one in enumerate(self._sheets)
            if at >= first and (one.cells is not None) == tiles and (one.open_to_things or not cell)
        )
        index = next(fitting, len(self._sheets))
        if index == len(self._sheets):
            count = sum(sheet.cells is not None for sheet in self._sheets)
            tag, name = ("layer", f"things {count + 1}") if tiles else ("objectgroup", _OBJECTS)
            element = SubElement(self._root, tag, id=self._new_id("nextlayerid"), name=name)
            self._sheets.append(_Sheet(element, np.zeros(self._shape, np.uint32) if tiles else None, True))
        if cell:
            self._top[cell] = index
        return self._sheets[index]

    def _add_object(self, layer: Element, thing: Placed, x: int, y: int, number: int) -> None:
        """A thing that faces left is mirrored, and one that faces up or down is turned."""
        (width, height), way = self._tiled.cell, thing.facing
        anchor = next((one.anchor for first, one in reversed(self._tiled.tilesets) if 0 < first <= number), (0, 0))
        turn = 90 * way.dy if number else 0
        reach = complex(width * (anchor[0] - 0.5), height * (anchor[1] - 0.5)) * cmath.rect(1, math.radians(turn))
        orientation = self._tiled.orientation
        middle = complex(*orientation.in_pixels(*orientation.grid.middle(x, y)))
        if not number and isinstance(orientation.grid, Isometric):  # a shape lies along the map's axes
            width, reach = height, complex(0, -height / 2)
        elif not number and not orientation.grid.is_square:  # a whole box would cover its neighbours' middles
            width, height, reach = width // 2, height // 2, reach / 2
        place = dict(zip("xy", orientation.for_object((middle + reach).real, (middle + reach).imag), strict=True))
        values = {
            "gid": number | FLIP_H if number and way.dx < 0 else number,
            **place,
            "width": width,
            "height": height,
            "rotation": turn,
        }
        element = SubElement(layer, "object", id=self._new_id("nextobjectid"), type=thing.name)
        element.attrib |= {key: f"{round(value, 4):.10g}" for key, value in values.items() if value or key in place}
        set_properties(element, thing.properties, ())

    def _new_id(self, counter: str) -> str:
        if not self._root.get(counter, "").isdecimal():
            used = (int(text) for one in self._root.iter() if (text := one.get("id") or "").isdecimal())
            self._root.set(counter, str(max(used, default=0) + 1))
        number = self._root.attrib[counter]
        self._root.set(counter, str(int(number) + 1))
        return number


def set_properties(element: Element, values: Mapping[str, Any], replaced: Iterable[str]) -> None:
    holder = element.find("properties")
    if holder is None:
        holder = Element("properties")
        element.insert(0, holder)
    for old in holder.findall("property"):
        if old.get("name", "").strip().lower() in replaced:
            holder.remove(old)
    for name, value in values.items():
        if value not in (None, ""):
            entry = SubElement(holder, "property", name=name)
            if type(value) in _TYPES and abs(value) < 2**31:  # Tiled's whole numbers have 32 bits
                entry.set("type", _TYPES[type(value)])
            entry.set("value", value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
    if not len(holder):
        element.remove(holder)
