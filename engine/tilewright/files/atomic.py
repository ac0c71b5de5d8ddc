"""Writes files so that a crash or a full disk leaves the old content whole."""

import contextlib
import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from tilewright.errors import InputError
from tilewright.files.access import patiently, refuse_input
from tilewright.files.text import cause, read_bytes


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file, making its folder if need be. A failure raises `InputError` and changes nothing."""
    draft = None
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device is written to, never replaced
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.part")
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        patiently(partial(draft.replace, target))
    except OSError as error:
        if draft:
            with contextlib.suppress(OSError):
                draft.unlink()
        raise InputError(f"{path}: cannot be written: {cause(error)}") from None


def write_new(files: Mapping[Path, bytes]) -> None:
    """None is written if one is there already with other content, line endings aside."""
    for path, data in files.items():
        if path.is_file() and read_bytes(path).splitlines() != data.splitlines():
            raise InputError(f"{path}: is there already, with other content; choose another folder")
    for path, data in files.items():
        write_atomically(path, data)


def set_aside(path: Path, label: str = "damaged") -> Path:
    """Rename a file to a name that nothing has, and return that name."""
    aside, count = path.with_name(f"{path.name}.{label}"), 1
    while aside.exists():
        count += 1
        aside = path.with_name(f"{path.name}.{label}-{count}")
    return patiently(lambda: path.rename(aside))


def check_writable(path: Path) -> None:
    """Refuse now, not after an hour of play, a path that plainly cannot be written, or is an input."""
    refuse_input(path)
    try:
        nearest = next(place for place in (path.absolute(), *path.absolute().parents) if place.exists())
        is_target = nearest == path.absolute()
        if nearest.is_dir() == is_target:
            raise OSError("it is a folder" if is_target else f"{nearest} is not a folder")
        if not os.access(nearest, os.W_OK):
            raise OSError("permission denied")
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {getattr(error, 'strerror', None) or error}") from None
