"""The replays in the player's folder, the latest first."""

import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from tilewright.app.addresses import REPLAY_LIST, address
from tilewright.app.menus.list_screen import Action, Listing, ListScreen
from tilewright.app.menus.menu import confirm
from tilewright.app.play.replay import ReplayScreen, length_of, make_showable
from tilewright.app.shell import Shell
from tilewright.core.errors import InputError
from tilewright.core.files.home import REPLAYS
from tilewright.core.files.stored import read_stored
from tilewright.graphics.languages.translation import tr, tr_later, trn
from tilewright.graphics.look import title_of
from tilewright.graphics.look_loading import look_of
from tilewright.graphics.paint.colors import Palette
from tilewright.session.game import Game
from tilewright.session.playback import Playback
from tilewright.session.saves.replay_format import ReplayFile
from tilewright.session.session import Session


class ReplayList(ListScreen):
    accept_label = tr_later("Watch")
    when_empty = tr_later("There are none yet. In a game, F9 saves its replay, and so does Files in its menu.")

    def __init__(self, shell: Shell, games: Sequence[Game]) -> None:
        super().__init__(shell, look_of(games[0]).palette if len(games) == 1 else Palette(), tr_later("Replays"))
        self._only_game = games[0] if len(games) == 1 else None
        self._games = {game.name.lower(): game for game in games}
        self._read()

    def session_at(self, index: int) -> Session:
        playback = Playback(self._paths[index])
        make_showable(playback, lambda message: None)
        return playback.session

    def choose(self) -> None:
        playback = Playback(self._paths[self.focus])
        self.shell.with_files_of(playback.setup.level, lambda: self.shell.open(ReplayScreen(self.shell, playback)))

    def entry_actions(self) -> Sequence[Action]:
        delete = partial(self._delete, self._paths[self.focus])
        ask = partial(confirm, self, tr("Delete it?"), tr("The replay cannot be brought back."), tr("Delete"), delete)
        return [Action(tr("Delete"), "delete", ask)]

    def address(self) -> str:
        return address(self._only_game, REPLAY_LIST)

    def files_changed(self, paths: Collection[Path]) -> None:
        if any(path.parent.name == REPLAYS for path in paths):
            self._read()

    def _delete(self, path: Path) -> None:
        self.shell.folder.put({path: None})
        self._read()

    def _read(self) -> None:
        found: list[tuple[float, Path, Listing]] = []
        for path in (self.shell.folder.data / REPLAYS).glob("*.json"):
            with suppress(OSError):
                when = path.stat().st_mtime
                row = self._row(path, when)
                if row:
                    found.append((when, path, row))
        found.sort(reverse=True)
        self._paths = [path for _, path, _ in found]
        self.show([row for _, _, row in found])

    def _row(self, path: Path, when: float) -> Listing | None:
        date = time.strftime(tr("%d %b %Y, %H:%M"), time.localtime(when))
        try:
            file = read_stored(path, ReplayFile, "replay")
        except InputError:  # its preview says why
            return Listing(path.name, date)
        game = self._games.get(file.setup.game.lower())
        if not game:
            return None
        ticks, turns = file.ticks, game.clock.turn_based
        length = trn("{count} move", "{count} moves", ticks) if turns else length_of(ticks, turns)
        return Listing(
            tr(str(file.setup.level.get("title") or file.setup.level_name)),
            f"{title_of(game)} · {date}",
            length,
            about=path.name,
        )
