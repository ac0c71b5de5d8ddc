"""Reads a level that came from someone else, and so may name no file outside its own folder."""

import atexit
import hashlib
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from tilewright.errors import InputError, quote
from tilewright.files.access import confined_to, refuse_outside
from tilewright.files.documents import read_json
from tilewright.levels.formats import with_maps
from tilewright.levels.json_level import level_from
from tilewright.levels.model import Level
from tilewright.storage.entries import points_outside, write_files
from tilewright.storage.level_codes import WHERE, code_of, parcel_in
from tilewright.storage.stored_file import encoded
from tilewright.values import texts_in
from tilewright.words.pack import load_pack, pack_of


def level_in_code(code: str) -> Level:
    """Its files go to a temporary folder, whose name is the same for the same level, since progress goes by that."""
    parcel = parcel_in(code)
    content = encoded({key: value for key, value in parcel.level.items() if key != "solutions"})
    folder = _scratch() / f"code-{hashlib.blake2b(content, digest_size=5).hexdigest()}"
    with named_from(folder, ""):
        write_files(parcel.files, folder)
        level = level_from(parcel.level, name=parcel.name, source=WHERE, folder=folder)
        return replace(confined(level, folder), code=code_of(parcel))


def confined(level: Level, folder: Path, settings: Collection[str] = ()) -> Level:
    """With its maps, once all that it names is known to lie in the folder. `settings` are the game's."""
    try:
        with confined_to(folder):
            level = with_maps(level)
            for path in _pictures(level):
                refuse_outside(path)
            adopted = {name: value for name, value in level.notes.items() if name in settings}
            for name, value in {**adopted, **level.settings}.items():
                _check_setting(name, value, level.folder or folder)
    except InputError as error:
        raise type(error)(str(error) if str(error).startswith(level.source) else f"{level.source}: {error}") from None
    return level


@contextmanager
def named_from(folder: Path, name: str) -> Iterator[None]:
    """In a message, a temporary folder's path gives way to the name that the user knows."""
    try:
        yield
    except InputError as error:
        text = str(error).replace(str(folder / "x")[:-1], f"{name}/" * bool(name)).replace(str(folder), name)
        raise type(error)(text) from None


def _pictures(level: Level) -> Iterator[Path]:
    folder = level.folder or Path()
    packs = [load_pack(folder / name.replace("\\", "/")) for name in level.packs]
    for pack in (*packs, pack_of(level.words, level.source, folder)):
        named = (word.picture.replace("\\", "/") for word in pack.definitions.values() if word.picture)
        yield from ((pack.folder or folder) / name for name in named)
    for one in (level, *level.maps.values()):
        yield from (sheet.path for sheet in (one.tiled.sheets() if one.tiled else ()))


def _check_setting(name: str, value: object, folder: Path) -> None:
    """Only its game knows whether it is a path. If it names a JSON file, such as a theme, so may that file's texts."""
    for text in texts_in(value):
        if len(text) > 1 and points_outside(text):
            raise InputError(f"setting {quote(name)}: {quote(text)} points outside its folder; move the file in")
        if text.lower().endswith(".json") and len(text) < 200 and (folder / text).is_file():
            for inner in filter(points_outside, texts_in(read_json(folder / text))):
                refuse_outside(((folder / text).parent / inner) if not inner.startswith("~") else Path(inner))


@cache
def _scratch() -> Path:
    folder = Path(tempfile.mkdtemp(prefix="tilewright-")).resolve()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
