"""The page's text box and clipboard."""

from collections.abc import Callable

import tilewright_page as page

from tilewright.app.input.clipboard import Clipboard
from tilewright.app.shell import Shell
from tilewright.graphics.ui.text_field import SIZE, TextField


class PageClipboard(Clipboard):
    def write(self, text: str) -> None:
        page.typing.copy(text)

    def read(self, then: Callable[[str], None]) -> None:
        """The text comes as a paste."""
        page.typing.paste()


class TextBox:
    """Keeps it over the field that has the focus."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._shown: tuple[TextField, str] | None = None

    def typed(self, text: str) -> None:
        field = self._shell.typing.field
        if field:
            field.become(text)
            self._shown = field, field.text

    def follow(self) -> None:
        field = self._shell.typing.field
        if field:
            if self._shown != (field, field.text):
                page.typing.show(field.text, field.limit)
            page.typing.place(*field.box, SIZE * field.scale, self._shell.top.palette.text.code)
        elif self._shown:
            page.typing.hide()
        self._shown = (field, field.text) if field else None
