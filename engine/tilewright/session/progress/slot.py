"""Where one window keeps its game of one level.

Each window writes a file of its own, and only then removes the one that it went on from. So two windows never
replace each other's game, and need no lock.
"""

import secrets
from pathlib import Path

from tilewright.core.errors import WorldError
from tilewright.core.files.home import file_name
from tilewright.session.progress.keys import ProgressFile, progress_key_of, stem_for
from tilewright.session.progress.player_folder import PlayerFolder
from tilewright.session.progress.standings import EARLIER, SAVES, Progress
from tilewright.session.saves.save_format import encode_save
from tilewright.session.session import Session
from tilewright.session.setup import Setup

MOST_EARLIER_GAMES = 10


class SaveSlot:
    def __init__(self, folder: PlayerFolder, setup: Setup, seed: int | None) -> None:
        self._folder, self._setup, self._seed = folder, setup, seed
        self._progress_key = progress_key_of(setup)
        self._stem = stem_for(setup, seed)
        self.version = setup.version
        """The version of the level and its settings. The names of the slot's files have it."""
        self._path = self._new_path(SAVES)
        self._source: tuple[Path, object] | None = None
        """The file that the game was loaded from, and how it was then."""
        self._has_refused = False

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

    def others(self) -> list[ProgressFile]:
        """Games that were restarted, or left by another window; the latest first."""
        progress, own = Progress(self._folder, self._setup.game), (self._path, *self._superseded())
        files = [file for kind in (SAVES, EARLIER) for file in progress.games(kind, self._setup, self._seed)]
        return sorted(
            (file for file in files if file.path not in own), key=lambda file: _stamp(file.path), reverse=True
        )

    def load(self, path: Path) -> Session | None:
        return self._load(path)[0]

    def go_on_from(self, path: Path | None) -> None:
        self._source = (path, _stamp(path)) if path else None

    def encode(self, session: Session) -> bytes | None:
        """None, with one notice, if the game holds a value that could not be loaded again."""
        try:
            file = session.as_save()
        except WorldError as error:
            if not self._has_refused:
                self._folder.notify(f"You can play on, but the game cannot be saved. {error}")
            self._has_refused = True
            return None
        file.progress_key = self._progress_key
        return encode_save(file)

    def files_for(self, data: bytes | None) -> dict[Path, bytes | None]:
        """The change that stores this game; with None, the one that drops it."""
        return {self._path: data, **dict.fromkeys(self._superseded())}

    def drop(self) -> None:
        self._folder.put(self.files_for(None))

    def put_aside(self, session: Session) -> Path | None:
        """Move the game to the earlier ones. Past their limit, the shortest of the others goes."""
        others = Progress(self._folder, self._setup.game).games(EARLIER, self._setup, self._seed)
        longest_first = sorted((file.path for file in others), key=lambda path: _stamp(path)[1], reverse=True)
        dropped = dict.fromkeys(filter(self._folder.may_write, longest_first[MOST_EARLIER_GAMES - 1 :]))
        path, data = self._new_path(EARLIER), self.encode(session)
        moved = data is not None and self._folder.put({path: data, **self.files_for(None), **dropped})
        # If the store refuses this, now or later, the game's last save stays, and the next game must not replace it.
        self._path, self._source = self._new_path(SAVES), None
        return path if moved else None

    def _load(self, path: Path) -> tuple[Session | None, tuple[Path, object]]:
        source = path, _stamp(path)
        return self._folder.read(path, lambda path: Session.load(path, self._setup.game)), source

    def _superseded(self) -> list[Path]:
        """The file that the game was loaded from, unless it is gone, or its own window has played on."""
        return [self._source[0]] if self._source and _stamp(self._source[0]) == self._source[1] else []

    def _new_path(self, kind: str) -> Path:
        return self._folder.data / kind / file_name(self._setup.game.name) / f"{self._stem}.{secrets.token_hex(4)}.json"


def _stamp(path: Path) -> tuple[int, int]:
    """A file's time, to the millisecond that a browser keeps, and its size."""
    try:
        facts = path.stat()
    except OSError:
        return 0, 0
    return round(facts.st_mtime * 1000), facts.st_size
