"""The ways into the view: the launcher, a game, a story, and a replay."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from tilewright.core.crash import crash_report
from tilewright.core.game import Game
from tilewright.core.playback import Playback
from tilewright.core.settings import without_cosmetics
from tilewright.core.setup import Setup
from tilewright.errors import InputError, TilewrightError
from tilewright.view.backend.graphics import run_window
from tilewright.view.look import look_of
from tilewright.view.screens.launcher import Launcher
from tilewright.view.screens.level_list import LevelList
from tilewright.view.screens.play import Play
from tilewright.view.screens.reloader import Reload, Reloader
from tilewright.view.screens.sitting import Sitting
from tilewright.view.screens.start_menu import open_start_menu
from tilewright.view.screens.watch import Watch
from tilewright.view.shell import Shell


def launcher() -> Shell:
    shell = Shell()
    shell.open(Launcher(shell))
    return shell


def player(
    setup: Setup,
    seed: int | None = None,
    record_to: Path | None = None,
    bot: bool = False,
    reload: Reload | None = None,
) -> Shell:
    """With `reload`, the game starts afresh whenever one of its files is saved."""
    shell = Shell()

    def to_levels() -> None:
        _levels_over_launcher(shell, setup.game)

    def stage(setup: Setup) -> Play:
        return Play(shell, Sitting(shell.store, setup, seed, record_to, keeps=not (bot or reload)), to_levels)

    stage(setup).begin(bot)
    if reload:
        shell.chores.append(Reloader(shell, setup, reload, stage).update)
    return shell


def storyteller(game: Game) -> Shell | None:
    """The game's start menu, if it has one."""
    shell = Shell()
    return shell if open_start_menu(shell, game, lambda: _levels_over_launcher(shell, game).begin_story()) else None


def _levels_over_launcher(shell: Shell, game: Game) -> LevelList:
    shell.quit()
    home = Launcher(shell)
    shell.open(home)
    return home.open_levels(game)


def watcher(playback: Playback) -> Shell:
    shell = Shell()
    make_showable(playback, shell.notices.warn)
    shell.open(Watch(shell, playback))
    return shell


def make_showable(playback: Playback, warn: Callable[[str], None]) -> None:
    try:
        look_of(playback.setup.game)(playback.session)
    except InputError as error:  # its theme lay on the machine that recorded it
        warn(f"The replay is shown in the standard look. {error}")
        playback.setup = replace(playback.setup, settings=without_cosmetics(playback.setup.settings))
        playback.rewind()


def show(shell: Shell) -> None:
    """Run it in a window until its last panel closes. The game is then saved; after a crash, its replay."""
    try:
        run_window(shell)
    except TilewrightError:
        raise
    except Exception as error:
        if (session := shell.session) is None:
            raise
        raise crash_report(
            session, shell.store.fresh_path("replays", f"{session.game.name}-crash", ".replay.json")
        ) from error
    finally:
        shell.quit()
