"""The player's folder. Trouble with it never stops play; it becomes a notice."""

import os
import re
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TypeVar

import platformdirs

from tilewright.errors import InputError, NewerFormatError
from tilewright.files.access import patiently
from tilewright.files.atomic import set_aside
from tilewright.files.text import UnreadableError, cause
from tilewright.storage.stored_file import write_stored

T = TypeVar("T")


class Writer:
    """Does an autosave's work at once. A host that has threads puts one of its own in this one's place."""

    def start(self, work: Callable[[], object]) -> None:
        work()

    def wait(self) -> None:
        """Until the work that was started is done."""

    def changed(self, path: Path) -> None:
        """A file or folder was written or removed. A host whose files do not last keeps it, or raises `InputError`."""


class PlayerFolder:
    """All that is read or written comes after the last autosave. With `read_only`, a damaged file stays in place."""

    def __init__(self, notify: Callable[[str], None], read_only: bool = False) -> None:
        self.data = data_folder()
        self.config = (
            self.data if os.environ.get("TILEWRIGHT_HOME") else platformdirs.user_config_path("tilewright", False)
        )
        self.notify = notify
        self.writer = Writer()
        self._read_only = read_only
        self._untouchable: set[Path] = set()
        self._failing: set[Path] = set()

    def files(self, folder: str, game: str) -> list[Path]:
        self.writer.wait()
        try:
            return sorted((self.data / folder / file_name(game)).glob("*.json"))
        except OSError:
            return []

    def read(self, path: Path, read: Callable[[Path], T]) -> T | None:
        self.writer.wait()
        if path in self._untouchable or not os.path.exists(path):  # noqa: PTH110 (False, not an error, if out of reach)
            return None
        try:
            return read(path)
        except InputError as error:
            if self._read_only or isinstance(error, NewerFormatError | UnreadableError):
                self._leave_alone(path, str(error))
                return None
            try:
                self.writer.changed(aside := set_aside(path))
                self.writer.changed(path)
                self.notify(f"A damaged file was set aside as {aside.name}. {error}")
            except (OSError, InputError):
                self._leave_alone(path, str(error))
        return None

    def write(self, path: Path, data: bytes) -> bool:
        """Whether it was written."""
        return self._change(path, lambda: write_stored(path, data))

    def delete(self, path: Path) -> None:
        def unlink() -> None:
            try:
                patiently(lambda: path.unlink(missing_ok=True))
            except OSError as error:
                raise InputError(f"{path}: cannot be removed: {cause(error)}") from None

        self._change(path, unlink)

    def fresh_path(self, folder: str, name: str, suffix: str) -> Path:
        """For a replay or a picture that the player keeps: named for the time, and never one that is taken."""
        stem = f"{file_name(name)}-{time.strftime('%Y-%m-%d-%H%M%S')}"
        paths = (self.data / folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
        return next(path for path in paths if not os.path.exists(path))  # noqa: PTH110 (as above)

    def _leave_alone(self, path: Path, problem: str) -> None:
        self._untouchable.add(path)
        self.notify(f"A file is left as it is, and nothing will be saved over it. {problem}")

    def _change(self, path: Path, change: Callable[[], None]) -> bool:
        self.writer.wait()
        if path in self._untouchable:
            return False
        try:
            change()
            self.writer.changed(path)
        except InputError as error:
            if not self._failing:  # one notice for a full disk, not one for each move
                self.notify(f"You can play on, but progress is not being saved. {error}")
            self._failing.add(path)
            return False
        self._failing.discard(path)
        return True


def data_folder() -> Path:
    home = os.environ.get("TILEWRIGHT_HOME")
    return Path(home).expanduser() if home else platformdirs.user_data_path("tilewright", False)


def file_name(name: str) -> str:
    return re.sub(r"[^a-z0-9_-]+", "_", name.lower())[:40]
