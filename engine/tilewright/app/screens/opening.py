"""Opens a level from wherever it comes: to play it, or to edit a copy."""

from functools import partial
from pathlib import Path

from tilewright.app.panel import Panel
from tilewright.app.personal import personal
from tilewright.app.playthrough import Playthrough
from tilewright.app.screens.forms import Prompt
from tilewright.app.screens.play import PlayScreen
from tilewright.app.shell import Shell
from tilewright.editing.draft import refuse_large
from tilewright.session.catalog import find_game
from tilewright.session.game import Game
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright.session.strangers import level_in_code
from tilewright.sharing.parcels import copy_into
from tilewright.storage.level_codes import LONGEST_CODE
from tilewright.storage.player_folder import file_name
from tilewright.view.translation import tr


def own_levels(shell: Shell, game: Game) -> Path:
    return shell.folder.data / "levels" / file_name(game.name)


def play_over(under: Panel, setup: Setup) -> None:
    shell = under.shell
    playthrough = Playthrough(shell.folder, setup, fit=partial(personal, shell))
    PlayScreen(shell, playthrough, lambda: shell.return_to(under), edit_copy).begin()


def edit(shell: Shell, game: Game, path: Path) -> None:
    from tilewright.app.screens.editor import open_editor  # only now: most who play never edit

    open_editor(shell, game, path)


def edit_copy(shell: Shell, setup: Setup) -> None:
    refuse_large(setup)
    path = copy_into(own_levels(shell, setup.game), setup)
    shell.folder.writer.changed(path.parent)
    edit(shell, setup.game, path)
    shell.notices.mention(tr("This copy is under My levels."))


def ask_for_code(under: Panel) -> None:
    about = tr("Paste a level code, or a link that ends in one.")
    Prompt(under, tr("Open code"), "", partial(open_code, under), about, lines=3, limit=2 * LONGEST_CODE)


def open_code(under: Panel, code: str) -> None:
    setup = setup_in(code)
    assert setup.level.folder
    under.shell.with_pictures(setup.level.folder, partial(under.shell.attempt, partial(play_over, under, setup)))


def setup_in(code: str) -> Setup:
    level = level_in_code(code)
    return Session.from_setup(Setup.of(find_game(level.game), level)).setup
