"""Where one window keeps its game of one level.

Each window writes a file of its own, and only then removes the one that it went on from. So two windows never
replace each other's game, and need no lock.
"""

import secrets
from pathlib import Path

from tilewright.session.contests import Filed, contest_of, stem_for
from tilewright.session.progress import EARLIER, SAVES, Progress
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright.storage.player_folder import PlayerFolder, file_name
from tilewright.storage.saves import encode_save

MOST_EARLIER_GAMES = 10


class SaveSlot:
    def __init__(self, folder: PlayerFolder, setup: Setup, seed: int | None) -> None:
        self._folder, self._setup, self._seed = folder, setup, seed
        self._contest = contest_of(setup)
        self._stem = stem_for(setup, seed)
        self._path = self._new_path(SAVES)
        self._source: tuple[Path, object] | None = None
        """The file that the game was loaded from, and how it was then."""

    def resume(self) -> tuple[Session | None, int]:
        """The game under way, and how many there are. Of several, one of this very version, and then the longest."""
        files = Progress(self._folder, self._setup.game).games(SAVES, self._setup, self._seed)
        games = [(session, source) for file in files for session, source in [self._load(file.path)] if session]
        if not games:
            return None, 0
        best, self._source = max(
            games, key=lambda game: (game[0].setup.version == self._setup.version, game[0].elapsed)
        )
        return best, len(games)

    def others(self) -> list[Filed]:
        """Games that were restarted, or left by another window; the latest first."""
        progress, own = Progress(self._folder, self._setup.game), (self._path, self._source and self._source[0])
        files = [file for kind in (SAVES, EARLIER) for file in progress.games(kind, self._setup, self._seed)]
        return sorted(
            (file for file in files if file.path not in own), key=lambda file: _stamp(file.path), reverse=True
        )

    def load(self, path: Path) -> Session | None:
        return self._load(path)[0]

    def go_on_from(self, path: Path | None) -> None:
        self._source = (path, _stamp(path)) if path else None

    def encode(self, session: Session) -> bytes:
        file = session.as_save()
        file.contest = self._contest
        return encode_save(file)

    def write(self, data: bytes) -> None:
        if self._folder.write(self._path, data):
            self._drop_source()

    def drop(self) -> None:
        self._folder.delete(self._path)
        self._drop_source()

    def put_aside(self, session: Session) -> Path | None:
        """Move the game to the earlier ones. Past their limit, the shortest of the others goes."""
        others = Progress(self._folder, self._setup.game).games(EARLIER, self._setup, self._seed)
        if not self._folder.write(path := self._new_path(EARLIER), self.encode(session)):
            self._path, self._source = self._new_path(SAVES), None  # its last save stays where it is
            return None
        self.drop()
        for file in sorted(others, key=lambda file: _stamp(file.path)[1], reverse=True)[MOST_EARLIER_GAMES - 1 :]:
            self._folder.delete(file.path)
        return path

    def _load(self, path: Path) -> tuple[Session | None, tuple[Path, object]]:
        source = path, _stamp(path)
        return self._folder.read(path, lambda path: Session.load(path, self._setup.game)), source

    def _drop_source(self) -> None:
        if self._source and _stamp(self._source[0]) == self._source[1]:  # else its own window has played on
            self._folder.delete(self._source[0])
        self._source = None

    def _new_path(self, kind: str) -> Path:
        return self._folder.data / kind / file_name(self._setup.game.name) / f"{self._stem}.{secrets.token_hex(4)}.json"


def _stamp(path: Path) -> tuple[int, int]:
    try:
        return (facts := path.stat()).st_mtime_ns, facts.st_size
    except OSError:
        return 0, 0
