"""Writes files so that a crash or a full disk leaves the old content whole."""

import contextlib
import os
import re
import shutil
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from tilewright.core.errors import InputError
from tilewright.core.files.access import refuse_input, retry_while_locked
from tilewright.core.files.changes import files_at, note_change
from tilewright.core.files.foreign import is_picture
from tilewright.core.files.text import MAX_FILE_BYTES, cause, read_bytes
from tilewright.core.files.xml import is_xml

_KEY_OF_A_DOCUMENT = re.compile(rb'"(game|map|words|layers|tiles|frames|scenes|format)"\s*:', re.IGNORECASE)
_MARK_OF_A_REPLAY = re.compile(rb'"kind"\s*:\s*"replay"')


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file, making its folder if need be. A failure raises `InputError` and changes nothing."""
    draft = None
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device is written to, never replaced
            return
        target = path.resolve()
        note_change(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.part")
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):  # the file is new, or its disk has no modes
            shutil.copymode(target, draft)
        retry_while_locked(partial(draft.replace, target))
    except OSError as error:
        if draft:
            with contextlib.suppress(OSError):
                draft.unlink()
        raise InputError(f"{path}: cannot be written: {cause(error)}") from None


def remove(path: Path) -> None:
    """A file, or a folder with all that is in it. It need not be there."""
    try:
        note_change(*files_at(path))
        if path.is_dir():
            shutil.rmtree(path)
        else:
            retry_while_locked(partial(path.unlink, missing_ok=True))
    except OSError as error:
        raise InputError(f"{path}: cannot be removed: {cause(error)}") from None


def write_new(files: Mapping[Path, bytes]) -> None:
    """No file is written if any is there already with other content, line endings aside."""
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
    try:
        note_change(path, aside)
        return retry_while_locked(partial(path.rename, aside))
    except OSError as error:
        raise InputError(f"{path}: cannot be renamed: {cause(error)}") from None


def check_output(path: Path, *, is_replay: bool = False) -> None:
    """For a picture or a replay that a command writes. It may replace an earlier one, but nobody's level or save."""
    check_writable(path)
    if not os.path.isfile(path):
        return
    content = b""
    with contextlib.suppress(OSError), path.open("rb") as file:
        content = file.read(MAX_FILE_BYTES)
    ascii_part = content.replace(b"\0", b"")  # in whichever encoding it is
    is_document = is_xml(content) or _KEY_OF_A_DOCUMENT.search(ascii_part)
    if is_document and not is_picture(content) and not (is_replay and _MARK_OF_A_REPLAY.search(ascii_part)):
        raise InputError(f"{path}: holds a level, a save or other work, and is left as it is; choose another name")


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
