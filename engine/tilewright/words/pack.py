"""The word pack format."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from tilewright.errors import InputError, quote
from tilewright.files.documents import lower_keys, plain, read_json, typed

PackSource = str | os.PathLike[str] | Mapping[str, Any]


class Reaction(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    on: str
    other: str | None = None
    priority: float | None = None
    do: list[dict[str, Any]]


class Definition(msgspec.Struct, kw_only=True):
    kind: str | None = None
    same_as: str | None = None
    color: str | None = None
    traits: list[str] = []
    reactions: list[Reaction] = []


class PackFile(msgspec.Struct, kw_only=True):
    format: int = 1
    words: dict[str, Any]


def load_pack(pack: PackSource) -> PackFile:
    """A pack from a path or a dict, with the shape of each definition checked."""
    if isinstance(pack, str | os.PathLike):
        source, document = str(pack), read_json(Path(pack))
    else:
        source, document = "word pack", pack
    file = typed(plain(document, source), PackFile, source)
    check_definitions(file.words, source)
    return file


def check_definitions(words: Mapping[str, Any], source: str) -> None:
    for word, entry in lower_keys(words, f"{source}: words").items():
        where = f"{source}: word {quote(word)}"
        definition = typed(entry, Definition, where)
        if (definition.kind is None) == (definition.same_as is None):
            raise InputError(f'{where}: give it either a "kind" or a "same_as"')
