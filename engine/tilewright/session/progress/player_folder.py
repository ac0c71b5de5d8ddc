"""The player's folder. Trouble with it never stops play; it becomes a notice."""

import os
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from tilewright.core.errors import InputError, NewerFormatError, OutdatedError
from tilewright.core.files.atomic import remove, set_aside
from tilewright.core.files.home import data_folder, file_name, numbered_names
from tilewright.core.files.stored import write_stored
from tilewright.core.files.text import UnreadableError
from tilewright.session.progress.conversion import convert_folder, mark_as_converted
from tilewright.session.progress.store import Store

T = TypeVar("T")


class Writer:
    """Does an autosave's work at once. A host that has threads puts one of its own in this one's place."""

    def start(self, work: Callable[[], object]) -> None:
        work()

    def wait(self) -> None:
        """Until the work that was started is done."""


class PlayerFolder:
    """All that is read or written comes after the last autosave. With `read_only`, a damaged file stays in place."""

    def __init__(self, notify: Callable[[str], None], read_only: bool = False, store: Store | None = None) -> None:
        self.data = data_folder()
        self.notify = notify
        self.store = store or Store()
        self.writer = Writer()
        self._read_only = read_only
        self._untouchable: set[Path] = set()
        self._failing: set[Path] = set()
        """The folders whose last change was refused."""
        self._is_new = not os.path.exists(self.data)
        if not read_only:
            self.store.change(convert_folder, self._say_converted, lambda error: None)

    @property
    def is_failing(self) -> bool:
        """Whether some progress is not stored."""
        return bool(self._failing)

    def files(self, folder: str, game: str) -> list[Path]:
        self.writer.wait()
        try:
            return sorted((self.data / folder / file_name(game)).glob("*.json"))
        except OSError:
            return []

    def read(self, path: Path, read: Callable[[Path], T]) -> T | None:
        self.writer.wait()
        if path in self._untouchable or not os.path.exists(path):
            return None
        try:
            return read(path)
        except InputError as error:
            if self._read_only or isinstance(error, NewerFormatError | OutdatedError | UnreadableError):
                self._leave_alone(path, str(error))
            else:
                self._set_aside(path, str(error))
        return None

    def write(self, path: Path, data: bytes) -> bool:
        return self.put({path: data})

    def put(self, files: Mapping[Path, bytes | None], refused: Callable[[], object] = lambda: None) -> bool:
        """One whole change, in which None removes a file. False if it fails at once; `refused` hears of any failure."""
        self.writer.wait()
        if not self._untouchable.isdisjoint(files):
            return False
        folders = {path.parent for path in files}

        def fail(error: InputError) -> None:
            if not self._failing:  # one notice for a full disk, not one for each move
                self.notify(f"You can play on, but progress is not being saved. {error}")
            self._failing |= folders
            refused()

        try:
            self.store.change(partial(self._put, files), lambda _: self._failing.difference_update(folders), fail)
        except InputError as error:
            fail(error)
            return False
        return True

    def may_write(self, path: Path) -> bool:
        return path not in self._untouchable

    def fresh_path(self, folder: str, name: str, suffix: str) -> Path:
        """For a replay or a picture that the player keeps: named for the time, and never one that is taken."""
        stem = f"{file_name(name)}-{time.strftime('%Y-%m-%d-%H%M%S')}"
        paths = (self.data / folder / f"{numbered}{suffix}" for numbered in numbered_names(stem))
        return next(path for path in paths if not os.path.exists(path))

    def _leave_alone(self, path: Path, problem: str) -> None:
        self._untouchable.add(path)
        self.notify(f"A file is left as it is, and nothing will be saved over it. {problem}")

    def _set_aside(self, path: Path, problem: str) -> None:
        def tell(aside: Path) -> None:
            self.notify(f"A damaged file was set aside as {aside.name}. {problem}")

        try:
            self.store.change(partial(set_aside, path), tell, lambda error: self._leave_alone(path, problem))
        except InputError:
            self._leave_alone(path, problem)

    def _put(self, files: Mapping[Path, bytes | None]) -> None:
        """What is removed goes last, so that a crash on the way leaves both versions of a game and not neither."""
        for path, data in files.items():
            if data is not None:
                write_stored(path, data)
        for path, data in files.items():
            if data is None:
                remove(path)
        if self._is_new and self.data.is_dir():
            mark_as_converted()
            self._is_new = False

    def _say_converted(self, paths: list[Path]) -> None:
        if paths:
            names = ", ".join(path.name for path in paths[:5])
            self.notify(f"Converted from Windows-1252 to UTF-8: {names}. Each original is kept beside its file.")
