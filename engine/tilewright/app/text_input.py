"""Sends typed text, editing keys and the clipboard's shortcuts to the text field that has the focus."""

from collections.abc import Callable

from tilewright.app.clipboard import Clipboard
from tilewright.app.stackable import Stackable
from tilewright.app.text_field import TextField


class TextInput:
    def __init__(self, top: Callable[[], Stackable | None]) -> None:
        self._top = top
        self.clipboard = Clipboard()
        self.by_host = False
        """The host lays a text box of its own over the field."""
        self.shift = False
        self.opened_by_key = False
        """So the text of that key, which comes next, is not meant for the field."""

    @property
    def field(self) -> TextField | None:
        return top.field if (top := self._top()) else None

    @property
    def wants_paste(self) -> bool:
        return bool((top := self._top()) and (top.field or top.takes_pastes))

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
        if (field := self.field) and key in ("a", "c", "x"):
            if key == "a":
                field.select_all()
            elif field.selected:
                self.clipboard.write(field.selected)
                if key == "x":
                    field.insert("")
            return True
        if key == "v" and self.wants_paste:
            self.clipboard.read(self.paste)
            return True
        return bool((top := self._top()) and top.shortcut(key))
