"""The ways into the program: the launcher, a game, a story, and a replay."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from tilewright.app.playthrough import Playthrough
from tilewright.app.screens.launcher import Launcher
from tilewright.app.screens.level_list import LevelList
from tilewright.app.screens.level_map import open_levels
from tilewright.app.screens.play import PlayScreen
from tilewright.app.screens.reloader import Reload, Reloader
from tilewright.app.screens.replay import ReplayScreen
from tilewright.app.screens.start_menu import open_start_menu
from tilewright.app.shell import Shell
from tilewright.core.settings import without_cosmetics
from tilewright.errors import InputError
from tilewright.session.game import Game
from tilewright.session.playback import Playback
from tilewright.session.setup import Setup
from tilewright.view.look import look_of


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

    def screen_for(setup: Setup) -> PlayScreen:
        return PlayScreen(
            shell, Playthrough(shell.folder, setup, seed, record_to, keeps=not (bot or reload)), to_levels
        )

    screen_for(setup).begin(bot)
    if reload:
        shell.tasks.append(Reloader(shell, setup, reload, screen_for).update)
    return shell


def start_menu(game: Game) -> Shell | None:
    """The game's start menu, if it has one."""
    shell = Shell()
    return shell if open_start_menu(shell, game, lambda: _levels_over_launcher(shell, game).begin_story()) else None


def alone(setup: Setup, bare: bool) -> Shell:
    """A program of one game: it has no launcher. With `bare`, a game with a story opens its start menu."""
    shell = (start_menu(setup.game) if bare else None) or player(setup)
    shell.only_game = setup.game
    return shell


def _levels_over_launcher(shell: Shell, game: Game) -> LevelList:
    shell.quit()
    if shell.only_game:
        return open_levels(shell, game)
    home = Launcher(shell)
    shell.open(home)
    return home.open_levels(game)


def replay_viewer(playback: Playback) -> Shell:
    shell = Shell()
    make_showable(playback, shell.notices.warn)
    shell.open(ReplayScreen(shell, playback))
    return shell


def make_showable(playback: Playback, warn: Callable[[str], None]) -> None:
    try:
        look_of(playback.setup.game)(playback.session)
    except InputError as error:  # its theme lay on the machine that recorded it
        warn(f"The replay is shown in the standard look. {error}")
        playback.setup = replace(playback.setup, settings=without_cosmetics(playback.setup.settings))
        playback.rewind()
