"""The player's folder: saves, records and options. Trouble with it never stops play; it becomes a notice."""

import os
import re
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import platformdirs

from tilewright.errors import InputError, NewerFormatError
from tilewright.files.atomic import set_aside, write_atomically
from tilewright.files.documents import read_document
from tilewright.files.text import UnreadableError, cause
from tilewright.session.game import Game
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright.storage.stored_file import encoded, write_stored

T = TypeVar("T")
S = TypeVar("S", bound=msgspec.Struct)


class Record(msgspec.Struct, kw_only=True, frozen=True):
    """The best that has been done on one level with one set of settings and packs."""

    format: int = 1
    title: str = ""
    score: int = 0
    stats: dict[str, Any] = {}
    """Of the game with the best score."""
    fastest: int | None = None
    """The fewest ticks to a win; None if it was never won."""

    def after(self, session: Session) -> "Record":
        if session.undone and session.game.undo.forfeits_record:
            return self
        won = session.elapsed if session.status == "won" else None
        stats = dict(session.game.stats(session.world)) if session.score > self.score else {}
        return self.best_of(Record(score=session.score, stats=stats, fastest=won))

    def best_of(self, other: "Record") -> "Record":
        higher = other if other.score > self.score else self
        wins = [ticks for ticks in (self.fastest, other.fastest) if ticks is not None]
        return Record(title=self.title, score=higher.score, stats=higher.stats, fastest=min(wins, default=None))


class Writer:
    """Does an autosave's work at once. A host that has threads puts one of its own in this one's place."""

    def start(self, work: Callable[[], None]) -> None:
        work()

    def wait(self) -> None:
        """Until the work that was started is done."""


class Store:
    def __init__(self, notify: Callable[[str], None]) -> None:
        home = os.environ.get("TILEWRIGHT_HOME")
        self._data = Path(home).expanduser() if home else platformdirs.user_data_path("tilewright", False)
        self._config = self._data if home else platformdirs.user_config_path("tilewright", False)
        self._notify = notify
        self._untouchable: set[Path] = set()
        self._failing: set[Path] = set()
        self.writer = Writer()

    def options(self, kind: type[S]) -> S:
        return self._read(self._config / "options.json", lambda path: read_document(path, kind)) or kind()

    def keep_options(self, options: msgspec.Struct) -> None:
        self._write(self._config / "options.json", lambda path: write_stored(path, options))

    def record(self, setup: Setup) -> Record:
        return self._read(self._path("records", setup), lambda path: read_document(path, Record)) or Record()

    def keep_record(self, setup: Setup, record: Record) -> None:
        stored = self.record(setup)  # another window may have done better meanwhile
        if (best := stored.best_of(record)) != stored:
            titled = msgspec.structs.replace(best, title=setup.title)
            self._write(self._path("records", setup), lambda path: write_stored(path, titled))

    def records(self, game: Game) -> list[Record]:
        found = (self._read(path, lambda path: read_document(path, Record)) for path in self._files("records", game))
        return sorted(filter(None, found), key=lambda record: record.title)

    def clear(self, game: Game) -> None:
        """Erase the game's records and saves. Files that were set aside stay."""
        for path in (*self._files("records", game), *self._files("saves", game)):
            self._write(path, _delete)

    def has_save(self, setup: Setup) -> bool:
        self.wait()
        return os.path.isfile(self._path("saves", setup))  # noqa: PTH113 (False, not an error, if out of reach)

    def resume(self, setup: Setup, seed: int | None) -> Session | None:
        """The game in progress. One begun with a chosen `seed` is kept apart from the others."""
        return self._read(self._path("saves", setup, seed), lambda path: Session.load(path, setup.game))

    def keep_game(self, session: Session, seed: int | None) -> None:
        self._write(self._path("saves", session.setup, seed), session.save)

    def autosave(self, session: Session, seed: int | None, record: Record) -> None:
        """The game as it is now and its record, handed to the writer."""
        setup, data = session.setup, encoded(session.as_save())

        def write() -> None:
            self.keep_record(setup, record)
            self._write(self._path("saves", setup, seed), lambda path: write_atomically(path, data))

        self.writer.start(write)

    def wait(self) -> None:
        """For the last autosave. All else that is read or written comes after it."""
        self.writer.wait()

    def drop_game(self, setup: Setup, seed: int | None) -> None:
        self._write(self._path("saves", setup, seed), _delete)

    def fresh_path(self, folder: str, name: str, suffix: str) -> Path:
        """For a replay or a picture that the player keeps: named for the time, and never one that is taken."""
        stem = f"{_file_name(name)}-{time.strftime('%Y-%m-%d-%H%M%S')}"
        paths = (self._data / folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
        return next(path for path in paths if not os.path.exists(path))  # noqa: PTH110 (as below)

    def _files(self, folder: str, game: Game) -> list[Path]:
        self.wait()
        try:
            return sorted((self._data / folder / _file_name(game.name)).glob("*.json"))
        except OSError:
            return []

    def _path(self, folder: str, setup: Setup, seed: int | None = None) -> Path:
        suffix = "" if seed is None else f"-seed{seed}"
        name = f"{_file_name(setup.level.name)}-{setup.identity}{suffix}.json"
        return self._data / folder / _file_name(setup.game.name) / name

    def _read(self, path: Path, read: Callable[[Path], T]) -> T | None:
        self.wait()
        if path in self._untouchable or not os.path.exists(path):  # noqa: PTH110 (as above)
            return None
        try:
            return read(path)
        except (NewerFormatError, UnreadableError) as error:
            self._leave_alone(path, str(error))
        except InputError as error:
            try:
                self._notify(f"A damaged file was set aside as {set_aside(path).name}. {error}")
            except OSError:
                self._leave_alone(path, str(error))
        return None

    def _leave_alone(self, path: Path, problem: str) -> None:
        self._untouchable.add(path)
        self._notify(f"A file is left as it is, and nothing will be saved over it. {problem}")

    def _write(self, path: Path, write: Callable[[Path], None]) -> None:
        self.wait()
        if path in self._untouchable:
            return
        try:
            write(path)
        except InputError as error:
            if not self._failing:  # one notice for a full disk, not one for each move
                self._notify(f"You can play on, but progress is not being saved. {error}")
            self._failing.add(path)
        else:
            self._failing.discard(path)


def _file_name(name: str) -> str:
    return re.sub(r"[^a-z0-9_-]+", "_", name.lower())[:40]


def _delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be removed: {cause(error)}") from None
