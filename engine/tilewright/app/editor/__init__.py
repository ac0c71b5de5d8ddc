"""One editor for every game."""

from collections.abc import Sequence
from pathlib import Path

from tilewright.app.editor.draft import Draft
from tilewright.app.editor.recovery import read_unsaved, unsaved_files
from tilewright.app.editor.screen import Editor
from tilewright.app.shell import Shell
from tilewright.core.errors import InputError
from tilewright.graphics.languages.translation import tr
from tilewright.levels.formats import read_level
from tilewright.session.game import Game


def open_editor(shell: Shell, game: Game, path: Path, words: Sequence[str] = ()) -> Editor:
    """The file need not exist yet."""
    screen = Editor(shell, Draft(game, path, read_level(path) if path.exists() else None, words))
    shell.open(screen)
    for left in unsaved_files(path):
        try:
            unsaved = read_unsaved(left, path)
        except InputError as error:
            shell.notices.warn(tr("Unsaved changes from before cannot be restored. {error}", error=error))
            continue
        if unsaved.level.game == game.name.lower():
            screen.offer(unsaved)
            break
    return screen
