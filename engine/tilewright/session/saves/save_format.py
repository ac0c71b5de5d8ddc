"""The save format."""

import base64
import zlib
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, Any

import msgspec

from tilewright.core.errors import InputError
from tilewright.core.files.stored import MAX_STORED_BYTES, encoded, read_stored
from tilewright.core.files.text import read_bytes
from tilewright.session.saves.record_format import ProgressKey
from tilewright.session.saves.setup_format import StoredSetup

MOST_UNDO_BYTES = 48 * 2**20
"""A save leaves out the oldest steps of a longer history."""

_WORTH_PACKING = 1024

Side = Annotated[int, msgspec.Meta(ge=1, le=2**20)]
Entry = tuple[int, str, dict[str, Any] | None]
"""A thing's id, a component's stored name, and its fields."""
StoredStep = list[Entry] | str
"""A long one is its JSON, compressed with zlib, in base 64."""


class KindDescription(msgspec.Struct, omit_defaults=True):
    """A kind of component as it was when it was saved. An entry leaves out each field that is at its default."""

    defaults: dict[str, Any] = {}
    columns: dict[str, str] = {}
    """For a crowd, the type of each column."""


class Description(msgspec.Struct, kw_only=True):
    """What a snapshot needs to mean the same to a later version of its game."""

    size: tuple[Side, Side]
    settings: dict[str, Any]
    """All that bear on play, at their defaults or not."""
    kinds: dict[str, KindDescription]
    board: list[str]
    """The board-wide kinds that are at their defaults wherever they have no entry."""
    upgrades: Annotated[int, msgspec.Meta(ge=0)]
    """How many the game had."""


class Snapshot(msgspec.Struct, kw_only=True):
    next_id: int
    world: list[Entry]
    journal: list[Entry]
    move_pending: bool = msgspec.field(name="deed_pending")
    undo: list[StoredStep]
    described: Description | msgspec.UnsetType = msgspec.UNSET
    """Formats 1 and 2 have none."""


class SaveHeader(msgspec.Struct, kw_only=True):
    format: int = 3
    kind: str = "save"
    setup: StoredSetup
    progress_key: ProgressKey | None = msgspec.field(default=None, name="contest")
    tick: int
    started: int


class SaveFile(SaveHeader, kw_only=True):
    inputs: str
    undone: bool
    assisted: bool | msgspec.UnsetType = msgspec.UNSET
    hash: str
    state: Snapshot
    checksum: str | msgspec.UnsetType = msgspec.UNSET
    """The checksum of all the rest, since the hash covers only the board. Format 1 has none."""


def encode_save(file: SaveFile) -> bytes:
    data = encoded(file)
    return b'%b,"checksum":"%b"}\n' % (data.removesuffix(b"}\n"), _checksum(data).encode())


def read_save(path: Path) -> SaveFile:
    file = read_stored(path, SaveFile, "save")
    stated, file.checksum = file.checksum, msgspec.UNSET
    if (stated or file.format > 1) and stated != _checksum(encoded(file)):
        raise InputError(f"{path}: was changed after it was saved, so its game cannot be trusted")
    return file


def read_header(path: Path) -> SaveHeader | None:
    """Quickly, for lists. None if there is anything wrong with it: `read_save` says what."""
    try:
        return msgspec.json.decode(read_bytes(path, MAX_STORED_BYTES), type=SaveHeader)
    except (InputError, msgspec.DecodeError, ValueError, RecursionError):
        return None


def pack_step(entries: list[Entry]) -> msgspec.Raw:
    data = encoded(entries).rstrip()
    return msgspec.Raw(data if len(data) < _WORTH_PACKING else b'"%b"' % base64.b64encode(zlib.compress(data)))


def unpack_step(step: StoredStep, source: str) -> list[Entry]:
    if not isinstance(step, str):
        return step
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(step), MAX_STORED_BYTES)
        return msgspec.json.decode(data, type=list[Entry])
    except (ValueError, zlib.error, msgspec.DecodeError) as error:
        raise InputError(f"{source}: an undo step is damaged: {error}") from None


def _checksum(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()
