"""Picks the reader for a level file."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from tilewright.errors import InputError
from tilewright.files.documents import read_json
from tilewright.files.foreign import refuse_foreign
from tilewright.levels.json_level import level_from
from tilewright.levels.limits import check_room
from tilewright.levels.model import Level
from tilewright.values import lower_keys

SUFFIXES = (".json", ".tmx", ".tmj")
_TILED_KEYS = {"layers", "orientation"}
TILED = object()

_FROM_TILED = (".tmx", ".tmj", ".xml", ".tsx", ".tsj", ".tx", ".tj")
"""Its other files too, so that its reader can say that they are no maps."""


def own_document(path: Path) -> Any:
    """What a file in one of our JSON formats holds; `TILED` for a file of Tiled's, whose old maps were `.json`."""
    document = TILED if path.suffix.lower() in _FROM_TILED else read_json(path)
    refuse_foreign(path, document)
    return TILED if isinstance(document, dict) and document.keys() >= _TILED_KEYS else document


def is_level(path: Path) -> bool:
    """Of a file among a collection's levels: it may be a word pack, a theme, a sprite sheet or the manifest."""
    if path.suffix.lower() != ".json":
        return True
    if path.name.lower() == "collection.json" or not isinstance(document := read_json(path), dict):
        return False
    keys = {key.lower() for key in document}
    return "game" in keys or keys >= _TILED_KEYS


def read_level(path: Path) -> Level:
    if (document := own_document(path)) is TILED:
        from tilewright.levels.tiled_level import read_tiled_level  # it needs numpy, which JSON levels do without

        return read_tiled_level(path)
    return level_from(document, name=path.stem, source=str(path), folder=path.parent)


def with_maps(level: Level) -> Level:
    """With its scenery, and those of its further maps that are files. Their own further maps are not followed."""
    maps, cells = dict(level.maps), 0
    for name, entry in level.map_sources.items():
        if name not in maps:
            path = (level.folder or Path()) / entry.replace("\\", "/")
            if (document := own_document(path)) is TILED:
                maps[name] = read_level(path)
            else:
                own = {"game": "", **lower_keys(document, str(path))} if isinstance(document, dict) else document
                maps[name] = level_from(own, name=name, source=str(path), folder=path.parent)
        if (board := maps[name].map) is None:
            raise InputError(f'{maps[name].source}: the key "map" is missing, or has no rows')
        check_room(
            f"{level.source}: maps", cells := cells + board.width * board.height * max(1, len(board.layers)), 1, 0
        )
    return _with_scenery(
        replace(level, maps={name: _with_scenery(one) for name, one in maps.items()}) if maps else level
    )


def _with_scenery(level: Level) -> Level:
    if level.tiled or not level.scenery:
        return level
    from tilewright.levels.tiled.reader import read_map  # as above

    return replace(level, tiled=read_map((level.folder or Path()) / level.scenery.replace("\\", "/")))
