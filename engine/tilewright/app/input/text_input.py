"""Sends typed text, editing keys and the clipboard's shortcuts to the text field that has the focus."""

from collections.abc import Callable

from tilewright.app.input.clipboard import Clipboard
from tilewright.app.screen import Screen
from tilewright.graphics.ui.text_field import TextField


class TextInput:
    def __init__(self, top: Callable[[], Screen | None], clipboard: Callable[[], Clipboard]) -> None:
        self._top, self._clipboard = top, clipboard
        self.shift = False
        self.opened_by_key = False
        """So the text of that key, which comes next, is not meant for the field."""

    @property
    def field(self) -> TextField | None:
        top = self._top()
        return top.field if top else None

    @property
    def wants_paste(self) -> bool:
        top = self._top()
        return bool(top and (top.field or top.takes_pastes))

    def text(self, text: str) -> None:
        skip, self.opened_by_key = self.opened_by_key, False
        if self.field and not skip and text not in ("\r", "\n", "\t"):
            self.field.insert(text)

    def paste(self, text: str) -> None:
        if self.field:
            self.field.insert(text.strip("\r\n"))
        elif top := self._top():
            top.pasted(text)

    def shortcut(self, key: str) -> bool:
        """A key with Ctrl or Cmd. True if it was used."""
        field = self.field
        if field and key in ("a", "c", "x"):
            if key == "a":
                field.select_all()
            elif field.selected:
                self._clipboard().write(field.selected)
                if key == "x":
                    field.insert("")
            return True
        if key == "v" and self.wants_paste:
            self._clipboard().read(self.paste)
            return True
        top = self._top()
        return bool(top and top.shortcut(key))
