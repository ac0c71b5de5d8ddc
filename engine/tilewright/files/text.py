"""Reads a text file in whichever encoding an editor saved it."""

import codecs
from pathlib import Path

from tilewright.errors import InputError

MAX_FILE_BYTES = 64 * 2**20

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


class UnreadableError(InputError):
    """The system would not hand the file over; its content may well be sound."""


def read_text(path: Path) -> str:
    """The file's text, with every line ending as a newline."""
    try:
        with path.open("rb") as file:
            data = bytearray()
            while len(data) <= MAX_FILE_BYTES and (piece := file.read(2**20)):
                data += piece
    except (OSError, ValueError) as error:
        raise UnreadableError(f"{path}: cannot be read: {cause(error)}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path}: is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB")
    try:
        text = _decode(data)
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: byte {error.start}: this is not text; save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def cause(error: Exception) -> str:
    """Why a file operation failed, without the error number and path that Python adds."""
    return (getattr(error, "strerror", None) or str(error)).lower()


def _decode(data: bytearray) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if b"\0" in data[:2]:  # UTF-16 with no mark: our formats all begin with an ASCII character
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252")  # what Windows editors call "ANSI"
