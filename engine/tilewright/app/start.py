"""The ways into the program: the launcher, a game, a story, a replay, and the editor."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from tilewright.app.library.launcher import Launcher
from tilewright.app.library.level_list import LevelList
from tilewright.app.library.level_map import open_levels
from tilewright.app.library.opening import edit_copy
from tilewright.app.menus.menu import Menu
from tilewright.app.online.menus import as_hosted, change_opponent, enter
from tilewright.app.personal import personal
from tilewright.app.play.computer_driver import ComputerDriver
from tilewright.app.play.play_screen import PlayScreen
from tilewright.app.play.playthrough import Playthrough
from tilewright.app.play.reloader import GameCode, Reload, Reloader
from tilewright.app.play.replay import ReplayScreen
from tilewright.app.play.start_menu import open_start_menu
from tilewright.app.shell import Shell
from tilewright.core.errors import InputError
from tilewright.core.files.atomic import check_writable
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.look import title_of
from tilewright.graphics.ui.controls import Button
from tilewright.levels.formats import SUFFIXES, read_level
from tilewright.session.catalog import find_game
from tilewright.session.game import Game
from tilewright.session.playback import Playback
from tilewright.session.setup import Setup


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
    shell: Shell | None = None,
    code: GameCode | None = None,
    computers: Mapping[int, str] | None = None,
) -> Shell:
    """With `reload`, the game starts afresh whenever one of its files is saved. With `code`, that is watched too."""
    shell = shell or Shell()

    def screen_for(setup: Setup) -> PlayScreen:
        fit = partial(personal, shell)
        playthrough = Playthrough(shell.folder, setup, seed, record_to, keeps=not reload, fit=fit, watched=bot)
        screen = PlayScreen(shell, playthrough, partial(to_levels, shell, setup.game), edit_copy)
        screen.computer, screen.choose_opponent = ComputerDriver(computers or {}), change_opponent
        return screen

    screen_for(setup).begin(bot)
    if reload:
        shell.tasks.append(Reloader(shell, setup, reload, screen_for, code).update)
    return shell


def online(address: str, setup: Setup, seed: int | None = None, record_to: Path | None = None) -> Shell:
    shell = Shell()
    enter(shell, address, address, as_hosted(shell, setup, seed), record_to)
    return shell


def start_menu(game: Game, shell: Shell | None = None) -> Shell | None:
    """The game's start menu, if it has one."""
    shell = shell or Shell()
    return (
        shell if open_start_menu(shell, game, lambda choice: levels_over_launcher(shell, game).begin(choice)) else None
    )


def alone(setup: Setup, bare: bool, shell: Shell | None = None) -> Shell:
    """A program of one game: it has no launcher. With `bare`, a game with a story opens its start menu."""
    shell = (start_menu(setup.game, shell) if bare else None) or player(setup, shell=shell)
    shell.only_game = setup.game
    if bare and setup.game.to_move and setup.players > 1 and isinstance(shell.top, PlayScreen):
        _in_first_frame(shell, partial(change_opponent, shell.top))
    return shell


def _in_first_frame(shell: Shell, do: Callable[[], None]) -> None:
    """For what depends on the host, which a shell gets only with its window."""

    def once() -> None:
        shell.tasks.remove(once)
        do()

    shell.tasks.append(once)


def open_first_screen(shell: Shell) -> None:
    """In place of all others: the launcher, or the levels of the only game."""
    if shell.only_game:
        levels_over_launcher(shell, shell.only_game)
    else:
        launcher_alone(shell)


def launcher_alone(shell: Shell) -> Launcher:
    """In place of all other screens. One on the stack is used again, since it has read a level of every game."""
    if shell.panels and isinstance(shell.panels[0], Launcher):
        shell.return_to(shell.panels[0])
        return shell.panels[0]
    shell.quit()
    home = Launcher(shell)
    shell.open(home)
    return home


def to_levels(shell: Shell, game: Game) -> None:
    levels_over_launcher(shell, game)


def levels_over_launcher(shell: Shell, game: Game) -> LevelList:
    if shell.only_game:
        shell.quit()
        return open_levels(shell, game)
    return launcher_alone(shell).open_levels(game)


def replay_viewer(playback: Playback, shell: Shell | None = None) -> Shell:
    shell = shell or Shell()
    shell.open(ReplayScreen(shell, playback))
    return shell


def editor(path: Path, game: str | None = None, words: Sequence[str] = ()) -> Shell:
    """The editor on a file, which need not exist yet. If nothing names the level's game, the editor asks."""
    from tilewright.app.editor import open_editor
    from tilewright.app.editor.recovery import read_unsaved, unsaved_files

    level = read_level(path) if path.exists() else None
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: a level's file name ends in .json or .tmx")
    if level is None:
        check_writable(path)
    shell, unsaved = Shell(), None
    with suppress(InputError):  # the editor says so
        unsaved = next((read_unsaved(left, path).level for left in unsaved_files(path)), None)

    def begin(chosen: Game) -> None:
        under = [*shell.panels]
        open_editor(shell, chosen, path, words)
        shell.panels = [panel for panel in shell.panels if panel not in under]

    name = game or (level and level.game) or (unsaved and unsaved.game)
    if name:
        begin(find_game(name))
    else:
        home = Launcher(shell)
        shell.open(home)
        menu = Menu(shell, home.palette, tr("Which game?"), [tr("{file} will be a level of:", file=path.name)])
        menu.items = [Button(title_of(one), partial(shell.attempt, partial(begin, one))) for one in home.games]
        menu.back, menu.back_label = shell.quit, tr("Quit")
        shell.open(menu)
    return shell
