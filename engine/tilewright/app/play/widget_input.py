"""Passes keys and the pointer to a look's own panel and modal, before the game gets them."""

from collections.abc import Hashable

from tilewright.app.input.bindings import MENU_COMMANDS, as_first_pad
from tilewright.app.shell import Shell
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.look_widgets import LookWidgets
from tilewright.graphics.ui.controls import Button
from tilewright.graphics.ui.drawing import Hint
from tilewright.graphics.ui.interface import Interface
from tilewright.graphics.ui.layout import Modal
from tilewright.graphics.ui.widget import Send


class WidgetInput:
    def __init__(self, widgets: LookWidgets, send: Send) -> None:
        self._widgets = widgets
        widgets.panel.send = widgets.modal.send = send

    @property
    def has_keys(self) -> Interface | None:
        """The modal, or else the panel if the player has moved the focus there."""
        if self._widgets.has_modal:
            return self._widgets.modal
        return self._widgets.panel if self._widgets.panel.shows_focus else None

    @property
    def must_choose(self) -> bool:
        """A modal is open that cannot be closed. Esc then opens the pause menu as ever."""
        modal = self._widgets.modal.build()
        return isinstance(modal, Modal) and modal.close is None

    def toggle_focus(self) -> None:
        panel = self._widgets.panel
        panel.shows_focus = not panel.shows_focus and bool(panel.controls)

    def takes_key(self, key: str) -> bool:
        command = MENU_COMMANDS.get(as_first_pad(key))
        return command is not None and self.has_keys is not None and not (command == "back" and self.must_choose)

    def command(self, command: str) -> None:
        """Once a button of the panel has been pressed, the keys go back to the board."""
        interface, panel = self.has_keys, self._widgets.panel
        if interface is panel and (command == "back" or (command == "accept" and _is_live_button(panel))):
            panel.shows_focus = False
        if interface and command == "back":
            interface.close()
        elif interface:
            interface.command(command)

    def at(self, meaning: Hashable) -> Interface | None:
        """The interface that a hotspot belongs to."""
        return next((one for one in (self._widgets.modal, self._widgets.panel) if one.owns(meaning)), None)

    def press(self, meaning: Hashable, across: float) -> bool:
        """True if the pointer went down on a widget."""
        self._widgets.panel.shows_focus = False
        self._widgets.panel.pinned = self._widgets.modal.pinned = None
        interface = self.at(meaning)
        if interface:
            interface.press(meaning, across)
        return interface is not None

    def hints(self, shell: Shell) -> list[Hint]:
        caps = shell.menu_caps
        back = tr("Menu") if self.must_choose else tr("Back")
        return [
            (caps("left", "right", "up", "down"), tr("Choose")),
            (caps("accept"), tr("Select")),
            (caps("back"), back),
        ]


def _is_live_button(interface: Interface) -> bool:
    control = interface.focused
    return isinstance(control, Button) and control.enabled
