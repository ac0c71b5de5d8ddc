"""`play --watch`. A saved level starts again, new art shows in the game under way, and new code replays its input."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from itertools import repeat
from pathlib import Path
from typing import Any, Protocol

from tilewright.app.play.play_screen import PlayScreen
from tilewright.app.shell import Shell
from tilewright.core.errors import InputError, TilewrightError
from tilewright.core.state import Component
from tilewright.graphics.assets.cache import files_read, read_afresh
from tilewright.graphics.headless import draw_game
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.paint.atlas import Atlas
from tilewright.graphics.paint.canvas import build_frame
from tilewright.session.saves.profiles import restored_profile, stored_profile
from tilewright.session.session import Session
from tilewright.session.setup import Setup

Reload = Callable[[], Setup]

_EVERY = 0.25
_RETRY_EVERY = 1.0
_TRIAL_SIZE = (640, 480)


class GameCode(Protocol):
    def files(self) -> set[Path]: ...

    def run_afresh(self) -> AbstractContextManager[None]:
        """Inside, the game is made by today's files. Any failure is an `InputError`, and leaves the old code."""


class Reloader:
    def __init__(
        self,
        shell: Shell,
        setup: Setup,
        reload: Reload,
        screen_for: Callable[[Setup], PlayScreen],
        code: GameCode | None = None,
    ) -> None:
        self._shell, self._reload, self._screen_for, self._code = shell, reload, screen_for, code
        self._code_is_broken = False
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
        if self._code and (changed & self._code.files() or self._code_is_broken):
            if changed:
                self._take_new_code(self._code, playing[0])
            return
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
        self._change_over(playing[0], following, setup)

    def _take_new_code(self, code: GameCode, playing: PlayScreen) -> None:
        old = playing.session
        try:
            with code.run_afresh(), read_afresh():
                setup = self._reload()
                session = Session.from_setup(setup.with_seed(old.setup.seed).with_profile(_same_profile(old, setup)))
                unplayed = _play_again(session, old.script)
                following = self._screen_for(setup)
                following.playthrough.adopt(session)
                following.show(session)
                build_frame(lambda canvas: draw_game(canvas, following.look, following.frame), *_TRIAL_SIZE, Atlas())
        except TilewrightError as error:
            self._shell.notices.standing, self._code_is_broken = str(error), True
            self._watch(self._setup)
            return
        self._change_over(playing, following, setup)
        self._shell.notices.mention(unplayed or tr("The new code has played your moves again."))

    def _change_over(self, playing: PlayScreen, following: PlayScreen, setup: Setup) -> None:
        self._shell.notices.standing, self._level_changed, self._code_is_broken = "", False, False
        self._watch(setup)
        self._shell.return_to(playing)
        self._shell.open(following)

    def _watch(self, setup: Setup) -> None:
        """Watch the folders of the level's files, since many editors save by renaming."""
        import watchfiles

        self._setup = setup
        read = setup.files | files_read() | (self._code.files() if self._code else set())
        files = {path.resolve() for path in read if path.parent.is_dir()}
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


def _same_profile(old: Session, setup: Setup) -> Component | None:
    """The profile that the old game began with, as the new code's class."""
    if old.setup.profile is None:
        return None
    return restored_profile(setup.game, stored_profile(old.game, old.setup.profile), "the profile")


def _play_again(session: Session, script: str) -> str:
    """Plays as much as the new code takes. Returns a notice if that is not all."""
    for step in script.split():
        try:
            session.play(step)
        except InputError as error:
            return tr("The new code has played your moves up to {step}. {error}", step=step, error=error)
    return ""
