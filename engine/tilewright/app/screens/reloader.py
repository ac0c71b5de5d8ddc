"""`play --watch`: starts the level again when one of its files is saved."""

from collections.abc import Callable, Iterator
from itertools import repeat
from pathlib import Path

from tilewright.app.screens.play import PlayScreen
from tilewright.app.shell import Shell
from tilewright.errors import TilewrightError
from tilewright.session.setup import Setup

Reload = Callable[[], Setup]

_EVERY = 0.25
_RETRY_EVERY = 1.0


class Reloader:
    def __init__(self, shell: Shell, setup: Setup, reload: Reload, screen_for: Callable[[Setup], PlayScreen]) -> None:
        self._shell, self._reload, self._screen_for = shell, reload, screen_for
        self._source = setup.level.source
        self._files: set[Path] = set()
        self._changes: Iterator[object] = repeat(None)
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
        if not next(self._changes) and not shell.notices.standing:
            return
        try:
            setup = self._reload()
            following = self._screen_for(setup)
        except TilewrightError as error:
            shell.notices.standing, self._due = str(error), shell.now + _RETRY_EVERY
            return
        shell.notices.standing = ""
        self._watch(setup)
        shell.return_to(playing[0])
        shell.open(following)

    def _watch(self, setup: Setup) -> None:
        """It is their folders that are watched, since many editors save by renaming."""
        import watchfiles

        if (files := {path.resolve() for path in setup.files}) != self._files:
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
