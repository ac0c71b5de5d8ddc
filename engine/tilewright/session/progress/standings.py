"""What the player has won and has under way, as the player's folder tells it."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from tilewright.core.files.documents import read_document
from tilewright.core.files.home import file_name
from tilewright.core.files.stored import encoded
from tilewright.levels.sharing.collections import installed
from tilewright.session.catalog import level_paths
from tilewright.session.game import Game
from tilewright.session.progress.keys import (
    ProgressFile,
    digest_of_key,
    is_of_a_twin,
    is_of_earlier_version,
    is_of_this_place,
    progress_file_at,
    progress_key_in,
    progress_key_of,
    stem_for,
)
from tilewright.session.progress.player_folder import PlayerFolder
from tilewright.session.progress.profile_store import PROFILES
from tilewright.session.saves.record_format import ProgressKey, Record
from tilewright.session.saves.save_format import SaveHeader, read_header
from tilewright.session.session import Session
from tilewright.session.setup import Setup

RECORDS, SAVES, EARLIER = "records", "saves", "earlier"


class Standing(NamedTuple):
    record: Record = Record()
    in_progress: bool = False


class Progress:
    """One game's files, as they were when this was made."""

    def __init__(self, folder: PlayerFolder, game: Game) -> None:
        self._folder, self._game = folder, game
        self._files: dict[str, dict[str, list[ProgressFile]]] = {kind: {} for kind in (RECORDS, SAVES, EARLIER)}
        for kind, by_level in self._files.items():
            for file in filter(None, map(progress_file_at, folder.files(kind, game.name))):
                by_level.setdefault(file.level, []).append(file)

    def record(self, setup: Setup) -> Record:
        found = (self._record_in(file.path) for file in self._matching(RECORDS, setup, self._record_in))
        return reduce(Record.best_of, filter(None, found), Record())

    def games(self, kind: str, setup: Setup, seed: int | None = None) -> list[ProgressFile]:
        """The files in `SAVES` or `EARLIER`. Games begun with a chosen `seed` are kept apart from the others."""
        return [file for file in self._matching(kind, setup, read_header) if file.seed == seed]

    def other_settings(self, setup: Setup) -> list[dict[str, Any]]:
        """For each game under way on this level with other settings than its own, those settings."""
        own, found = progress_key_of(setup), []
        for file in self._files[SAVES].get(file_name(setup.level.name), []):
            header = read_header(file.path) if file.seed is None and file.key != digest_of_key(own) else None
            if header:
                progress_key = progress_key_in(header, file, self._game)
                is_of_level = replace(progress_key, settings={}) in (own, replace(own, place=UNSET))
                if is_of_level and progress_key.settings and progress_key.settings not in found:
                    found.append(progress_key.settings)
        return found

    def standing(self, setup: Setup) -> Standing:
        return Standing(self.record(setup), bool(self.games(SAVES, setup)))

    def everything(self) -> dict[str, Standing]:
        """By the level's name, followed by the settings that the player changed. The game's own levels come first."""
        own = {file_name(name): name for name in level_paths(self._game)}
        found = dict.fromkeys(own.values(), Standing())
        stored_files = [
            (kind, file, stored, progress_key_in(stored, file, self._game))
            for kind, read in ((RECORDS, self._record_in), (SAVES, read_header))
            for file in self._all(kind)
            if (stored := read(file.path))
        ]
        labels = _Labels(self._game, own.values(), [progress_key for *_, progress_key in stored_files])
        for kind, file, stored, progress_key in stored_files:
            name = progress_key.level if file.key else own.get(progress_key.level, progress_key.level)
            label = progress_key.title(labels.of(progress_key, name))
            record, in_progress = found.get(label, Standing())
            if isinstance(stored, Record):
                record = replace(record.best_of(stored), title=stored.title)
            found[label] = Standing(record, in_progress or kind == SAVES)
        return {label: one for label, one in found.items() if one != Standing()}

    def erase(self) -> None:
        """Files that were set aside stay."""
        paths = [file.path for kind in self._files for file in self._all(kind)]
        paths += self._folder.files(PROFILES, self._game.name)
        self._folder.put(dict.fromkeys(filter(self._folder.may_write, paths)))

    def files_of(self, level: Path) -> list[Path]:
        """Every save and record of one of the player's own levels, whatever its settings."""
        found = []
        for kind, by_level in self._files.items():
            for file in by_level.get(file_name(level.stem), []):
                stored = self._record_in(file.path) if kind == RECORDS else read_header(file.path)
                progress_key = stored and stored.progress_key
                if progress_key and (progress_key.level, progress_key.collection) == (
                    level.stem.lower(),
                    level.parent.name,
                ):
                    found.append(file.path)
        return found

    def _all(self, kind: str) -> Iterable[ProgressFile]:
        return (file for files in self._files[kind].values() for file in files)

    def _matching(
        self, kind: str, setup: Setup, read: Callable[[Path], Record | SaveHeader | None]
    ) -> list[ProgressFile]:
        """The files with this `ProgressKey`; and those of this very level, so that its file may move elsewhere."""
        files = self._files[kind].get(file_name(setup.level.name), [])
        if not files:
            return []
        progress_key = progress_key_of(setup)
        key, key_with_no_place = digest_of_key(progress_key), digest_of_key(replace(progress_key, place=UNSET))

        def belongs(file: ProgressFile) -> bool:
            if file.key == key:
                return True
            if file.version == setup.version:
                stored = read(file.path) if progress_key.place else None
                return not (stored and is_of_a_twin(stored, setup))
            stored = read(file.path) if file.key in (None, key_with_no_place) else None
            if stored is None:
                return False
            return is_of_this_place(stored, setup) if file.key else is_of_earlier_version(stored, file, setup)

        return list(filter(belongs, files))

    def _record_in(self, path: Path) -> Record | None:
        return _read_record(self._folder, path)


