"""Writes a level into a TMX file. All in the file that is not a thing or a level's property stays as it is."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from tilewright.core.geometry import GRIDS
from tilewright.levels.model import Level, Map
from tilewright.levels.tiled.layer_writer import LayerWriter, Stacks, set_properties
from tilewright.levels.tiled.level import LISTS, OWN_KEYS, shift
from tilewright.levels.tiled.markup import read_markup
from tilewright.levels.tiled.model import DRAWN_WORDS, TiledMap
from tilewright.levels.tiled.orientation import attributes_for
from tilewright.levels.tiled.parts import Part
from tilewright.levels.tiled.reader import map_from

CELL = 48

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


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
    drawn: Mapping[str, str] | None = None,
) -> str:
    """The level, written over the `original` content of the file or into a new map.

    `tileset` names a file beside it to draw on if the map's own lack a thing. `settings` are the game's, by name.
    `pictures` has a file for each of some nouns, as a path from the map. `drawn` has those that only
    Tiled needs.
    """
    assert level.map is not None
    shape = attributes_for(GRIDS[level.grid], CELL)
    blank = Element("map", shape, version="1.8", renderorder="right-down", width="1", height="1", infinite="0")
    tiled = map_from(Part(read_markup(original or ElementTree.tostring(blank), path), path))
    if tiled.orientation.grid.name != level.grid:
        tiled.part.values["$element"].attrib |= attributes_for(GRIDS[level.grid], tiled.cell[0])
        tiled = map_from(Part(read_markup(ElementTree.tostring(tiled.part.values["$element"]), path), path))
    root: Element = tiled.part.values["$element"]
    known, used = (
        {tile.kind.lower() for _, one in tiled.tilesets for tile in one.tiles.values()},
        {thing.name for _, _, thing in level.map},
    )
    for name, files in (("own nouns", pictures), (DRAWN_WORDS, drawn)):
        own = {thing: file for thing, file in (files or {}).items() if thing not in known}
        if own:
            tiled, known = _with_tileset(tiled, _tileset_of(name, own), path), known | own.keys()
    if (
        tileset
        and (used - known or not original)
        and not any(one.get("source") == tileset for one in root.findall("tileset"))
    ):
        tiled = _with_tileset(tiled, Element("tileset", source=tileset), path)
    root = tiled.part.values["$element"]

    _write_things(level.map, tiled, level.scenery_at if original else (0, 0))
    values = {"game": level.game, "title": "" if level.title == path.stem else level.title, "about": level.about}
    values |= {key: "\n".join(" ".join(line.split()) for line in getattr(level, key)) for key in LISTS}
    set_properties(
        root,
        {
            "format": 1,
            "seed": level.seed,
            "words": level.words or None,
            "plugins": level.plugins or None,
            "maps": level.map_sources or None,
            **values,
            **level.settings,
        },
        {*OWN_KEYS, *settings},
    )
    return _as_text(root)


def with_things(level: Level, path: Path, original: bytes) -> str:
    """The `original` content of the file with this level's things. Its properties and tilesets stay as they are."""
    assert level.map is not None
    tiled = map_from(Part(read_markup(original, path), path))
    _write_things(level.map, tiled, level.scenery_at)
    return _as_text(tiled.part.values["$element"])


def _write_things(board: Map, tiled: TiledMap, moved: tuple[int, int]) -> None:
    stacks: Stacks = {}
    for x, y, thing in board:
        stacks.setdefault((x, y), []).append(thing)
    LayerWriter(tiled, tiled.part.values["$element"], (board.width, board.height), moved).write(stacks)


def _as_text(root: Element) -> str:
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


def _tileset_of(name: str, pictures: Mapping[str, str]) -> Element:
    size = {"tilewidth": str(CELL), "tileheight": str(CELL), "tilecount": str(len(pictures)), "columns": "0"}
    tileset = Element("tileset", size, name=name, tilerendersize="grid", fillmode="preserve-aspect-fit")
    for number, (noun, file) in enumerate(pictures.items()):
        SubElement(SubElement(tileset, "tile", id=str(number), type=noun), "image", source=file)
    return tileset
