"""The ways into the program: the launcher, a game, a story, and a replay."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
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
from tilewright.files.documents import parse_json
from tilewright.files.text import decode, read_bytes
from tilewright.session.catalog import level_paths
from tilewright.session.game import Game
from tilewright.session.playback import Playback
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright.storage.stored_file import MAX_STORED_BYTES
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
    shell: Shell | None = None,
) -> Shell:
    """With `reload`, the game starts afresh whenever one of its files is saved."""
    shell = shell or Shell()
    to_levels = partial(_to_levels, shell, setup.game)

    def screen_for(setup: Setup) -> PlayScreen:
        return PlayScreen(
            shell, Playthrough(shell.folder, setup, seed, record_to, keeps=not (bot or reload)), to_levels
        )

    screen_for(setup).begin(bot)
    if reload:
        shell.tasks.append(Reloader(shell, setup, reload, screen_for).update)
    return shell


def start_menu(game: Game, shell: Shell | None = None) -> Shell | None:
    """The game's start menu, if it has one."""
    shell = shell or Shell()
    return shell if open_start_menu(shell, game, lambda: _levels_over_launcher(shell, game).begin_story()) else None


def alone(setup: Setup, bare: bool, shell: Shell | None = None) -> Shell:
    """A program of one game: it has no launcher. With `bare`, a game with a story opens its start menu."""
    shell = (start_menu(setup.game, shell) if bare else None) or player(setup, shell=shell)
    shell.only_game = setup.game
    return shell


def open_file(shell: Shell, path: Path) -> None:
    """A save or a replay, in place of the game on screen. A game of that level which is under way is kept."""
    document = parse_json(decode(read_bytes(path, MAX_STORED_BYTES), path), path)
    if (kind := document.get("kind") if isinstance(document, dict) else None) not in ("save", "replay"):
        raise InputError(f"{path}: is neither a save nor a replay")
    opened = Playback(path) if kind == "replay" else Session.load(path)
    for panel in [panel for panel in shell.panels if panel.game_shown()]:
        shell.close(panel)
    if isinstance(opened, Playback):
        replay_viewer(opened, shell)
    else:
        playthrough = Playthrough(shell.folder, _as_shipped(opened.setup))
        playthrough.adopt(opened)
        PlayScreen(shell, playthrough, partial(_to_levels, shell, opened.game)).begin()
        playthrough.keep()


def open_dropped(shell: Shell, path: Path) -> None:
    """As `open_file`, with a fault as a notice."""
    try:
        open_file(shell, path)
    except InputError as error:
        shell.notices.warn(str(error))


def _as_shipped(saved: Setup) -> Setup:
    """If it is one of the game's own levels, it counts as that."""
    if saved.level.name in level_paths(saved.game):
        shipped = replace(Setup.of(saved.game, saved.level.name, settings=saved.overrides), packs=saved.packs)
        if shipped.level.title == saved.level.title:
            return shipped
    return saved


def _to_levels(shell: Shell, game: Game) -> None:
    _levels_over_launcher(shell, game)


def _levels_over_launcher(shell: Shell, game: Game) -> LevelList:
    shell.quit()
    if shell.only_game:
        return open_levels(shell, game)
    home = Launcher(shell)
    shell.open(home)
    return home.open_levels(game)


def replay_viewer(playback: Playback, shell: Shell | None = None) -> Shell:
    shell = shell or Shell()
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
