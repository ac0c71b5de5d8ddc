"""Opens a level that came from someone else, in a root that it cannot leave."""

import atexit
import hashlib
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from tilewright.core.errors import InputError
from tilewright.core.files.root import Root
from tilewright.core.files.stored import encoded
from tilewright.core.files.text import from_windows_1252
from tilewright.levels.formats import with_maps
from tilewright.levels.json.level import level_from
from tilewright.levels.model import Level
from tilewright.levels.sharing.codes import WHERE, bundle_in, code_of
from tilewright.levels.sharing.entries import TEXTS, Files, write_files


def level_in_code(code: str) -> Level:
    bundle = bundle_in(code)
    files = {name: _in_unicode(name, data) for name, data in bundle.files.items()}
    root = unpacked(bundle.level, files)
    with named_from(root.folder, ""):
        level = level_from(bundle.level, name=bundle.name, source=WHERE, folder=root.folder, root=root)
        return replace(checked_whole(level), code=code_of(bundle))


def unpacked(level: Mapping[str, object], files: Files) -> Root:
    """Writes a level's files to a temporary folder. Progress goes by its name, so that is the same for one level."""
    content = encoded({key: value for key, value in level.items() if key != "solutions"})
    folder = _scratch() / _digest(encoded(files)) / f"code-{_digest(content)}"
    with named_from(folder, ""):
        write_files(files, folder)
    return Root(folder, confined=True)


def checked_whole(level: Level) -> Level:
    """The level with its further maps and scenery, which must lie in its root."""
    with said_of(level):
        return with_maps(level)


@contextmanager
def said_of(level: Level) -> Iterator[None]:
    """A message about one of the level's other files begins with the level's own."""
    try:
        yield
    except InputError as error:
        if str(error).startswith(level.source):
            raise
        raise type(error)(f"{level.source}: {error}") from None


@contextmanager
def named_from(folder: Path, name: str) -> Iterator[None]:
    """In a message, a temporary folder's path gives way to the name that the user knows."""
    try:
        yield
    except InputError as error:
        with_separator = str(folder / "x")[:-1]
        text = str(error).replace(with_separator, f"{name}/" if name else "").replace(str(folder), name)
        raise type(error)(text) from None


def _in_unicode(name: str, data: bytes) -> bytes:
    """A code from an earlier release may hold a theme or a tileset in Windows-1252."""
    return from_windows_1252(data) or data if name.lower().endswith(TEXTS) else data


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=5).hexdigest()


@cache
def _scratch() -> Path:
    folder = Path(tempfile.mkdtemp(prefix="tilewright-")).resolve()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
