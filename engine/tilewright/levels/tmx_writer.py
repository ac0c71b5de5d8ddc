"""Writes a level into a TMX file. All in the file that is not a thing or a level's property stays as it is."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from tilewright.levels.model import Level, Placed
from tilewright.levels.tiled.markup import read_markup
from tilewright.levels.tiled.model import ID_MASK, Layer, TiledMap
from tilewright.levels.tiled.parts import Part
from tilewright.levels.tiled.reader import map_from
from tilewright.levels.tiled_level import LISTS, OWN_KEYS, object_cells, placed, shift

CELL = 48

Stacks = dict[tuple[int, int], list[Placed]]

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_TYPES = {bool: "bool", int: "int", float: "float"}


def obstacle(tiled: TiledMap) -> str:
    """Why this map cannot be changed in place, if it cannot."""
    if "$element" not in tiled.part.values:
        return "it is in Tiled's JSON format"
    if tiled.part.flag("infinite"):
        return "it is an infinite map"
    shifted = any(
        layer.chunks and (shift(tiled, layer) != (0, 0) or any(layer.chunks[0][:2])) for layer in tiled.layers
    )
    return "a tile layer is shifted by whole cells" if shifted else ""


def tmx_text(
    level: Level,
    path: Path,
    original: bytes | None,
    tileset: str | None,
    settings: Iterable[str],
    pictures: Mapping[str, str] | None = None,
) -> str:
    """The level, written over the `original` content of the file or into a new map.

    `tileset` names a file beside it to draw on if the map's own lack a thing. `settings` are the game's, by name.
    `pictures` has a file for each of some nouns, as a path from the map.
    """
    assert level.map is not None
    blank = f'<map version="1.8" orientation="orthogonal" renderorder="right-down" width="1" height="1" tilewidth="{CELL}" tileheight="{CELL}" infinite="0"/>'  # fmt: skip  # noqa: E501
    tiled = map_from(Part(read_markup(original or blank.encode(), path), path))
    stacks: Stacks = {}
    for x, y, thing in level.map:
        stacks.setdefault((x, y), []).append(thing)
    root: Element = tiled.part.values["$element"]
    known, used = (
        {tile.kind.lower() for _, one in tiled.tilesets for tile in one.tiles.values()},
        {thing.name for _, _, thing in level.map},
    )
    if own := {noun: file for noun, file in (pictures or {}).items() if noun not in known}:
        tiled = _with_tileset(tiled, _tileset_of(own), path)
    if (
        tileset
        and (used - known - own.keys() or not original)
        and not any(one.get("source") == tileset for one in root.findall("tileset"))
    ):
        tiled = _with_tileset(tiled, Element("tileset", source=tileset), path)
    root = tiled.part.values["$element"]

    _Editor(tiled, root, level.map.width, level.map.height).write(stacks)
    values = {"game": level.game, "title": level.title * (level.title != level.name), "about": level.about}
    values |= {key: "\n".join(" ".join(line.split()) for line in getattr(level, key)) for key in LISTS}
    _set_properties(
        root,
        {
            "format": 1,
            "seed": level.seed,
            "words": level.words or None,
            "maps": level.map_sources or None,
            **values,
            **level.settings,
        },
        {*OWN_KEYS, *settings},
    )
    ElementTree.indent(root, " ")
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        + _NOT_XML.sub("\ufffd", ElementTree.tostring(root, "unicode"))
        + "\n"
    )


def _with_tileset(tiled: TiledMap, tileset: Element, path: Path) -> TiledMap:
    root: Element = tiled.part.values["$element"]
    first = max((start + max(one.count or 2**16, *one.tiles, 0) + 1 for start, one in tiled.tilesets), default=1)
    after = max((at + 1 for at, child in enumerate(root) if child.tag in ("properties", "tileset")), default=0)
    tileset.attrib = {"firstgid": str(first), **tileset.attrib}
    root.insert(after, tileset)
    return map_from(Part(read_markup(ElementTree.tostring(root), path), path))


def _tileset_of(pictures: Mapping[str, str]) -> Element:
    size = {"tilewidth": str(CELL), "tileheight": str(CELL), "tilecount": str(len(pictures)), "columns": "0"}
    tileset = Element("tileset", size, name="own nouns", tilerendersize="grid", fillmode="preserve-aspect-fit")
    for number, (noun, file) in enumerate(pictures.items()):
        SubElement(SubElement(tileset, "tile", id=str(number), type=noun), "image", source=file)
    return tileset


class _Editor:
    def __init__(self, tiled: TiledMap, root: Element, width: int, height: int) -> None:
        self._tiled, self._root, self._size = tiled, root, {"width": str(width), "height": str(height)}
        self._shape = height, width
        self._grids: list[tuple[Element, Any, bool]] = []
        """Each tile layer's element and cells, and whether new things may go in it."""

    def write(self, stacks: Stacks) -> None:
        """Keep what is still there, remove what is not, and add what is left over."""
        for layer in self._tiled.layers:
            self._prune_tiles(layer, stacks)
            self._prune_objects(layer, stacks)
        numbers = [
            (placed(tile.kind, tile.properties), first + tile.id)
            for first, tileset in self._tiled.tilesets
            for tile in tileset.tiles.values()
            if tile.kind
        ]
        objects = None
        for (x, y), things in stacks.items():
            for thing in things:
                if number := next((number for same, number in numbers if same == thing), 0):
                    self._free_grid(x, y)[y, x] = number
                    continue
                objects = self._layer("objectgroup", "objects") if objects is None else objects
                number = next((number for like, number in numbers if like == Placed(thing.name)), 0)
                self._add_object(objects, thing, x, y, number)
        if not self._grids:
            self._free_grid(0, 0)
        self._root.attrib |= self._size
        for element, cells, _ in self._grids:
            element.attrib |= self._size
            for old in element.findall("data"):
                element.remove(old)
            rows = (",".join(map(str, row)) for row in cells.tolist())
            SubElement(element, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"

    def _prune_tiles(self, layer: Layer, stacks: Stacks) -> None:
        for chunk in layer.chunks:
            cells, scenery = np.zeros(self._shape, np.uint32), False
            kept = chunk.cells[: self._shape[0], : self._shape[1]]
            for y, x in np.argwhere(kept & ID_MASK).tolist():
                tile = self._tiled.tiles[int(kept[y, x]) & ID_MASK]
                scenery = scenery or not tile.kind
                if not tile.kind or _take(stacks, [(x, y)], placed(tile.kind, tile.properties)):
                    cells[y, x] = kept[y, x]
            self._grids.append((layer.part.values["$element"], cells, layer.visible and not scenery))

    def _prune_objects(self, layer: Layer, stacks: Stacks) -> None:
        for one in layer.objects:
            if one.kind and not _take(stacks, object_cells(self._tiled, layer, one), placed(one.kind, one.properties)):
                layer.part.values["$element"].remove(one.part.values["$element"])

    def _free_grid(self, x: int, y: int) -> Any:
        for _, cells, open_to_things in self._grids:
            if open_to_things and not cells[y, x]:
                return cells
        element = self._layer("layer", f"things {len(self._grids) + 1}")
        self._grids.append((element, np.zeros(self._shape, np.uint32), True))
        return self._grids[-1][1]

    def _layer(self, tag: str, name: str) -> Element:
        found = next(
            (one for one in self._root.findall(tag) if dict(one.attrib, id="") == {"id": "", "name": name}), None
        )
        return SubElement(self._root, tag, id=self._new_id("nextlayerid"), name=name) if found is None else found

    def _add_object(self, layer: Element, thing: Placed, x: int, y: int, number: int) -> None:
        width, height = self._tiled.cell
        anchor = next((one.anchor for first, one in reversed(self._tiled.tilesets) if 0 < first <= number), (0, 0))
        place = {"x": (x + anchor[0]) * width, "y": (y + anchor[1]) * height, "width": width, "height": height}
        element = SubElement(layer, "object", id=self._new_id("nextobjectid"), type=thing.name)
        element.attrib |= {
            key: f"{value:.10g}" for key, value in {**({"gid": number} if number else {}), **place}.items()
        }
        _set_properties(element, thing.properties, ())

    def _new_id(self, counter: str) -> str:
        if not self._root.get(counter, "").isdecimal():
            used = (int(text) for one in self._root.iter() if (text := one.get("id") or "").isdecimal())
            self._root.set(counter, str(max(used, default=0) + 1))
        number = self._root.attrib[counter]
        self._root.set(counter, str(int(number) + 1))
        return number


def _take(stacks: Stacks, cells: list[tuple[int, int]], thing: Placed) -> bool:
    """Tick the thing off in all these cells, if it is in all of them."""
    if not all(thing in stacks.get(cell, ()) for cell in cells):
        return False
    for cell in cells:
        stacks[cell].remove(thing)
    return True


def _set_properties(element: Element, values: Mapping[str, Any], replaced: Iterable[str]) -> None:
    holder = element.find("properties")
    if holder is None:
        element.insert(0, holder := Element("properties"))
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
