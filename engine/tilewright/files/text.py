"""Reads a file within a limit, as bytes or as text."""

import json
from pathlib import Path

from tilewright.errors import InputError, warn
from tilewright.files.access import note_input, patiently, refuse_outside
from tilewright.files.foreign import refuse_foreign

MAX_FILE_BYTES = 64 * 2**20


class UnreadableError(InputError):
    """The system would not hand the file over; its content may well be sound."""


def read_bytes(path: Path, limit: int | None = None) -> bytes:
    limit = limit or MAX_FILE_BYTES
    refuse_outside(path)
    try:
        with patiently(lambda: path.open("rb")) as file:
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


def decode(data: bytes, path: Path) -> str:
    """UTF-8, 16 or 32, with every line ending as a newline. Windows-1252 opens too, since a release promised it."""
    refuse_foreign(path, data)
    try:
        try:
            text = data.decode(encoding := json.detect_encoding(data))
        except UnicodeDecodeError:
            if encoding != "utf-8":
                raise
            text = data.decode("cp1252")
            warn(f"{path}: was read as Windows-1252, which garbles other scripts; save the file as UTF-8")
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: byte {error.start}: this is not text; save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def as_text(file_name: str) -> str:
    """A file's name may hold bytes that are no text, and so cannot be stored in JSON."""
    return file_name.encode(errors="replace").decode()


def cause(error: Exception) -> str:
    """Why a file operation failed, without the error number and path that Python adds."""
    return (getattr(error, "strerror", None) or str(error)).lower()
