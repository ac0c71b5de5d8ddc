"""Picks the reader for a level file."""

from pathlib import Path

from tilewright.files.documents import read_json
from tilewright.levels.json_level import level_from
from tilewright.levels.model import Level

TILED_SUFFIXES = (".tmx", ".tmj")
SUFFIXES = (".json", *TILED_SUFFIXES)


def is_tiled(document: object) -> bool:
    """Tiled before 1.8 called its JSON maps `.json`."""
    return isinstance(document, dict) and {"layers", "orientation"} <= document.keys()


def read_level(path: Path) -> Level:
    if path.suffix.lower() in TILED_SUFFIXES or is_tiled(document := read_json(path)):
        from tilewright.levels.tiled.level import read_tiled_level  # it needs numpy, which JSON levels do without

        return read_tiled_level(path)
    return level_from(document, name=path.stem, source=str(path), folder=path.parent)
