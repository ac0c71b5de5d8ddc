"""`tilewright import`: other people's collections, as levels of Words."""

import re
from pathlib import Path
from typing import Any

from tilewright.core.errors import InputError
from tilewright.core.files.atomic import write_new
from tilewright.core.files.text import decode, read_bytes
from tilewright.core.files.xml import is_xml
from tilewright.levels.json.level import level_text
from tilewright.levels.sharing.collections import MANIFEST, Manifest, manifest_text, name_from
from tilewright.session.session import Session
from tilewright_tools.importers.keke import read_keke
from tilewright_tools.importers.slc import read_slc
from tilewright_tools.importers.xsb import read_xsb


def read_collection(path: Path) -> list[dict[str, Any]]:
    """A collection's levels, in the JSON format. The content tells the kinds apart, whatever the file is called."""
    data = read_bytes(path)
    if is_xml(data) and (path.suffix.lower() in (".slc", ".xml") or b"</" in data.replace(b"\0", b"")):
        levels = read_slc(data, path)
    else:
        text = decode(data, path)
        is_json = path.suffix.lower() == ".json" or re.match(r'\s*(\{\s*"|\[\s*\{)', text)
        levels = read_keke(path) if is_json else read_xsb(text, str(path))
    if not levels:
        raise InputError(f"{path}: holds no level; it should be a Sokoban (XSB, SOK, SLC) or Keke collection")
    return levels


def import_collection(path: Path, folder: Path, collection: str | None = None) -> int:
    """Write one file a level, named so that they sort in order. If anything is wrong, nothing is written."""
    levels, files = read_collection(path), {}
    for number, level in enumerate(levels, 1):
        try:
            Session("words", level)
        except InputError as error:
            raise InputError(f"{path}: level {number}: {str(error).removeprefix('level: ')}") from None
        slug = "-".join(re.findall("[a-z0-9]+", level["title"].lower()))[:40].rstrip("-")
        name = f"{number:0{max(3, len(str(len(levels))))}}" + (f"-{slug}" if slug not in ("", str(number)) else "")
        files[folder / f"{name}.json"] = level_text(level)
    if collection is not None:
        manifest = Manifest(name=name_from(collection), game="words", title=collection)
        files[folder / MANIFEST] = manifest_text(manifest).decode()
    write_new({file: text.encode() for file, text in files.items()})
    return len(levels)
