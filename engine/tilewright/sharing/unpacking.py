"""Reads a collection's folder or zip. Every entry is judged before any is read."""

import os
import stat
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from tilewright.errors import InputError, quote
from tilewright.files.text import cause, read_bytes
from tilewright.storage.collections import MANIFEST, ORDER
from tilewright.storage.entries import MOST_BYTES, Files, taken

_EXAMPLE = '{"format": 1, "name": "caves", "game": "words", "title": "Caves"}'


def collection_files(source: Path) -> Files:
    """By their paths from the folder that has the manifest, which in a zip may be an inner one."""
    try:
        if source.name.lower() == MANIFEST:
            source = source.parent
        if source.is_dir():
            _manifest_among([path.name for path in source.iterdir()], source)  # before a walk of someone's whole home
            names = _inner(taken(_walk(source), str(source)), source)
            return {path: read_bytes(source / name, MOST_BYTES) for path, name in names.items()}
        if source.stat().st_size > MOST_BYTES:
            raise InputError(f"{source}: is larger than the limit of {MOST_BYTES // 2**20} MiB")
        with zipfile.ZipFile(source) as archive:
            return _unzipped(archive, source)
    except OSError as error:
        raise InputError(f"{source}: cannot be read: {cause(error)}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise InputError(f"{source}: is not a folder or a sound zip file: {cause(error)}") from None


def _walk(folder: Path) -> Iterator[tuple[str, int]]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in (Path(parent, name) for name in (*folders, *sorted(files)) if not name.startswith(".")):
            name = path.relative_to(folder).as_posix()
            if not path.resolve().is_relative_to(folder.resolve()):
                raise InputError(f"{folder}: the link {quote(name)} points outside its folder")
            if path.is_file():
                yield name, path.stat().st_size


def _unzipped(archive: zipfile.ZipFile, source: Path) -> Files:
    entries = [(_name_of(one), one) for one in archive.infolist()]
    names = _inner(taken(((name, one.file_size) for name, one in entries), str(source)), source)
    for name, one in entries:
        if stat.S_ISLNK(one.external_attr >> 16):
            raise InputError(f"{source}: the entry {quote(name)} is a link, which may point outside its folder")
        if one.flag_bits & 1 or one.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{source}: {quote(name)} has a password or an unusual compression; make a plain zip")
    by_name = dict(entries)
    return {path: archive.open(by_name[name]).read(by_name[name].file_size + 1) for path, name in names.items()}


def _name_of(entry: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so."""
    try:
        return entry.filename if entry.flag_bits & 0x800 else entry.filename.encode("cp437").decode()
    except UnicodeError:
        return entry.filename


def _inner(names: dict[str, str], source: Path) -> dict[str, str]:
    top = _manifest_among([*names], source).parent
    paths = {
        PurePosixPath(path).relative_to(top).as_posix(): name
        for path, name in names.items()
        if PurePosixPath(path).is_relative_to(top)
    }
    return {path.lower() if path.lower() in (MANIFEST, ORDER) else path: name for path, name in paths.items()}


def _manifest_among(names: list[str], source: Path) -> PurePosixPath:
    if not (found := [path for path in map(PurePosixPath, names) if path.name.lower() == MANIFEST]):
        raise InputError(f"{source}: has no {MANIFEST}; add one such as {_EXAMPLE}")
    return min(found, key=lambda path: len(path.parts))
