"""Brings a player's folder from format 1, where text may be in Windows-1252, to format 2, where it is Unicode."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tilewright.core.errors import InputError
from tilewright.core.files.atomic import write_atomically
from tilewright.core.files.home import FORMAT_FILE, data_folder, places_of_typed_text
from tilewright.core.files.text import from_windows_1252, read_bytes
from tilewright.levels.sharing.entries import TEXTS

ORIGINAL = ".windows-1252"
"""Added to the name of the copy that keeps a converted file as it was."""


def convert_folder() -> list[Path]:
    """Returns the files that were converted. A folder that cannot be written is tried again the next time."""
    converted: list[Path] = []
    with suppress(InputError, OSError):
        if data_folder().is_dir() and not (data_folder() / FORMAT_FILE).exists():
            for path in list(_text_files()):
                text = _as_utf_8(path)
                if text:
                    write_atomically(path.with_name(path.name + ORIGINAL), read_bytes(path))
                    write_atomically(path, text)
                    converted.append(path)
            mark_as_converted()
    return converted


def mark_as_converted() -> None:
    write_atomically(data_folder() / FORMAT_FILE, b'{"format": 2}\n')


def _text_files() -> Iterator[Path]:
    for place in places_of_typed_text():
        for path in (place, *place.rglob("*")):
            if path.suffix.lower() in TEXTS and path.is_file():
                yield path


def _as_utf_8(path: Path) -> bytes | None:
    with suppress(InputError):  # a file that cannot be read says so when it is opened
        return from_windows_1252(read_bytes(path))
    return None
