"""A level and its files as one line of text: `tw1.`, then Base64 of a checksum and deflated JSON."""

import base64
import os
import re
import zlib
from typing import Any

import msgspec

from tilewright.core.errors import InputError, NewerFormatError
from tilewright.levels.sharing.entries import Files, taken

PREFIX = "tw1."
LONGEST_CODE = 2_000_000
"""A browser takes no longer address."""
MOST_UNPACKED = 16 * 2**20
WHERE = "the level code"

_RAW = -15
_START = re.compile(r"(?<![a-z0-9])tw([0-9]{1,4})\.", re.IGNORECASE)
_LONGEST_PREAMBLE = 2000
_MOST_STARTS = 3
_NOT_BASE_64 = re.compile(r"[^A-Za-z0-9_-]+")
_CHECKSUM_BYTES = 4


class LevelBundle(msgspec.Struct, omit_defaults=True):
    """A level that needs nothing but these files beside it."""

    name: str
    level: dict[str, Any]
    files: Files = {}


def is_code(text: str) -> bool:
    """Whether the text has a code in it. A link or a chat message may stand around the code."""
    return bool(_START.search(text[:_LONGEST_PREAMBLE]))


def means_a_code(level: str) -> bool:
    """Where a path may stand too: a file of that name comes first, and so does a name such as `levels/tw1.json`."""
    is_file_name = re.search(r"(?i)tw[0-9]+\.(json|tmx|tmj)$", level)
    return is_code(level) and not is_file_name and not os.path.exists(level)


def code_of(bundle: LevelBundle) -> str:
    data = msgspec.json.encode(bundle)
    packed = zlib.compress(data, 9, _RAW)
    code = PREFIX + _text(_checksum(packed) + packed)
    if len(data) > MOST_UNPACKED or len(code) > LONGEST_CODE:
        raise InputError(
            f"{bundle.name}: is too large for a level code, of at most {LONGEST_CODE:,} characters; "
            "use smaller pictures, or put it in a collection"
        )
    return code


def bundle_in(text: str) -> LevelBundle:
    """The code may lie in a link or a message, and may have been broken into lines and quoted on its way."""
    if len(text) > 2 * LONGEST_CODE:
        raise InputError(f"{WHERE} is longer than the limit of {LONGEST_CODE:,} characters")
    starts = list(_START.finditer(text[:_LONGEST_PREAMBLE]))
    if not starts:
        raise InputError(f'that is no level code: one begins with "{PREFIX}"')
    refusals = []
    for start in starts[:_MOST_STARTS]:  # a link's address may happen to look like the start of a code
        try:
            return _bundle(int(start[1]), _NOT_BASE_64.sub("", text[start.end() :]))
        except InputError as refusal:
            refusals.append(refusal)
    raise refusals[-1]


def _bundle(version: int, letters: str) -> LevelBundle:
    """The compressed data marks its own end, so any words that follow the code do no harm."""
    if version > 1:
        raise NewerFormatError(f"{WHERE} is in format {version}, and this release reads up to 1; upgrade Tilewright")
    damaged = InputError(f"{WHERE} is cut short or has been altered; copy the whole of it again")
    try:
        data = base64.urlsafe_b64decode(letters + "A" * (-len(letters) % 4))
        inflater = zlib.decompressobj(_RAW)
        unpacked = inflater.decompress(data[_CHECKSUM_BYTES:], MOST_UNPACKED + 1)
        if len(unpacked) > MOST_UNPACKED:
            raise InputError(f"{WHERE} unpacks to more than the limit of {MOST_UNPACKED // 2**20} MiB")
        packed = data[_CHECKSUM_BYTES : len(data) - len(inflater.unused_data)]
        if version != 1 or not inflater.eof or not letters.startswith(_text(_checksum(packed) + packed)):
            raise damaged
        bundle = msgspec.json.decode(unpacked, type=LevelBundle)
    except (ValueError, zlib.error, msgspec.MsgspecError, RecursionError):
        raise damaged from None
    names = taken(((name, len(content)) for name, content in bundle.files.items()), WHERE)
    return LevelBundle(
        bundle.name[:100] or "shared", bundle.level, {path: bundle.files[name] for path, name in names.items()}
    )


def _checksum(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(_CHECKSUM_BYTES)


def _text(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")
