"""What the player has won and has under way, as the player's folder tells it."""

from collections.abc import Callable, Iterable
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from tilewright.files.documents import read_document
from tilewright.session.catalog import level_paths
from tilewright.session.contests import Filed, contest_in, contest_of, filed, is_of_earlier_version, key_of, stem_for
from tilewright.session.game import Game
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright.storage.collections import installed
from tilewright.storage.player_folder import PlayerFolder, file_name
from tilewright.storage.records import Record
from tilewright.storage.saves import SaveHeader, read_header
from tilewright.storage.stored_file import encoded

RECORDS, SAVES, EARLIER = "records", "saves", "earlier"


class Standing(NamedTuple):
    record: Record = Record()
    in_progress: bool = False


class Progress:
    """One game's files, as they were when this was made."""

    def __init__(self, folder: PlayerFolder, game: Game) -> None:
        self._folder, self._game = folder, game
        self._files: dict[str, dict[str, list[Filed]]] = {kind: {} for kind in (RECORDS, SAVES, EARLIER)}
        for kind, by_level in self._files.items():
            for file in filter(None, map(filed, folder.files(kind, game.name))):
                by_level.setdefault(file.level, []).append(file)

    def record(self, setup: Setup) -> Record:
        found = (self._record_in(file.path) for file in self._matching(RECORDS, setup, self._record_in))
        return reduce(Record.best_of, filter(None, found), Record())

    def games(self, kind: str, setup: Setup, seed: int | None = None) -> list[Filed]:
        """Of `SAVES` or `EARLIER`. Those begun with a chosen `seed` are kept apart from the others."""
        return [file for file in self._matching(kind, setup, read_header) if file.seed == seed]

    def standing(self, setup: Setup) -> Standing:
        return Standing(self.record(setup), bool(self.games(SAVES, setup)))

    def everything(self) -> dict[str, Standing]:
        """By the level's name, followed by the settings that the player changed. The game's own levels come first."""
        own = {file_name(name): name for name in level_paths(self._game)}
        found = dict.fromkeys(own.values(), Standing())
        collections = {one.manifest.name for one in installed(self._game.name)}
        for kind, read in ((RECORDS, self._record_in), (SAVES, read_header)):
            for file in self._all(kind):
                if stored := read(file.path):
                    contest = contest_in(stored, file, self._game)
                    name = contest.level if file.key else own.get(contest.level, contest.level)
                    clash = contest.collection and (name in own.values() or contest.collection in collections)
                    label = contest.title(f"{contest.collection}/{name}" if clash else name)
                    record, in_progress = found.get(label, Standing())
                    if isinstance(stored, Record):
                        record = replace(record.best_of(stored), title=stored.title)
                    found[label] = Standing(record, in_progress or kind == SAVES)
        return {label: one for label, one in found.items() if one != Standing()}

    def erase(self) -> None:
        """Files that were set aside stay."""
        for file in (file for kind in self._files for file in self._all(kind)):
            self._folder.delete(file.path)

    def _all(self, kind: str) -> Iterable[Filed]:
        return (file for files in self._files[kind].values() for file in files)

    def _matching(self, kind: str, setup: Setup, read: Callable[[Path], Record | SaveHeader | None]) -> list[Filed]:
        """Those of this contest; and those of this very level, so that its file may be moved to another folder."""
        files = self._files[kind].get(file_name(setup.level.name), [])
        key = files and key_of(contest_of(setup))
        return [
            file
            for file in files
            if file.key == key
            or file.version == setup.version
            or (file.key is None and (stored := read(file.path)) and is_of_earlier_version(stored, file, setup))
        ]

    def _record_in(self, path: Path) -> Record | None:
        return _read_record(self._folder, path)


def record_after(record: Record, session: Session) -> Record:
    if session.undone and session.game.undo.forfeits_record:
        return record
    won = session.elapsed if session.status == "won" else None
    stats = dict(session.game.stats(session.world)) if session.score > record.score else {}
    return record.best_of(Record(score=session.score, stats=stats, fastest=won))


def keep_record(folder: PlayerFolder, setup: Setup, record: Record) -> None:
    path = folder.data / RECORDS / file_name(setup.game.name) / f"{stem_for(setup)}.json"
    stored = Record().best_of(_read_record(folder, path) or Record())  # another window may have done better
    if (best := stored.best_of(record)) != stored:
        contest = contest_of(setup)
        folder.write(path, encoded(replace(best, title=contest.title(setup.level.title), contest=contest)))


def _read_record(folder: PlayerFolder, path: Path) -> Record | None:
    return folder.read(path, lambda path: read_document(path, Record))
