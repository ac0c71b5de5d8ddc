"""Cards that ask for text, and menus whose rows follow what they edit."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from tilewright.app.app_screen import AppScreen, WidgetScreen
from tilewright.app.input.bindings import on_pad
from tilewright.app.menus.menu import Menu
from tilewright.app.shell import Shell
from tilewright.app.troubles import in_own_language
from tilewright.core.errors import InputError
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import ALARM
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.controls import Button, Entry
from tilewright.graphics.ui.displays import KeyHints, Text
from tilewright.graphics.ui.layout import Modal, Row
from tilewright.graphics.ui.text_field import FIELD, TextField
from tilewright.graphics.ui.widget import Control, Surface, Widget

_LINE, _LONGEST_NOTE = 24.2, 300


@dataclass(eq=False)
class _FieldBox(Widget):
    field: TextField
    shell: Shell
    lines_shown: int

    def height(self, surface: Surface, width: float, room: float) -> float:
        return max(1, min(self.lines_shown, (room - 20) // _LINE)) * _LINE + 20

    def draw(self, surface: Surface, box: Rect) -> None:
        self.field.draw(surface.canvas, box, surface.palette, self.shell.now, not self.shell.host.has_text_box)


class Prompt(WidgetScreen):
    """`take` gets the text. If it raises `InputError`, the card stays and says why."""

    field: TextField

    def __init__(
        self,
        under: AppScreen,
        heading: str,
        text: str,
        take: Callable[[str], object],
        about: str = "",
        *,
        lines: int = 1,
        limit: int = 2000,
    ) -> None:
        super().__init__(under.shell, under.palette)
        self.field = TextField(text, max(limit, len(text)))
        self._heading, self._take, self._about, self._lines, self._problem = heading, take, about, lines, ""
        self.focus = 2
        self.shell.open(self)

    def key_down(self, key: str) -> bool:
        if key in ("enter", "num_enter", "escape") or on_pad(key):
            super().key_down(key)
        return True

    def command(self, command: str) -> None:
        if command == "paste":
            self.shell.typing.shortcut("v")
        elif command == "back":
            self.shell.close(self)
        elif command == "accept":
            self.shell.close(self)
            try:
                self._take(self.field.text.strip())
            except InputError as error:
                self._problem, opened = self.shell.notices.plain(str(error)), self.opened
                self.shell.open(self)
                self.opened = opened

    def wheel(self, up: bool) -> None:
        self.field.key("up" if up else "down")

    def hover(self, meaning: Hashable) -> None:
        """The focus stays on Done, since that is what Enter does."""

    def press(self, meaning: Hashable, across: float) -> None:
        self._point(selecting=False)

    def drag(self, meaning: Hashable, across: float, dx: float, dy: float) -> None:
        if meaning == FIELD:
            self._point(selecting=True)

    def build(self) -> Widget:
        caps, note = self.shell.menu_caps, (in_own_language(self._problem) or self._about)[:_LONGEST_NOTE]
        return Modal(
            self._heading,
            _FieldBox(self.field, self.shell, self._lines),
            Text(note, color=ALARM if self._problem else self.palette.quiet),
            Row(Button(tr("Paste"), "paste"), Button(tr("Cancel"), "back"), Button(tr("Done"), "accept")),
            KeyHints([(caps("accept"), tr("Done")), (caps("back"), tr("Cancel"))]),
            width=620,
        )

    def draw(self, canvas: Canvas) -> None:
        area = canvas.area
        if canvas.small:  # at the top, clear of a phone's keyboard
            area = area._replace(h=self.interface.height(canvas, self.palette, min(620, area.w - 12), area.h - 12) + 12)
        self.interface.draw(canvas, self.palette, area)

    def _point(self, *, selecting: bool) -> None:
        meaning, across, down = self.shell.pointed_within()
        if meaning == FIELD:
            self.field.point(across, down, selecting)


class Form(Menu):
    """A menu whose rows are made anew after each choice. A row may raise `InputError` to refuse a choice."""

    def __init__(
        self, under: AppScreen, heading: str, rows: Callable[["Form"], Sequence[Control]], about: str = ""
    ) -> None:
        super().__init__(under.shell, under.palette, heading, [about])
        self._rows = rows
        self.uncovered()
        self.shell.open(self)

    def uncovered(self) -> None:
        self.items = [*self._rows(self), Button(tr("Done"), self.close)]
        self.focus = min(self.focus, len(self.items) - 1)

    def command(self, command: str) -> None:
        self.shell.attempt(partial(super().command, command))
        self.uncovered()

    def lift(self, meaning: Hashable) -> None:
        self.shell.attempt(partial(super().lift, meaning))
        self.uncovered()

    def ask(self, heading: str, text: str, take: Callable[[str], object], about: str = "", lines: int = 1) -> None:
        def take_and_refresh(answer: str) -> None:
            take(answer)
            self.uncovered()

        Prompt(self, heading, text, take_and_refresh, about, lines=lines, limit=20_000 if lines > 4 else 2000)

    def text_row(self, label: str, text: str, take: Callable[[str], object], about: str = "", lines: int = 1) -> Entry:
        return Entry(label, partial(self.ask, label, text, take, about, lines), text)

    def list_row(
        self, label: str, read: Callable[[], Sequence[str]], write: Callable[[tuple[str, ...]], object], about: str
    ) -> Entry:
        def put(index: int, text: str) -> None:
            write(tuple(filter(None, (*read()[:index], text, *read()[index + 1 :]))))

        def rows(form: Form) -> list[Control]:
            note = tr("{about} Empty it to remove it.", about=about)
            return [
                *(
                    Entry(text, partial(form.ask, label, text, partial(put, at), note, 3), "")
                    for at, text in enumerate(read())
                ),
                Button(tr("Add one"), partial(form.ask, label, "", partial(put, len(read())), about, 3)),
            ]

        return self.form_row(label, str(len(read()) or ""), rows, about)

    def form_row(self, label: str, value: str, rows: Callable[["Form"], Sequence[Control]], about: str = "") -> Entry:
        return Entry(label, partial(Form, self, label, rows, about), value)
