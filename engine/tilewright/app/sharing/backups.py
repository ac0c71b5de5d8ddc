"""All of a player's progress as one zip, and the way from such a zip into another player's folder."""

import glob
import os
import secrets
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path, PurePosixPath

import msgspec
from msgspec.structs import replace

from tilewright.app.sharing.bundles import bundle_of, file_of, free_path
from tilewright.core.errors import InputError
from tilewright.core.files.changes import files_at
from tilewright.core.files.documents import read_document
from tilewright.core.files.home import (
    COLLECTIONS,
    MY_LEVELS,
    OPTIONS,
    PICTURE_FOLDER,
    PUZZLES,
    REPLAYS,
    file_name,
    options_file,
)
from tilewright.core.files.root import Root
from tilewright.core.files.stored import encoded
from tilewright.core.files.text import read_bytes
from tilewright.levels.formats import is_level, read_level
from tilewright.levels.sharing.collections import ORDER
from tilewright.levels.sharing.entries import MOST_BYTES, Files, taken, write_files, zip_of
from tilewright.levels.sharing.unpacking import Unpacked, files_in
from tilewright.levels.sharing.untrusted import checked_whole
from tilewright.session.catalog import levels_in, listed_name
from tilewright.session.game import Game
from tilewright.session.progress.profile_store import PROFILES, encode_profile, read_profile
from tilewright.session.progress.standings import EARLIER, RECORDS, SAVES
from tilewright.session.saves.profiles import best_of
from tilewright.session.saves.record_format import Record
from tilewright.session.setup import Setup

MARKER = "tilewright-progress.json"

_BY_GAME = (SAVES, EARLIER, RECORDS, PROFILES, MY_LEVELS, COLLECTIONS, PICTURE_FOLDER, PUZZLES)


class Marker(msgspec.Struct):
    format: int = 1


def backup(data: Path) -> bytes:
    """A zip of the player's folder."""
    paths = {path.relative_to(data).as_posix(): path for top in (*_BY_GAME, REPLAYS) for path in files_at(data / top)}
    if os.path.isfile(options_file()):
        paths[OPTIONS] = options_file()
    names = taken(((name, path.stat().st_size) for name, path in paths.items()), "your progress")
    return zip_of({MARKER: encoded(Marker()), **{name: read_bytes(paths[name], MOST_BYTES) for name in names}})


class Restoration(Unpacked):
    """A backup in a temporary folder, on its way in. It may be a stranger's."""

    def __init__(self, source: Path, top: PurePosixPath) -> None:
        super().__init__(source, files_in(source, top))
        self.left_out: list[str] = []
        """A message for each part that is not taken."""
        with self.named():
            read_document(self.folder / MARKER, Marker)

    def add_to(self, data: Path, games: Iterable[Game]) -> None:
        """Nothing that the player's folder holds is replaced. Where both have a game or a level, both are kept."""
        known = {file_name(game.name): game for game in games}
        theirs = {path.name for top in _BY_GAME for path in (self.folder / top).glob("*") if path.is_dir()}
        unknown = sorted(theirs - known.keys())
        if unknown:
            self.left_out.append(
                f"{self.source}: its progress in {', '.join(unknown)} is left out; open it with those games"
            )
        for name, game in known.items():
            for top in (SAVES, EARLIER):
                self._add_each((self.folder / top / name).glob("*.json"), data, _add_game)
            self._add_each((self.folder / RECORDS / name).glob("*.json"), data, _add_record)
            self._add_each((self.folder / PROFILES / name).glob("profile.json"), data, partial(_add_profile, game))
            self._add_each((self.folder / PICTURE_FOLDER / name).glob("*.png"), data, _add_if_missing)
            self._add_each((self.folder / COLLECTIONS / name).glob("*"), data, _add_collection)
            self._add_each((self.folder / REPLAYS).glob(f"{name}-*.json"), data, _add_if_missing)
            self._add_each((self.folder / MY_LEVELS / name).glob(ORDER), data, _add_if_missing)
            for folder in (self.folder / MY_LEVELS / name, self.folder / PUZZLES / name / "daily"):
                self._add_each(levels_in(folder).values(), data, partial(_add_level, game))

    def _add_each(self, paths: Iterable[Path], data: Path, add: Callable[[Path, Path], Files]) -> None:
        """A fault in one file leaves only that one out. A failure to write ends the whole change."""
        for path in sorted(paths):
            target = data / path.relative_to(self.folder)
            try:
                with self.named():
                    files = add(path, target)
            except InputError as error:
                self.left_out.append(f"{error}. It is left out")
            else:
                write_files(files, target.parent)


# Each of these gives the files to write beside the target.


def _add_if_missing(path: Path, target: Path) -> Files:
    return {} if os.path.exists(target) else {target.name: read_bytes(path, MOST_BYTES)}


def _add_game(path: Path, target: Path) -> Files:
    """A save's name ends in its window's token. With another token, it is one more game of its level."""
    content, stem = read_bytes(path, MOST_BYTES), target.stem.rpartition(".")[0] or target.stem
    if _holds(target.parent.glob(f"{glob.escape(stem)}*.json"), content):
        return {}
    return {f"{stem}.{secrets.token_hex(4)}.json" if os.path.exists(target) else target.name: content}


def _add_record(path: Path, target: Path) -> Files:
    theirs = read_document(path, Record)
    if not os.path.exists(target):
        return _add_if_missing(path, target)
    ours = read_document(target, Record)
    return {target.name: encoded(replace(ours.best_of(theirs), title=ours.title, progress_key=ours.progress_key))}


def _add_profile(game: Game, path: Path, target: Path) -> Files:
    theirs = read_profile(game, path)
    ours = read_profile(game, target) if os.path.exists(target) else None
    return {target.name: encode_profile(game, best_of(ours, theirs) if ours else theirs)} if theirs else {}


def _add_collection(folder: Path, target: Path) -> Files:
    if not os.path.exists(target):
        return {path.relative_to(folder.parent).as_posix(): path.read_bytes() for path in files_at(folder)}
    if not all(_holds([target / path.relative_to(folder)], path.read_bytes()) for path in files_at(folder)):
        raise InputError(f"{folder}: another version of this collection is installed")
    return {}


def _add_level(game: Game, path: Path, target: Path) -> Files:
    """Add a level as a code would carry it. The player's own levels may read any file, so it must first do without."""
    ours = levels_in(target.parent)
    if not is_level(path) or _holds(ours.values(), path.read_bytes()):
        return {}
    level = checked_whole(read_level(path, Root(path.parent, confined=True)))
    setup = Setup.of(game, level)
    setup.check_confined()
    bundle = bundle_of(setup)
    if _holds(ours.values(), file_of(bundle)):
        return {}
    is_taken = listed_name(path.stem) in ours
    return bundle.files | {
        free_path(target.parent, path.stem).name if is_taken else f"{path.stem}.json": file_of(bundle)
    }


def _holds(paths: Iterable[Path], content: bytes) -> bool:
    return any(os.path.isfile(path) and read_bytes(path, MOST_BYTES) == content for path in paths)
