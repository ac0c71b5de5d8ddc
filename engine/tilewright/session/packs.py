"""Reads the packs that are given beside a level. What they say is for a plug-in to understand."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tilewright.core.errors import InputError, quote
from tilewright.core.files.documents import read_json
from tilewright.core.files.root import Root
from tilewright.core.values import lower_keys, plain

PackSource = str | os.PathLike[str] | Mapping[str, Any]


class PackDocument(NamedTuple):
    source: str
    content: dict[str, Any]
    folder: Path | None
    root: Root


def read_pack(pack: PackSource, root: Root | None = None) -> PackDocument:
    """From a path or a dict. With no `root`, it is the player's own."""
    root = root or Root()
    if isinstance(pack, str | os.PathLike):
        with root.reading():
            source, content, folder = str(pack), read_json(Path(pack)), Path(pack).parent
    else:
        source, content, folder = "word pack", pack, None
    content = plain(content, source)
    if not isinstance(content, dict):
        raise InputError(f"{source}: expected an object in {{ }}, not {quote(content)}")
    return PackDocument(source, lower_keys(content, source), folder, root)