class _Labels:
    """Names a level by as much of its place as tells it from the others."""

    def __init__(self, game: Game, own: Iterable[str], progress_keys: Iterable[ProgressKey]) -> None:
        self._own = set(own)
        self._authors = {one.manifest.name: one.manifest.signature for one in installed(game.name)}
        self._folders: dict[str, set[str]] = defaultdict(set)
        """By a level's name, the folders of the player's own that have such a level."""
        for progress_key in progress_keys:
            if progress_key.place and os.path.isabs(progress_key.place):
                self._folders[progress_key.level].add(progress_key.place)

    def of(self, progress_key: ProgressKey, name: str) -> str:
        folders, author = self._folders[progress_key.level], self._authors.get(progress_key.collection)
        if progress_key.place and progress_key.place in folders:
            if len(folders) > 1 or author is not None:
                return (
                    _distinct_end(Path(progress_key.place), [*map(Path, folders)], least=1 if author is None else 2)
                    + f"/{name}"
                )
        elif progress_key.place and author is not None and progress_key.place != author:
            return f"{progress_key.collection}/{name} by {progress_key.place}"
        if progress_key.collection and (name in self._own or author is not None):
            return f"{progress_key.collection}/{name}"
        return name


def _distinct_end(folder: Path, among: list[Path], least: int) -> str:
    """The fewest last parts of its path in which it differs from the others."""
    others = [one for one in among if one != folder]
    length = least
    while length < len(folder.parts) and any(one.parts[-length:] == folder.parts[-length:] for one in others):
        length += 1
    return Path(*folder.parts[-length:]).as_posix()


def record_after(record: Record, session: Session) -> Record:
    if session.assisted or (session.undone and session.game.undo.forfeits_record):
        return record
    won = session.elapsed if session.status == "won" else None
    stats = dict(session.game.stats(session.world)) if session.score > record.score else {}
    return record.best_of(Record(score=session.score, stats=stats, fastest=won))


def record_files(folder: PlayerFolder, setup: Setup, record: Record) -> dict[Path, bytes]:
    """The change that stores this record, if it is better than the one that is stored."""
    path = folder.data / RECORDS / file_name(setup.game.name) / f"{stem_for(setup)}.json"
    stored = Record().best_of(_read_record(folder, path) or Record())  # another window may have done better
    best = stored.best_of(record)
    if best == stored or not folder.may_write(path):
        return {}
    progress_key = progress_key_of(setup)
    return {path: encoded(replace(best, title=progress_key.title(setup.level.title), progress_key=progress_key))}


def _read_record(folder: PlayerFolder, path: Path) -> Record | None:
    return folder.read(path, lambda path: read_document(path, Record))
