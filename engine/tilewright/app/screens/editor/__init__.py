"""One editor for every game."""

from collections.abc import Sequence
from pathlib import Path

from tilewright.app.screens.editor.screen import Editor
from tilewright.app.shell import Shell
from tilewright.editing.draft import Draft
from tilewright.editing.recovery import unsaved_level
from tilewright.errors import InputError
from tilewright.levels.formats import read_level
from tilewright.session.game import Game
from tilewright.view.translation import tr


def open_editor(shell: Shell, game: Game, path: Path, words: Sequence[str] = ()) -> Editor:
    """The file need not exist yet."""
    shell.open(screen := Editor(shell, Draft(game, path, read_level(path) if path.exists() else None, words)))
    try:
        if (unsaved := unsaved_level(path)) and unsaved.game == game.name.lower():
            screen.offer(unsaved)
    except InputError as error:
        shell.notices.warn(tr("Unsaved changes from before cannot be restored. {error}", error=error))
    return screen
