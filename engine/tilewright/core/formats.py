"""The files that a session writes: saves and replays."""

from pathlib import Path
from typing import TypeVar

import msgspec

from tilewright.core.setup import StoredSetup
from tilewright.core.snapshot import Snapshot
from tilewright.errors import InputError
from tilewright.files.atomic import write_atomically
from tilewright.files.documents import plain, read_json, typed


class SaveFile(msgspec.Struct, kw_only=True):
    format: int = 1
    kind: str = "save"
    setup: StoredSetup
    inputs: str
    tick: int
    started: int
    undone: bool
    hash: str
    state: Snapshot


class ReplayFile(msgspec.Struct, kw_only=True):
    format: int = 1
    kind: str = "replay"
    setup: StoredSetup
    inputs: str
    hash: str
    trail: bytes
    """The last two bytes of the hash at the start and after each tick."""
    crash: str | msgspec.UnsetType = msgspec.UNSET
    """The input of one more tick, in which the game failed."""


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
