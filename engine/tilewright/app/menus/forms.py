"""Cards that ask for text, and menus whose rows follow what they edit."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from tilewright.app.input.bindings import on_pad
from tilewright.app.menus.items import Button, Entry, Item
from tilewright.app.menus.menu import Menu
from tilewright.app.panel import Panel
from tilewright.core.errors import InputError
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import ALARM
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.text_field import FIELD, TextField
from tilewright.graphics.ui.widgets import LEADING, button, card, hint_bar, hints_height, paragraph


class Prompt(Panel):
    """`take` gets the text. If it raises `InputError`, the card stays and says why."""

    field: TextField

    def __init__(
        self,
        under: Panel,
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
        self.shell.open(self)

    def key_down(self, key: str) -> bool:
        if key in ("enter", "num_enter", "escape") or on_pad(key):
            super().key_down(key)
        return True

    def command(self, command: str) -> None:
        if command == "back":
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

    def press(self, meaning: Hashable, across: float) -> None:
        self._point(selecting=False)

    def drag(self, meaning: Hashable, across: float, dx: float, dy: float) -> None:
        if meaning == FIELD:
            self._point(selecting=True)

    def lift(self, meaning: Hashable) -> None:
        if meaning == "paste":
            self.shell.typing.shortcut("v")
        elif isinstance(meaning, str):
            self.command(meaning)

    def draw(self, canvas: Canvas) -> None:
        palette, area, caps = self.palette, canvas.area, self.shell.menu_caps
        width, hints = min(620, area.w - 16), [(caps("accept"), tr("Done")), (caps("back"), tr("Cancel"))]
        note = canvas.wrap(self._problem or self._about, 15, width - 48)[:5]
        note_height, field_height = (
            len(note) * 15 * LEADING,
            (min(2, self._lines) if area.h < 480 else self._lines) * 24.2 + 20,
        )
        height = 148 + note_height + field_height + hints_height(canvas, hints, width) * 0.8
        box = Rect(
            area.cx - width / 2, 8 if canvas.small else area.cy - height * 0.6, width, height
        )  # clear of a phone's keyboard
        card(canvas, box, palette.surface)
        canvas.text(self._heading, box.x + 24, box.y + 34, 24, palette.text, weight=700, align=0, width=width - 48)
        place = Rect(box.x + 24, box.y + 62, width - 48, field_height)
        self.field.draw(canvas, place, palette, self.shell.now, not self.shell.host.has_text_box)
        y = paragraph(canvas, note, place.x, place.bottom + 10, 15, ALARM if self._problem else palette.quiet, 0)
        paste, cancel, done = Rect(place.x, y + 12, place.w, 46).columns(3, 8)
        button(canvas, palette, paste, "paste", tr("Paste"))
        button(canvas, palette, cancel, "back", tr("Cancel"))
        button(canvas, palette, done, "accept", tr("Done"), lit=True)
        hint_bar(canvas, hints, box, palette.quiet)

    def _point(self, *, selecting: bool) -> None:
        meaning, across, down = self.shell.pointed_within()
        if meaning == FIELD:
            self.field.point(across, down, selecting)


class Form(Menu):
    """A menu whose rows are made anew after each choice. A row may raise `InputError` to refuse a choice."""

    def __init__(self, under: Panel, heading: str, rows: Callable[["Form"], Sequence[Item]], about: str = "") -> None:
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

        def rows(form: Form) -> list[Item]:
            note = tr("{about} Empty it to remove it.", about=about)
            return [
                *(
                    Entry(text, partial(form.ask, label, text, partial(put, at), note, 3), "")
                    for at, text in enumerate(read())
                ),
                Button(tr("Add one"), partial(form.ask, label, "", partial(put, len(read())), about, 3)),
            ]

        return self.form_row(label, str(len(read()) or ""), rows, about)

    def form_row(self, label: str, value: str, rows: Callable[["Form"], Sequence[Item]], about: str = "") -> Entry:
        return Entry(label, partial(Form, self, label, rows, about), value)
