"""A screen with a list on one side, and on the other a preview of the chosen entry and what can be done with it."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple

from tilewright.app.menus.items import Button
from tilewright.app.menus.menu import Menu, dragged, scrolled
from tilewright.app.panel import Panel
from tilewright.app.shell import Shell
from tilewright.core.errors import InputError
from tilewright.graphics.languages.translation import tr, tr_later
from tilewright.graphics.look import Frame, Look, look_for
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.widgets import FINGER, Hint, button, hint_bar, hints_height, paragraph, shortened
from tilewright.session.session import Session

_PITCH = 50
_MORE_KEYS = ("tab", "pad:y")
_DWELL = 0.15
"""Seconds for which the pointer rests on an entry to choose it, so that it can cross others on its way to a button."""


class Row(NamedTuple):
    title: str
    caption: str = ""
    note: str = ""
    icon: str = ""
    about: str = ""
    footer: str = ""


class Action(NamedTuple):
    """An action with no key is only in the menu."""

    label: str
    key: str
    act: Callable[[], object]


class ListScreen(Panel):
    fills_window = True
    widest = 400
    scroll_pitch = _PITCH
    steering: tuple[str, ...] = ("up", "down")
    accept_label, when_empty = tr_later("Play"), ""

    def __init__(self, shell: Shell, palette: Palette, title: str) -> None:
        super().__init__(shell, palette)
        self.title = title
        self.rows: Sequence[Row] = ()
        self.focus = self._first = 0
        self._shown = 1
        self._preview: tuple[int, Look | str] | None = None
        self._hovered: tuple[int, float] | None = None

    def session_at(self, index: int) -> Session:
        """For the preview."""
        raise NotImplementedError

    def choose(self) -> None:
        raise NotImplementedError

    def actions(self) -> Sequence[Action]:
        """For the list as a whole."""
        return ()

    def entry_actions(self) -> Sequence[Action]:
        return ()

    def show(self, rows: Sequence[Row]) -> None:
        self.rows, self.focus, self._preview = rows, max(0, min(self.focus, len(rows) - 1)), None

    def update(self, seconds: float) -> None:
        if self._hovered and self.shell.now >= self._hovered[1]:
            self.focus, self._hovered = min(self._hovered[0], max(0, len(self.rows) - 1)), None

    def key_down(self, key: str) -> bool:
        action = next((one for one in self._all_actions() if one.key == self.shell.host.printed_on(key)), None)
        if action:
            self.shell.attempt(action.act)
        elif key in _MORE_KEYS:
            self._open_actions()
        else:
            return super().key_down(key)
        return True

    def command(self, command: str) -> None:
        if command == "back":
            self.shell.close(self)
        elif command == "accept" and self.rows:
            self.shell.attempt(self.choose)
        elif command in ("up", "down") and self.rows:
            self.focus = (self.focus + (1 if command == "down" else -1)) % len(self.rows)
        elif self.rows:
            step = self._shown if command == "right" else -self._shown
            self.focus = min(max(self.focus + step, 0), len(self.rows) - 1)

    def hover(self, meaning: Hashable) -> None:
        if not isinstance(meaning, int):
            self._hovered = None
        elif not self._hovered or self._hovered[0] != meaning:
            self._hovered = meaning, self.shell.now + _DWELL

    def lift(self, meaning: Hashable) -> None:
        if isinstance(meaning, int):
            self.focus = meaning
            self.command("accept")
        elif action := next((one for one in self._all_actions() if one.label == meaning), None):
            self.shell.attempt(action.act)
        elif meaning == "more":
            self._open_actions()
        elif isinstance(meaning, str):
            self.command(meaning)

    def right_click(self) -> bool:
        meaning = self.shell.pointed_at()
        if isinstance(meaning, int):
            self.focus = meaning
            self._open_actions()
        return isinstance(meaning, int)

    def scroll(self, rows: int) -> None:
        self._first, self.focus = dragged(self._first + rows, self.focus, self._shown, len(self.rows))

    def draw(self, canvas: Canvas) -> None:
        palette, area, shell = self.palette, canvas.area, self.shell
        if not shell.only_game:
            leaves = tr("Games")
        elif shell.host.can_quit and shell.panels[0] is self:
            leaves = tr("Quit")
        else:
            leaves = tr("Back")
        hints: list[Hint] = []
        if self.rows:
            hints.append((shell.menu_caps(*self.steering), tr("Choose")))
            hints.append((shell.menu_caps("accept"), tr(self.accept_label)))
        if not canvas.small:
            hints += [(shell.caps([action.key]), action.label) for action in self._all_actions() if action.key]
        if self._all_actions():
            hints.append((shell.caps(_MORE_KEYS), tr("More")))
        hints.append((shell.menu_caps("back"), leaves))
        margin, head = (12, 66) if canvas.small else (28, 100)
        page = Rect.around(area.cx, area.cy, min(area.w - 2 * margin, 1040), min(area.h, 900))
        self._draw_head(canvas, Rect(page.x, page.y + margin, page.w, 46))
        body = Rect(page.x, page.y + head, page.w, page.h - head - 8 - hints_height(canvas, hints, area.w))
        if canvas.small and area.h > area.w:
            preview = body._replace(h=body.h * 0.36)
            rows = Rect(body.x, preview.bottom, body.w, body.h - preview.h)
        else:
            rows = body._replace(w=min(self.widest, body.w * 0.56))
            preview = Rect(rows.right + margin, body.y, body.w - rows.w - margin, body.h)
        if self.rows:
            self.draw_rows(canvas, rows)
            self._draw_preview(canvas, preview)
        else:
            paragraph(
                canvas,
                canvas.wrap(tr(self.when_empty), 20, min(520, body.w)),
                body.cx,
                body.y + body.h * 0.3,
                20,
                palette.quiet,
            )
        hint_bar(canvas, hints, area, palette.quiet)

    def draw_rows(self, canvas: Canvas, area: Rect) -> None:
        palette, count = self.palette, len(self.rows)
        self._shown = count if count * _PITCH <= area.h else max(1, int(area.h // _PITCH) - 1)
        self._first = scrolled(self._first, self.focus, self._shown, count)
        for place, index in enumerate(range(self._first, self._first + self._shown)):
            row, box = self.rows[index], Rect(area.x, area.y + place * _PITCH, area.w, FINGER)
            fill, ink = (palette.accent, palette.on_accent) if index == self.focus else (palette.control, palette.text)
            canvas.hotspot(box, index)
            canvas.rect(box, fill, radius=10)
            if index == self.focus and not canvas.small:
                canvas.icon("play", box.x - 13, box.cy, 14, palette.accent)
            title = shortened(canvas, row.title, 14, box.w - 130, 500)
            canvas.text(title, box.x + 16, box.cy - 7 if row.caption else box.cy, 18, ink, align=0, width=box.w - 130)
            canvas.text(
                shortened(canvas, row.caption, 12, box.w - 130), box.x + 16, box.cy + 12, 12, ink, weight=400, align=0
            )
            if row.icon:
                canvas.icon(row.icon, box.right - 24, box.cy, 20, ink)
            canvas.text(row.note, box.right - (42 if row.icon else 16), box.cy, 14, ink, weight=400, align=1, width=70)
        if self._shown < count:
            earlier, later = Rect(area.x, area.y + self._shown * _PITCH, area.w, FINGER).columns(2, 8)
            button(canvas, palette, earlier, "left", icon="up", enabled=self._first > 0)
            button(canvas, palette, later, "right", icon="down", enabled=self._first + self._shown < count)

    def _draw_head(self, canvas: Canvas, bar: Rect) -> None:
        palette, right = self.palette, bar.right
        button(canvas, palette, bar._replace(w=46), "back", icon="less")
        if self._all_actions():
            right = right - 46
            button(canvas, palette, Rect(right, bar.y, 46, 46), "more", icon="menu")
        for action in reversed([one for one in self.actions() if one.key]):
            width = canvas.measure(action.label, 17) + 36
            if right - width > bar.x + (200 if canvas.small else 280):
                right = right - width - 8
                button(canvas, palette, Rect(right, bar.y, width, 46), action.label, action.label)
        size = 28 if canvas.small else 36
        canvas.text(self.title, bar.x + 64, bar.cy, size, palette.text, weight=800, align=0, width=right - bar.x - 72)

    def _draw_preview(self, canvas: Canvas, area: Rect) -> None:
        palette, row, actions = self.palette, self.rows[self.focus], [one for one in self.entry_actions() if one.key]
        picture = area._replace(h=min(area.w, area.h - (84 if canvas.small else 190)))
        look = self._look()
        if isinstance(look, Look):
            look.draw_board(canvas, picture, Frame())
        else:
            paragraph(canvas, canvas.wrap(look, 15, area.w)[-6:], area.cx, picture.cy - 60, 15, palette.quiet)
        if canvas.small:
            canvas.text(row.title, area.cx, picture.bottom + 20, 18, palette.text, weight=700, width=area.w)
            paragraph(canvas, canvas.wrap(row.about, 14, area.w)[:2], area.cx, picture.bottom + 34, 14, palette.quiet)
            return
        canvas.text(row.title, area.cx, picture.bottom + 34, 24, palette.text, weight=700, width=area.w)
        lines = canvas.wrap(row.about, 16, area.w)[: int((area.bottom - picture.bottom - 130) // 23)]
        y = paragraph(canvas, lines, area.cx, picture.bottom + 56, 16, palette.quiet)
        canvas.text(row.footer, area.cx, y + 14, 16, palette.text, width=area.w)
        bar = Rect.around(area.cx, area.bottom - 24, min(area.w, 150 * len(actions)), FINGER)
        for action, box in zip(actions, bar.columns(len(actions) or 1, 8), strict=False):
            button(canvas, palette, box, action.label, action.label)

    def _look(self) -> Look | str:
        """Or why there is none."""
        if not self._preview or self._preview[0] != self.focus:
            try:
                session = self.session_at(self.focus)
                self._preview = self.focus, look_for(session)
            except InputError as error:
                self._preview = self.focus, self.shell.notices.plain(str(error))
        return self._preview[1]

    def _all_actions(self) -> list[Action]:
        return [*(self.entry_actions() if self.rows else ()), *self.actions()]

    def _open_actions(self) -> None:
        menu = Menu(self.shell, self.palette, self.rows[self.focus].title if self.rows else self.title)
        menu.name = "more"
        menu.items = [
            Button(one.label, menu.closing(partial(self.shell.attempt, one.act))) for one in self._all_actions()
        ]
        menu.items.append(Button(tr("Back"), menu.close))
        self.shell.open(menu)
