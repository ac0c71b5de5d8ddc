"""Copies into the store what earlier releases kept in local storage, which all exports on a host shared."""

import os
import re
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from tilewright.core.errors import InputError
from tilewright.core.files.atomic import remove, write_atomically
from tilewright.core.files.changes import Content, note_change, set_content
from tilewright.core.files.documents import read_document
from tilewright.core.files.home import FORMAT_FILE, OPTIONS, REPLAYS, file_name
from tilewright.core.files.root import lies_in
from tilewright.core.files.stored import encoded

_PREFIX = "tilewright/1/"
_COPIED = ".copied"
_REPLAY = re.compile(r"(?P<game>.*?)(-crash)?-\d{4}-\d\d-\d\d-.*")


class Copied(msgspec.Struct):
    """Each game is copied once, or what the player has deleted since would come back."""

    format: int = 1
    games: list[str] = []


def copy_earlier_files(storage: Mapping[str, str], folder: Path, games: Iterable[str]) -> None:
    """Copy only these games' files, and the options. The originals stay for the host's other exports."""
    done = Copied()
    with suppress(InputError):  # there is none yet
        done = read_document(folder / _COPIED, Copied)
    due = {file_name(game) for game in games} - {*done.games}
    names = [key.removeprefix(_PREFIX) for key in storage if key.startswith(_PREFIX)]
    if not due or not names:
        return
    for name in names:
        path = folder / name
        if (name == OPTIONS or _game_of(name) in due) and lies_in(path, [folder]) and not os.path.exists(path):
            with suppress(OSError):  # a name that no file can have
                note_change(path)
                set_content(path, _content(storage[_PREFIX + name]))
    remove(folder / FORMAT_FILE)  # these files are in the folder's format 1
    write_atomically(folder / _COPIED, encoded(Copied(games=sorted({*done.games, *due}))))


def _game_of(name: str) -> str:
    top, _, rest = name.partition("/")
    if top == REPLAYS:
        found = _REPLAY.fullmatch(rest)
        return found["game"] if found else ""
    return rest.partition("/")[0]


def _content(value: str) -> Content:
    """A time, a space, and the deflated bytes as Latin-1. Any other value is found damaged when it is read."""
    time, _, packed = value.partition(" ")
    try:
        return Content(zlib.decompress(packed.encode("latin-1")), float(time))
    except (ValueError, zlib.error):
        return Content(value.encode(errors="replace"), 0)
