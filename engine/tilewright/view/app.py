"""The ways into the view: the launcher, a game, a replay, and a still picture."""

from dataclasses import replace
from io import BytesIO
from pathlib import Path

from tilewright.core.playback import Playback
from tilewright.core.session import Session
from tilewright.core.settings import without_cosmetics
from tilewright.core.setup import Setup
from tilewright.errors import InputError
from tilewright.files.atomic import write_atomically
from tilewright.view.backend.graphics import photograph, run_window
from tilewright.view.look import Frame, look_of
from tilewright.view.screens.launcher import Launcher
from tilewright.view.screens.play import Play
from tilewright.view.screens.sitting import Sitting
from tilewright.view.screens.stage import draw_game
from tilewright.view.screens.watch import Watch
from tilewright.view.shell import Shell

PICTURE_SIZE = (960, 720)


def launcher() -> Shell:
    shell = Shell()
    shell.open(Launcher(shell))
    return shell


def player(setup: Setup, seed: int | None = None, record_to: Path | None = None, bot: bool = False) -> Shell:
    shell = Shell()

    def to_levels() -> None:
        shell.quit()
        home = Launcher(shell)
        shell.open(home)
        home.open_levels(setup.game)

    Play(shell, Sitting(shell.store, setup, seed, record_to, bot), to_levels).begin()
    return shell


def watcher(playback: Playback) -> Shell:
    shell = Shell()
    try:
        screen = Watch(shell, playback)
    except InputError as error:  # its theme lay on the machine that recorded it
        shell.notices.warn(f"The replay is shown in the standard look. {error}")
        playback.setup = replace(playback.setup, settings=without_cosmetics(playback.setup.settings))
        playback.rewind()
        screen = Watch(shell, playback)
    shell.open(screen)
    return shell


def show(shell: Shell) -> None:
    """Run it in a window until its last panel closes. Whatever ends it, the game is saved."""
    try:
        run_window(shell)
    finally:
        shell.quit()


def screenshot(session: Session, path: Path) -> None:
    """Draw the game as it stands to a PNG, with no window."""
    look, frame = look_of(session.game)(session), Frame(best=session.score)
    png = BytesIO()
    photograph(lambda canvas: draw_game(canvas, look, frame), *PICTURE_SIZE).save(png, "PNG")
    write_atomically(path, png.getvalue())
