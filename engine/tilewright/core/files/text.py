"""Reads a file within a limit, as bytes or as text."""

import json
import re
from contextlib import suppress
from pathlib import Path

from tilewright.core.errors import InputError, quote
from tilewright.core.files.access import note_input, retry_while_locked
from tilewright.core.files.foreign import refuse_foreign
from tilewright.core.files.home import awaits_conversion
from tilewright.core.files.root import refuse_outside

MAX_FILE_BYTES = 64 * 2**20

_XML_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)""")


class UnreadableError(InputError):
    """The system would not hand the file over; its content may well be sound."""


def read_bytes(path: Path, limit: int | None = None) -> bytes:
    limit = limit or MAX_FILE_BYTES
    refuse_outside(path)
    try:
        with retry_while_locked(lambda: path.open("rb")) as file:
            data = bytearray()
            while len(data) <= limit and (piece := file.read(2**20)):
                data += piece
    except (OSError, ValueError) as error:
        raise UnreadableError(f"{path}: cannot be read: {cause(error)}") from None
    if len(data) > limit:
        raise InputError(f"{path}: is larger than the limit of {limit // 2**20} MiB")
    note_input(path)
    return bytes(data)


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def decode(data: bytes, path: Path, declared: str = "") -> str:
    """The file's text, with every line ending as a newline. `declared` is the encoding that the file says it has."""
    refuse_foreign(path, data)
    encoding = encoding_of(data, declared)
    try:
        text = data.decode(encoding)
    except LookupError:
        raise InputError(f"{path}: its encoding {quote(encoding)} is unknown; save it as UTF-8") from None
    except UnicodeError as error:
        if encoding == "utf-8" and awaits_conversion(path):
            converted = from_windows_1252(data)
            if converted:
                return decode(converted, path)
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        name = encoding.removesuffix("-sig").upper()
        raise InputError(f"{path}: line {line}: is not text in {name}; save it as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(data: bytes, declared: str = "") -> str:
    """The form of Unicode that the first bytes show, or else the encoding that XML declares or the caller gives."""
    match = _XML_DECLARATION.match(data)
    if match:
        declared = match[1].decode()
    form = json.detect_encoding(data)
    # A declaration of UTF-16 that can be read as ASCII is left over from before the file was saved as UTF-8.
    if form != "utf-8" or not declared or declared.lower().startswith("utf"):
        return form
    return declared


def from_windows_1252(data: bytes) -> bytes | None:
    """For a text file that an earlier release stored and read as Windows-1252: the same in UTF-8. Else None."""
    if encoding_of(data) != "utf-8":
        return None
    try:
        data.decode()
    except UnicodeDecodeError:
        with suppress(UnicodeDecodeError):
            return data.decode("cp1252").encode()
    return None


def as_text(file_name: str) -> str:
    """A file's name may hold bytes that are no text, and so cannot be stored in JSON."""
    return file_name.encode(errors="replace").decode()


def cause(error: Exception) -> str:
    """Why a file operation failed, without the error number and path that Python adds."""
    return (getattr(error, "strerror", None) or str(error)).lower()
