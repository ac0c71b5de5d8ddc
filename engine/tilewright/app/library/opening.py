"""Opens a level from wherever it comes: to play it, or to edit a copy."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from tilewright.app.app_screen import AppScreen
from tilewright.app.editor.draft import refuse_large
from tilewright.app.menus.forms import Prompt
from tilewright.app.online.menus import change_opponent, choose_opponent
from tilewright.app.personal import own_levels, personal
from tilewright.app.play.computer_driver import ComputerDriver
from tilewright.app.play.menus import has_choice_of_opponent
from tilewright.app.play.play_screen import PlayScreen
from tilewright.app.play.playthrough import Playthrough
from tilewright.app.sharing.bundles import copy_into
from tilewright.app.shell import Shell
from tilewright.graphics.languages.translation import tr
from tilewright.levels.sharing.codes import LONGEST_CODE
from tilewright.levels.sharing.untrusted import level_in_code
from tilewright.session.catalog import find_game
from tilewright.session.game import Game
from tilewright.session.session import Session
from tilewright.session.setup import Setup


def play_over(under: AppScreen, setup: Setup) -> None:
    """A level for several first asks who plays."""
    shell = under.shell

    def play(computers: Mapping[int, str]) -> None:
        playthrough = Playthrough(shell.folder, setup, fit=partial(personal, shell))
        screen = PlayScreen(shell, playthrough, lambda: shell.return_to(under), edit_copy)
        screen.computer, screen.choose_opponent = ComputerDriver(computers), change_opponent
        screen.begin()

    if has_choice_of_opponent(shell, setup):
        choose_opponent(under, setup, play)
    else:
        play({})


def edit(shell: Shell, game: Game, path: Path) -> None:
    from tilewright.app.editor import open_editor  # only now: most who play never edit

    open_editor(shell, game, path)


def edit_copy(shell: Shell, setup: Setup) -> None:
    refuse_large(setup)

    def open_copy(path: Path) -> None:
        edit(shell, setup.game, path)
        shell.notices.mention(tr("This copy is under My levels."))

    shell.change_files(partial(copy_into, own_levels(shell, setup.game), setup), open_copy)


def ask_for_code(under: AppScreen) -> None:
    about = tr("Paste a level code, or a link that ends in one.")
    Prompt(under, tr("Open code"), "", partial(open_code, under), about, lines=3, limit=2 * LONGEST_CODE)


def open_code(under: AppScreen, code: str) -> None:
    setup = setup_in(code)
    under.shell.with_files_of(setup.level, partial(play_over, under, setup))


def setup_in(code: str) -> Setup:
    level = level_in_code(code)
    return Session.from_setup(Setup.of(find_game(level.game), level)).setup
