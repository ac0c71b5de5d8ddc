"""`play --watch`: starts the level again when one of its files is saved, and shows new art in the game under way."""

from collections.abc import Callable, Iterator
from itertools import repeat
from pathlib import Path
from typing import Any

from tilewright.app.play.play_screen import PlayScreen
from tilewright.app.shell import Shell
from tilewright.core.errors import TilewrightError
from tilewright.graphics.assets.cache import files_read, read_afresh
from tilewright.session.setup import Setup

Reload = Callable[[], Setup]

_EVERY = 0.25
_RETRY_EVERY = 1.0


class Reloader:
    def __init__(self, shell: Shell, setup: Setup, reload: Reload, screen_for: Callable[[Setup], PlayScreen]) -> None:
        self._shell, self._reload, self._screen_for = shell, reload, screen_for
        self._source = setup.level.source
        self._files: set[Path] = set()
        self._changes: Iterator[set[Any]] = repeat(set())
        self._level_changed = False
        self._due = 0.0
        self._watch(setup)

    def update(self) -> None:
        shell = self._shell
        playing = [panel for panel in shell.panels if isinstance(panel, PlayScreen)]
        if not playing or playing[0].session.level.source != self._source:
            shell.notices.standing = ""
            return
        if shell.now < self._due:
            return
        self._due = shell.now + _EVERY
        # While it is broken it is tried again and again: the cure may be a file that was missing.
        changed = {Path(path) for _, path in next(self._changes)}
        self._level_changed |= bool(changed - {path.resolve() for path in files_read()})
        if not changed and not shell.notices.standing:
            self._watch(self._setup)  # a look may read a file when it first draws it
            return
        try:
            with read_afresh():
                if not self._level_changed:
                    playing[0].show(playing[0].session)
                    shell.notices.standing = ""
                    return
                setup = self._reload()
                following = self._screen_for(setup)
        except TilewrightError as error:
            shell.notices.standing, self._due = str(error), shell.now + _RETRY_EVERY
            return
        shell.notices.standing, self._level_changed = "", False
        self._watch(setup)
        shell.return_to(playing[0])
        shell.open(following)

    def _watch(self, setup: Setup) -> None:
        """Watch the folders of the level's files, since many editors save by renaming."""
        import watchfiles

        self._setup = setup
        files = {path.resolve() for path in setup.files | files_read() if path.parent.is_dir()}
        if files != self._files:
            self._files = files
            self._changes = watchfiles.watch(
                *{path.parent for path in files},
                watch_filter=lambda change, path: Path(path) in files,
                recursive=False,
                yield_on_timeout=True,
                rust_timeout=1,
                step=1,
                debounce=10,
            )
            next(self._changes)  # it begins to watch when it is first asked
