"""The base of every screen and menu."""

from collections.abc import Hashable

from tilewright.app.input.bindings import MENU_COMMANDS
from tilewright.app.screen import Screen
from tilewright.app.shell import Shell
from tilewright.graphics.paint.colors import Palette
from tilewright.graphics.ui.interface import Interface
from tilewright.graphics.ui.widget import Widget


class AppScreen(Screen):
    """A screen that knows its shell, and takes the menu keys as commands."""

    def __init__(self, shell: Shell, palette: Palette, name: str = "") -> None:
        super().__init__(palette, name)
        self.shell = shell

    def key_down(self, key: str) -> bool:
        if key in MENU_COMMANDS:
            self.shell.navigate(key)
        return key in MENU_COMMANDS


class WidgetScreen(AppScreen):
    """A screen that is made of widgets."""

    def __init__(self, shell: Shell, palette: Palette, name: str = "") -> None:
        super().__init__(shell, palette, name)
        self.interface = Interface(self.build, self.command)

    def build(self) -> Widget:
        raise NotImplementedError

    @property
    def focus(self) -> int:
        return self.interface.focus

    @focus.setter
    def focus(self, index: int) -> None:
        self.interface.focus = index

    def command(self, command: str) -> None:
        self.interface.command(command)

    def hover(self, meaning: Hashable) -> None:
        self.interface.hover(meaning)

    def press(self, meaning: Hashable, across: float) -> None:
        self.interface.press(meaning, across)

    def drag(self, meaning: Hashable, across: float, dx: float, dy: float) -> None:
        self.interface.drag(meaning, across, dy)

    def lift(self, meaning: Hashable) -> None:
        self.interface.lift(meaning)

    def scroll_pitch(self, meaning: Hashable) -> float:
        return self.interface.pitch_at(meaning)

    def scroll(self, rows: int, meaning: Hashable) -> None:
        self.interface.scroll(rows, meaning)
