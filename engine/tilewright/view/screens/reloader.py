"""`play --watch`: starts the level again when one of its files is saved."""

from collections.abc import Callable
from pathlib import Path

from tilewright.core.setup import Setup
from tilewright.errors import TilewrightError
from tilewright.view.screens.play import Play
from tilewright.view.shell import Shell

Reload = Callable[[], Setup]

_EVERY = 0.25
_RETRY_EVERY = 1.0


class Reloader:
    """It looks at a handful of files a few times a second, which also catches editors that save by renaming."""

    def __init__(self, shell: Shell, setup: Setup, reload: Reload, stage: Callable[[Setup], Play]) -> None:
        self._shell, self._reload, self._stage = shell, reload, stage
        self._source = setup.level.source
        self._stamps = {path: _stamp(path) for path in setup.files}
        self._due = 0.0

    def update(self) -> None:
        shell = self._shell
        playing = [panel for panel in shell.panels if isinstance(panel, Play)]
        if not playing or playing[0].session.level.source != self._source:
            shell.notices.standing = ""
            return
        if shell.now < self._due:
            return
        self._due = shell.now + _EVERY
        stamps = {path: _stamp(path) for path in self._stamps}
        # While it is broken it is tried again and again: the cure may be a file that was missing.
        if stamps == self._stamps and not shell.notices.standing:
            return
        try:
            setup = self._reload()
            following = self._stage(setup)
        except TilewrightError as error:
            shell.notices.standing, self._stamps, self._due = str(error), stamps, shell.now + _RETRY_EVERY
            return
        shell.notices.standing = ""
        self._stamps = {path: stamps.get(path) or _stamp(path) for path in setup.files}
        shell.return_to(playing[0])
        shell.open(following)


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        return (facts := path.stat()).st_mtime_ns, facts.st_size
    except OSError:
        return None
