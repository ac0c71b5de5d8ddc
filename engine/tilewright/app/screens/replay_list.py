"""The replays in the player's folder, the latest first."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from tilewright.app.screens.list_screen import Action, ListScreen, Row
from tilewright.app.screens.menu import confirm
from tilewright.app.screens.replay import ReplayScreen, length_of, make_showable
from tilewright.app.shell import Shell
from tilewright.errors import InputError
from tilewright.session.game import Game
from tilewright.session.playback import Playback
from tilewright.session.session import CHECKSUM_BYTES, Session
from tilewright.storage.replays import ReplayFile
from tilewright.storage.stored_file import read_stored
from tilewright.view.look import look_of, title_of
from tilewright.view.paint.colors import Palette
from tilewright.view.translation import tr, tr_later, trn


class ReplayList(ListScreen):
    accept_label = tr_later("Watch")
    when_empty = tr_later("There are none yet. In a game, F9 saves its replay, and so does Files in its menu.")

    def __init__(self, shell: Shell, games: Sequence[Game]) -> None:
        super().__init__(shell, look_of(games[0]).palette if len(games) == 1 else Palette(), tr("Replays"))
        self._games = {game.name.lower(): game for game in games}
        self._read()

    def session_at(self, index: int) -> Session:
        make_showable(playback := Playback(self._paths[index]), lambda message: None)
        return playback.session

    def choose(self) -> None:
        self.shell.open(ReplayScreen(self.shell, Playback(self._paths[self.focus])))

    def entry_actions(self) -> Sequence[Action]:
        ask = partial(
            confirm, self, tr("Delete it?"), tr("The replay cannot be brought back."), tr("Delete"), self._delete
        )
        return [Action(tr("Delete"), "delete", ask)]

    def _delete(self) -> None:
        self.shell.folder.delete(self._paths[self.focus])
        self._read()

    def _read(self) -> None:
        found: list[tuple[float, Path, Row]] = []
        for path in (self.shell.folder.data / "replays").glob("*.json"):
            with suppress(OSError):
                if row := self._row(path, when := path.stat().st_mtime):
                    found.append((when, path, row))
        found.sort(reverse=True)
        self._paths = [path for _, path, _ in found]
        self.show([row for _, _, row in found])

    def _row(self, path: Path, when: float) -> Row | None:
        date = time.strftime(tr("%d %b %Y, %H:%M"), time.localtime(when))
        try:
            file = read_stored(path, ReplayFile, "replay")
        except InputError:  # its preview says why
            return Row(path.name, date)
        if not (game := self._games.get(file.setup.game.lower())):
            return None
        ticks, turns = max(0, len(file.checksums) // CHECKSUM_BYTES - 1), game.clock.turn_based
        length = trn("{count} move", "{count} moves", ticks) if turns else length_of(ticks, turns)
        return Row(
            tr(str(file.setup.level.get("title") or file.setup.level_name)),
            f"{title_of(game)} · {date}",
            length,
            about=path.name,
        )
