"""`tilewright edit`: one editor for every game."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tilewright.app.screens.items import Button
from tilewright.app.screens.launcher import Launcher
from tilewright.app.screens.menu import Menu
from tilewright.app.shell import Shell
from tilewright.errors import InputError
from tilewright.files.atomic import check_writable
from tilewright.levels.formats import SUFFIXES, read_level
from tilewright.session.catalog import find_game
from tilewright.session.game import Game
from tilewright.view.look import title_of
from tilewright_tools.editor.draft import Draft
from tilewright_tools.editor.recovery import unsaved_level
from tilewright_tools.editor.screen import Editor


def editor(path: Path, game: str | None = None, words: Sequence[str] = ()) -> Shell:
    level = read_level(path) if path.exists() else None
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: a level's file name ends in .json or .tmx")
    if level is None:
        check_writable(path)
    shell, unsaved = Shell(), None
    try:
        unsaved = unsaved_level(path)
    except InputError as error:
        shell.notices.warn(f"Unsaved changes from before cannot be restored. {error}")

    def begin(chosen: Game) -> None:
        screen = Editor(shell, Draft(chosen, path, level, words))
        shell.quit()
        shell.open(screen)
        if unsaved and unsaved.game == chosen.name.lower():
            screen.offer(unsaved)

    def begin_from_menu(chosen: Game) -> None:
        try:
            begin(chosen)
        except InputError as error:
            shell.notices.warn(str(error))

    if name := game or (level and level.game) or (unsaved and unsaved.game):
        begin(find_game(name))
    else:
        shell.open(home := Launcher(shell))
        menu = Menu(shell, home.palette, "Which game?", [f"{path.name} will be a level of:"])
        menu.items = [Button(title_of(one), partial(begin_from_menu, one)) for one in home.games]
        menu.back, menu.back_label = shell.quit, "Quit"
        shell.open(menu)
    return shell
