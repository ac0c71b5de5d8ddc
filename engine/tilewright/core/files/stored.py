"""Reads and writes the files that the engine stores."""

from pathlib import Path
from typing import TypeVar

import msgspec

from tilewright.core.errors import InputError
from tilewright.core.files.atomic import write_atomically
from tilewright.core.files.documents import parse_json, typed
from tilewright.core.files.text import decode, read_bytes
from tilewright.core.values import plain

MAX_STORED_BYTES = 256 * 2**20

S = TypeVar("S", bound=msgspec.Struct)

_AROUND_A_LEVEL = 4
"""A level or pack that is nested to the limit lies deeper still in here."""


def read_stored(path: Path, kind: type[S], name: str) -> S:
    document = parse_json(decode(read_bytes(path, MAX_STORED_BYTES), path), path)
    if not isinstance(document, dict) or document.get("kind") != name:
        raise InputError(f"{path}: is not a {name} file")
    return typed(plain(document, str(path), depth=-_AROUND_A_LEVEL), kind, str(path))


def encoded(file: object) -> bytes:
    return msgspec.json.encode(file, order="deterministic") + b"\n"


def write_stored(path: Path, data: bytes) -> None:
    """We never write what we could not read."""
    if len(data) > MAX_STORED_BYTES:
        raise InputError(f"{path}: cannot be written: it would pass the limit of {MAX_STORED_BYTES // 2**20} MiB")
    write_atomically(path, data)
