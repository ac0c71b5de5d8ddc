"""A level and its files as one line of text: `tw1.`, then Base64 of a checksum and deflated JSON."""

import base64
import binascii
import os
import re
import zlib
from typing import Any

import msgspec

from tilewright.errors import InputError, NewerFormatError
from tilewright.storage.entries import Files, taken

PREFIX = "tw1."
LONGEST_CODE = 2_000_000
"""A browser takes no longer address."""
MOST_UNPACKED = 16 * 2**20
WHERE = "the level code"

_RAW = -15


class Parcel(msgspec.Struct, omit_defaults=True):
    """A level that needs nothing but these files beside it."""

    name: str
    level: dict[str, Any]
    files: Files = {}


def is_code(text: str) -> bool:
    """Or a link that ends in one."""
    return bool(re.match(r"""\s*["'<]?(\S*#)?tw[0-9]{1,4}\.""", text[:2000], re.IGNORECASE))


def means_a_code(level: str) -> bool:
    """Where a path may stand too: a file of that name comes first."""
    return is_code(level) and not os.path.exists(level)  # noqa: PTH110 (False for an impossible name)


def code_of(parcel: Parcel) -> str:
    data = msgspec.json.encode(parcel)
    packed = zlib.compress(data, 9, _RAW)
    code = PREFIX + _text(zlib.crc32(packed).to_bytes(4) + packed)
    if len(data) > MOST_UNPACKED or len(code) > LONGEST_CODE:
        raise InputError(
            f"{parcel.name}: is too large for a level code, of at most {LONGEST_CODE:,} characters; "
            "use smaller pictures, or put it in a collection"
        )
    return code


def parcel_in(text: str) -> Parcel:
    """The text may be a link, and may have been broken into lines on its way."""
    if len(text) > 2 * LONGEST_CODE:
        raise InputError(f"{WHERE} is longer than the limit of {LONGEST_CODE:,} characters")
    if not is_code(text):
        raise InputError(f'that is no level code: one begins with "{PREFIX}"')
    version, _, body = text[text.lower().index("#tw") + 1 if "#tw" in text.lower() else 0 :].partition(".")
    if (number := int(re.sub("[^0-9]", "", version))) > 1:
        raise NewerFormatError(f"{WHERE} is in format {number}, and this release reads up to 1; upgrade Tilewright")
    damaged = InputError(f"{WHERE} is cut short or has been altered; copy the whole of it again")
    body = "".join(body.split()).rstrip("\"'>.")
    try:
        data = base64.urlsafe_b64decode(body + "==")
        if number != 1 or _text(data) != body or zlib.crc32(data[4:]).to_bytes(4) != data[:4]:
            raise damaged
        if len(unpacked := zlib.decompressobj(_RAW).decompress(data[4:], MOST_UNPACKED + 1)) > MOST_UNPACKED:
            raise InputError(f"{WHERE} unpacks to more than the limit of {MOST_UNPACKED // 2**20} MiB")
        parcel = msgspec.json.decode(unpacked, type=Parcel)
    except (ValueError, binascii.Error, zlib.error, msgspec.MsgspecError, RecursionError):
        raise damaged from None
    names = taken(((name, len(content)) for name, content in parcel.files.items()), WHERE)
    return Parcel(
        parcel.name[:100] or "shared", parcel.level, {path: parcel.files[name] for path, name in names.items()}
    )


def _text(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")
