"""The base of every screen and menu."""

from tilewright.app.input.bindings import MENU_COMMANDS
from tilewright.app.screen import Screen
from tilewright.app.shell import Shell
from tilewright.graphics.paint.colors import Palette


class Panel(Screen):
    """A screen that knows its shell, and takes the menu keys as commands."""

    def __init__(self, shell: Shell, palette: Palette, name: str = "") -> None:
        super().__init__(palette, name)
        self.shell = shell

    def key_down(self, key: str) -> bool:
        if key in MENU_COMMANDS:
            self.shell.navigate(key)
        return key in MENU_COMMANDS
