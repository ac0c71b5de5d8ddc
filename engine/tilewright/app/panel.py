"""The base of every screen and menu."""

from tilewright.app.bindings import MENU_COMMANDS
from tilewright.app.shell import Shell
from tilewright.app.stackable import Stackable
from tilewright.view.paint.colors import Palette


class Panel(Stackable):
    """It knows its shell, and takes the menu keys as commands."""

    def __init__(self, shell: Shell, palette: Palette, name: str = "") -> None:
        super().__init__(palette, name)
        self.shell = shell

    def key_down(self, key: str) -> bool:
        if key in MENU_COMMANDS:
            self.shell.navigate(key)
        return key in MENU_COMMANDS
