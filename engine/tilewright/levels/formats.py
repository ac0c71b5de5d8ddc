"""Picks the reader for a level file."""

from pathlib import Path
from typing import Any

from tilewright.files.documents import read_json
from tilewright.files.foreign import refuse_foreign
from tilewright.levels.json_level import level_from
from tilewright.levels.model import Level

SUFFIXES = (".json", ".tmx", ".tmj")
TILED = object()

_FROM_TILED = (".tmx", ".tmj", ".xml", ".tsx", ".tsj", ".tx", ".tj")
"""Its other files too, so that its reader can say that they are no maps."""


def own_document(path: Path) -> Any:
    """What a file in one of our JSON formats holds; `TILED` for a file of Tiled's, whose old maps were `.json`."""
    document = TILED if path.suffix.lower() in _FROM_TILED else read_json(path)
    refuse_foreign(path, document)
    return TILED if isinstance(document, dict) and {"layers", "orientation"} <= document.keys() else document


def read_level(path: Path) -> Level:
    if (document := own_document(path)) is TILED:
        from tilewright.levels.tiled_level import read_tiled_level  # it needs numpy, which JSON levels do without

        return read_tiled_level(path)
    return level_from(document, name=path.stem, source=str(path), folder=path.parent)
