"""Reads a folder or a zip, such as a collection. Every entry is judged before any is read."""

import os
import re
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path, PurePosixPath

from tilewright.core.errors import InputError, quote
from tilewright.core.files.text import cause, read_bytes
from tilewright.levels.sharing.collections import MANIFEST, ORDER
from tilewright.levels.sharing.entries import DATA, MOST_BYTES, Files, taken, write_files
from tilewright.levels.sharing.untrusted import named_from

_NAMES_IN_UTF_8 = 0x800
_GARBLED = re.compile(r"[^ -~À-ÿ]|[À-ÿ]{3}|[À-ÿ]\\")
_EXAMPLE = '{"format": 1, "name": "caves", "game": "words", "title": "Caves"}'


def collection_files(source: Path) -> Files:
    """By their paths from the folder that has the manifest, which in a zip may be an inner one."""
    if source.name.lower() == MANIFEST:
        source = source.parent
    manifest = _manifest_among(names_in(source), source)  # before a walk of someone's whole home
    files = files_in(source, manifest.parent)
    return {path.lower() if path.lower() in (MANIFEST, ORDER) else path: data for path, data in files.items()}


def names_in(source: Path) -> list[PurePosixPath]:
    """What it is can be told by these: a folder's own entries, or a zip's data files with the outermost first."""
    with _explained(source):
        if source.is_dir():
            return [PurePosixPath(path.name) for path in sorted(source.iterdir()) if path.is_file()]
        with _opened(source) as archive:
            names = taken(((_name_of(one, source), one.file_size) for one in archive.infolist()), str(source))
        return sorted(map(PurePosixPath, names), key=lambda path: len(path.parts))


def files_in(source: Path, top: PurePosixPath) -> Files:
    """The data files that are under `top`, by their paths from there."""
    with _explained(source):
        if source.is_dir():
            names = _under(top, taken(_walk(source), str(source)))
            return {path: read_bytes(source / name, MOST_BYTES) for path, name in names.items()}
        with _opened(source) as archive:
            return _unzipped(archive, source, top)


@contextmanager
def _explained(source: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{source}: cannot be read: {cause(error)}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise InputError(f"{source}: is not a folder or a sound zip file: {cause(error)}") from None


def _opened(source: Path) -> zipfile.ZipFile:
    if source.stat().st_size > MOST_BYTES:
        raise InputError(f"{source}: is larger than the limit of {MOST_BYTES // 2**20} MiB")
    return zipfile.ZipFile(source)


def _walk(folder: Path) -> Iterator[tuple[str, int]]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in (Path(parent, name) for name in (*folders, *sorted(files)) if not name.startswith(".")):
            name = path.relative_to(folder).as_posix()
            if not path.resolve().is_relative_to(folder.resolve()):
                raise InputError(f"{folder}: the link {quote(name)} points outside its folder")
            if path.is_file():
                yield name, path.stat().st_size


def _unzipped(archive: zipfile.ZipFile, source: Path, top: PurePosixPath) -> Files:
    entries = [(_name_of(one, source), one) for one in archive.infolist()]
    names = _under(top, taken(((name, one.file_size) for name, one in entries), str(source)))
    for name, one in entries:
        if stat.S_ISLNK(one.external_attr >> 16):
            raise InputError(f"{source}: the entry {quote(name)} is a link, which may point outside its folder")
        if one.flag_bits & 1 or one.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{source}: {quote(name)} has a password or an unusual compression; make a plain zip")
    by_name = dict(entries)
    return {path: archive.open(by_name[name]).read(by_name[name].file_size + 1) for path, name in names.items()}


def _name_of(entry: zipfile.ZipInfo, source: Path) -> str:
    """A zip's names are in UTF-8 or in the code page of DOS. macOS writes UTF-8 without saying so."""
    if entry.flag_bits & _NAMES_IN_UTF_8:
        return entry.filename
    with suppress(UnicodeError):
        return entry.orig_filename.encode("cp437").decode()
    # Read as the code page of DOS, a name in Japanese, Chinese or Russian turns to box drawings, runs of accents
    # and backslashes.
    if _GARBLED.search(entry.orig_filename) and entry.filename.lower().endswith(DATA):
        raise InputError(f"{source}: the name of {quote(entry.filename)} is not in UTF-8; zip it with UTF-8 names")
    return entry.filename


def _under(top: PurePosixPath, names: dict[str, str]) -> dict[str, str]:
    return {
        PurePosixPath(path).relative_to(top).as_posix(): name
        for path, name in names.items()
        if PurePosixPath(path).is_relative_to(top)
    }


def _manifest_among(names: list[PurePosixPath], source: Path) -> PurePosixPath:
    for name in names:
        if name.name.lower() == MANIFEST:
            return name
    raise InputError(f"{source}: has no {MANIFEST}; add one such as {_EXAMPLE}")


class Unpacked:
    """Files from a folder or a zip, in a temporary folder."""

    def __init__(self, source: Path, files: Files) -> None:
        self.source, self.files = source, files
        self._scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self._scratch.name).resolve()
        with self.named():
            write_files(files, self.folder)

    def named(self) -> AbstractContextManager[None]:
        """In a message, the temporary folder gives way to the name that the user knows."""
        return named_from(self.folder, str(self.source) if self.source.parts else "")

    def close(self) -> None:
        self._scratch.cleanup()
