"""Picks the reader for a level file."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

from tilewright.core.errors import InputError, quote
from tilewright.core.files.documents import read_json
from tilewright.core.files.foreign import refuse_foreign
from tilewright.core.files.home import collection_holding
from tilewright.core.files.root import Root, named_file
from tilewright.core.geometry import SQUARE
from tilewright.core.values import lower_keys
from tilewright.levels.json.level import level_from
from tilewright.levels.limits import Room
from tilewright.levels.model import Level

SUFFIXES = (".json", ".tmx", ".tmj")
_TILED_KEYS = {"layers", "orientation"}
TILED = object()

_FROM_TILED = (".tmx", ".tmj", ".xml", ".tsx", ".tsj", ".tx", ".tj")
"""Tiled's other files are listed too, so that our reader can say that they are no maps."""


def own_document(path: Path) -> Any:
    """What a file in one of our JSON formats holds; `TILED` for a file of Tiled's, whose old maps were `.json`."""
    document = TILED if path.suffix.lower() in _FROM_TILED else read_json(path)
    refuse_foreign(path, document)
    return TILED if isinstance(document, dict) and document.keys() >= _TILED_KEYS else document


def is_level(path: Path, by_keys: Collection[str] = ("game",)) -> bool:
    """Whether a collection's file is a level, and not a word pack, a theme, a sprite sheet or the manifest."""
    if path.suffix.lower() != ".json":
        return True
    if path.name.lower() == "collection.json":
        return False
    document = read_json(path, with_repeats=True)
    if not isinstance(document, dict):
        return False
    keys = {key.lower() for key in document}
    return not keys.isdisjoint(by_keys) or keys >= _TILED_KEYS


def root_for(path: Path) -> Root:
    """A level file is the player's own, unless it lies in an installed collection."""
    collection = collection_holding(path)
    return Root(collection, confined=True) if collection else Root(path.parent)


def read_level(path: Path, root: Root | None = None, *, is_map: bool = False) -> Level:
    """A level of a collection need name no game, and nor need a further map. Its `game` is then empty."""
    root = root or root_for(path)
    with root.reading():
        document = own_document(path)
        if document is TILED:
            from tilewright.levels.tiled.level import read_tiled_level  # it needs numpy, which JSON levels do without

            return replace(read_tiled_level(path), root=root)
    if (is_map or root.confined) and isinstance(document, dict):
        document = {"game": "", **lower_keys(document, str(path))}
    return level_from(document, name=path.stem, source=str(path), folder=path.parent, root=root)


def with_maps(level: Level) -> Level:
    """With its scenery, and those of its further maps that are files. Their own further maps are not followed."""
    maps, room = dict(level.maps), Room(f"{level.source}: maps")
    with level.root.reading():
        for name, entry in level.map_sources.items():
            if name not in maps:
                maps[name] = read_level(named_file(level.folder or Path(), entry), level.root, is_map=True)
            board = maps[name].map
            if board is None:
                raise InputError(f'{maps[name].source}: the key "map" is missing, or has no rows')
            room.take(cells=board.cells)
            maps[name] = _with_scenery(_on_grid_of(level, maps[name]), room)
        return _with_scenery(replace(level, maps=maps) if maps else level, room)


def _on_grid_of(level: Level, further: Level) -> Level:
    """A further map that names no grid has its level's."""
    names_one = further.grid != SQUARE.name or (further.tiled and not further.scenery)
    if names_one and further.grid != level.grid:
        raise InputError(
            f"{further.source}: its grid is {quote(further.grid)}, and that of {level.source} is {quote(level.grid)}; "
            "all maps of a level have one grid"
        )
    return further if further.grid == level.grid else replace(further, grid=level.grid)


def _with_scenery(level: Level, room: Room) -> Level:
    if level.tiled or not level.scenery:
        return level
    from tilewright.levels.tiled.reader import read_scenery  # as above

    tiled = read_scenery(named_file(level.folder or Path(), level.scenery))
    if tiled.grid_of_things.name != level.grid:
        raise InputError(
            f"{level.source}: scenery: its grid is {quote(tiled.grid_of_things.name)}, and the level's is "
            f'{quote(level.grid)}; give the level the same "grid"'
        )
    room.take(cells=sum(chunk.cells.size for layer in tiled.layers for chunk in layer.chunks))
    return replace(level, tiled=tiled)
