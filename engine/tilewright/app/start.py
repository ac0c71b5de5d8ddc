"""The ways into the program: the launcher, a game, a story, a replay, the editor, and a dropped file."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tilewright.app.personal import personal
from tilewright.app.playthrough import Playthrough
from tilewright.app.screens.items import Button
from tilewright.app.screens.launcher import Launcher
from tilewright.app.screens.level_list import LevelList
from tilewright.app.screens.level_map import open_levels
from tilewright.app.screens.menu import Menu
from tilewright.app.screens.opening import edit_copy
from tilewright.app.screens.play import PlayScreen
from tilewright.app.screens.reloader import Reload, Reloader
from tilewright.app.screens.replay import ReplayScreen
from tilewright.app.screens.start_menu import open_start_menu
from tilewright.app.shell import Shell
from tilewright.errors import InputError
from tilewright.files.atomic import check_writable
from tilewright.files.documents import parse_json
from tilewright.files.text import decode, read_bytes
from tilewright.levels.formats import SUFFIXES, read_level
from tilewright.session.catalog import find_game, level_paths
from tilewright.session.game import Game
from tilewright.session.playback import Playback
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright.storage.collections import MANIFEST
from tilewright.storage.stored_file import MAX_STORED_BYTES
from tilewright.view.look import title_of
from tilewright.view.translation import tr, trn

if TYPE_CHECKING:
    from tilewright.sharing.collections import Arrival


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
        playthrough = Playthrough(shell.folder, setup, seed, record_to, not (bot or reload), partial(personal, shell))
        return PlayScreen(shell, playthrough, to_levels, edit_copy)

    screen_for(setup).begin(bot)
    if reload:
        shell.tasks.append(Reloader(shell, setup, reload, screen_for).update)
    return shell


def start_menu(game: Game, shell: Shell | None = None) -> Shell | None:
    """The game's start menu, if it has one."""
    shell = shell or Shell()
    return (
        shell if open_start_menu(shell, game, lambda choice: _levels_over_launcher(shell, game).begin(choice)) else None
    )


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
        if not all(over.may_quit() for over in shell.panels[shell.panels.index(panel) :]):
            return
        shell.close(panel)
    if isinstance(opened, Playback):
        replay_viewer(opened, shell)
    else:
        playthrough = Playthrough(shell.folder, _as_shipped(opened.setup), fit=partial(personal, shell))
        playthrough.adopt(opened)
        PlayScreen(shell, playthrough, partial(_to_levels, shell, opened.game), edit_copy).begin()
        playthrough.keep()


def open_dropped(shell: Shell, path: Path) -> None:
    """Whatever the player drops on the window. A fault becomes a notice."""

    from tilewright.sharing.collections import Arrival  # only now, for a quick start

    def take() -> None:
        if any(panel.take_file(path) for panel in reversed(shell.panels)):
            return
        if path.is_dir() or path.suffix.lower() == ".zip" or path.name.lower() == MANIFEST:
            arrival = Arrival(path)
            shell.with_pictures(arrival.folder, partial(shell.attempt, partial(_install, shell, arrival)))
        else:
            open_file(shell, path)

    shell.attempt(take)


def _install(shell: Shell, arrival: "Arrival") -> None:
    """It is shown, unless the player is in the middle of something."""
    collection, count = arrival.install()
    shell.folder.writer.changed(collection.folder)
    game = find_game(str(collection.manifest.game))
    shell.notices.mention(
        trn(
            "{title} is installed: {count} level of {game}.",
            "{title} is installed: {count} levels of {game}.",
            count,
            title=collection.title,
            game=title_of(game),
        )
    )
    if isinstance(shell.top, Launcher | LevelList):
        _levels_over_launcher(shell, game).go_to(collection)
    for panel in shell.panels:
        if isinstance(panel, LevelList) and panel is not shell.top:
            panel.read_levels()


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
    shell.open(ReplayScreen(shell, playback))
    return shell


def editor(path: Path, game: str | None = None, words: Sequence[str] = ()) -> Shell:
    """Of a file that need not exist yet. If nothing names its game, it asks."""
    from tilewright.app.screens.editor import open_editor
    from tilewright.editing.recovery import unsaved_level

    level = read_level(path) if path.exists() else None
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: a level's file name ends in .json or .tmx")
    if level is None:
        check_writable(path)
    shell, unsaved = Shell(), None
    with suppress(InputError):  # the editor says so
        unsaved = unsaved_level(path)

    def begin(chosen: Game) -> None:
        under = [*shell.panels]
        open_editor(shell, chosen, path, words)
        shell.panels = [panel for panel in shell.panels if panel not in under]

    if name := game or (level and level.game) or (unsaved and unsaved.game):
        begin(find_game(name))
    else:
        shell.open(home := Launcher(shell))
        menu = Menu(shell, home.palette, tr("Which game?"), [tr("{file} will be a level of:", file=path.name)])
        menu.items = [Button(title_of(one), partial(shell.attempt, partial(begin, one))) for one in home.games]
        menu.back, menu.back_label = shell.quit, tr("Quit")
        shell.open(menu)
    return shell
