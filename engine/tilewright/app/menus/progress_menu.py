"""The card that moves all of a player's progress to another browser or computer."""

from functools import partial
from pathlib import Path

from tilewright.app.app_screen import AppScreen
from tilewright.app.menus.menu import Menu
from tilewright.app.shell import Shell
from tilewright.core.files.atomic import write_atomically
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.ui.controls import Button


def open_progress(under: AppScreen) -> None:
    shell = under.shell
    text = [
        tr("One file holds your games, records, levels, pictures and options. It opens on the desktop and on the web."),
        tr("Opening one adds to what is here, and replaces nothing."),
    ]
    menu = Menu(shell, under.palette, tr("Move your progress"), text)
    menu.items = [Button(tr("Save all progress"), partial(save_progress, shell))]
    if shell.host.can_choose_file:
        menu.items.append(Button(tr("Open a file"), shell.host.choose_file))
    else:
        text.append(tr("To open one, drop it on this window."))
    menu.items.append(Button(tr("Back"), menu.close))
    shell.open(menu)


def save_progress(shell: Shell) -> None:
    from tilewright.app.sharing.backups import backup  # only now, for a quick start

    def write(path: Path) -> None:
        write_atomically(path, backup(shell.folder.data))

    shell.folder.writer.wait()
    shell.share("exported", ".progress.zip", write)
