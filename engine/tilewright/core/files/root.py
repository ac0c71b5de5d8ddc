"""A level's root: the one object through which the files that the level names are found, allowed and noted."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import NamedTuple

from tilewright.core.errors import InputError


@dataclass(frozen=True)
class Root:
    """The player's own files may name any path. A level from someone else is `confined` to its folder."""

    folder: Path = Path()
    """The folder that relative paths count from."""
    confined: bool = False
    """Whether files outside the folder are refused, as they are for a stranger's level."""
    borrowed: bool = False
    """The folder is only where a save or replay happens to lie, so none of its files is ever passed on."""
    also: frozenset[Path] = frozenset()
    """Files and folders elsewhere that a confined level may read."""

    def find(self, name: str) -> Path | None:
        """The file or folder that a setting names, or None if there is none.

        It is looked for in the root's folder. Unless that is confined, `~` works, and the current folder is tried too.
        """
        if not name:
            return None
        if self.confined:
            places = [self.path(name)]
        else:
            expanded = os.path.expanduser(name)
            places = [self.path(expanded), self.path(expanded, Path())]
        return next((path for path in places if os.path.exists(self.checked(path))), None)

    def path(self, name: str, folder: Path | None = None) -> Path:
        """Where a name leads from `folder`, or from the root's own. Accents match whether or not they are composed."""
        start = self.folder if folder is None else folder
        name = name.replace("\\", "/")
        path = start / name
        if name.isascii() or not self.allows(path) or os.path.exists(path):
            return path
        for part in PurePath(name).parts:
            start = _entry_like(part, start)
        return start

    def allows(self, path: Path) -> bool:
        """Whether the level may read this file."""
        return not self.confined or lies_in(path, [self.folder, *self.also])

    def checked(self, path: Path) -> Path:
        """The same path, or an `InputError` if it may not be read."""
        if not self.allows(path):
            raise InputError(f"{path}: points outside its folder; move the file in, and name it from there")
        return path

    def may_pass_on(self, path: Path) -> bool:
        """Whether the file belongs to the level, and so may go into a code or a replay."""
        return lies_in(path, self.also) if self.borrowed else self.allows(path)

    def allowing(self, paths: Iterable[Path]) -> "Root":
        """A root that also allows these files."""
        return replace(self, also=self.also | frozenset(paths))

    @contextmanager
    def reading(self) -> Iterator[set[Path]]:
        """Inside, every file is read through this root. Yields the files that were read as what they claim to be.

        If a reader gets past a refusal, as it may past a missing picture, the refusal is raised at the end.
        """
        outer, reading = _reading.get(), _Reading(self, set(), [])
        token = _reading.set(reading)
        try:
            yield reading.files
        finally:
            _reading.reset(token)
        if reading.refusals:
            raise reading.refusals[0]
        if outer:
            outer.files.update(reading.files)


class _Reading(NamedTuple):
    root: Root
    files: set[Path]
    refusals: list[InputError]


_reading: ContextVar[_Reading | None] = ContextVar("reading", default=None)


def named_file(folder: Path, name: str) -> Path:
    """A file that a document in `folder` names. It raises `InputError` if the current root does not allow it."""
    reading = _reading.get()
    path = (reading.root if reading else Root()).path(name, folder)
    refuse_outside(path)
    return path


def refuse_outside(path: Path) -> None:
    reading = _reading.get()
    if reading:
        try:
            reading.root.checked(path)
        except InputError as refusal:
            reading.refusals.append(refusal)
            raise


def note_read(*paths: Path) -> None:
    """A reader calls this once it has understood a file."""
    reading = _reading.get()
    if reading:
        reading.files.update(map(whole_path, paths))


def whole_path(path: Path) -> Path:
    """By its name alone, since on Windows even to look at a path may call another machine. Links stay as named."""
    return Path(os.path.abspath(path))


def composed(name: str) -> str:
    """An accented letter as one character, even if it was saved as two, as macOS does in file names."""
    return unicodedata.normalize("NFC", name)


def lies_in(path: Path, places: Iterable[Path]) -> bool:
    whole = whole_path(path)
    return any(whole.is_relative_to(whole_path(place)) for place in places)


def _entry_like(name: str, folder: Path) -> Path:
    with suppress(OSError, ValueError):
        for entry in folder.iterdir():
            if composed(entry.name) == composed(name):
                return entry
    return folder / name
