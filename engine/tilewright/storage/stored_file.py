"""Reads and writes the files that the engine stores."""

from pathlib import Path
from typing import TypeVar

import msgspec

from tilewright.errors import InputError
from tilewright.files.atomic import write_atomically
from tilewright.files.documents import read_json, typed
from tilewright.storage.replays import ReplayFile
from tilewright.storage.saves import SaveFile
from tilewright.values import plain

F = TypeVar("F", SaveFile, ReplayFile)

_KINDS = {SaveFile: "save", ReplayFile: "replay"}


def read_stored(path: Path, kind: type[F]) -> F:
    document = plain(read_json(path), str(path))
    if not isinstance(document, dict) or document.get("kind") != _KINDS[kind]:
        raise InputError(f"{path}: is not a {_KINDS[kind]} file")
    return typed(document, kind, str(path))


def encoded(file: msgspec.Struct) -> bytes:
    return msgspec.json.encode(file, order="deterministic") + b"\n"


def write_stored(path: Path, file: msgspec.Struct) -> None:
    write_atomically(path, encoded(file))
