"""A screen with a list on one side, and on the other a preview of the chosen entry and what can be done with it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from tilewright.app.app_screen import WidgetScreen
from tilewright.app.menus.menu import Menu
from tilewright.app.shell import Shell
from tilewright.core.errors import InputError
from tilewright.graphics.frame import Frame
from tilewright.graphics.languages.translation import tr, tr_later
from tilewright.graphics.look import Look
from tilewright.graphics.look_loading import look_for
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Color, Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.controls import Button
from tilewright.graphics.ui.drawing import FINGER, Hint, button, hint_bar, hints_height, paragraph, shortened
from tilewright.graphics.ui.scrolling import ScrollList
from tilewright.graphics.ui.widget import Control, Send, Surface, Widget
from tilewright.session.session import Session

_PAGE = 8
"""How many entries left and right leap over."""
_MORE_KEYS = ("tab", "pad:y")
_DWELL = 0.15
"""Seconds for which the pointer rests on an entry to choose it, so that it can cross others on its way to a button."""


@dataclass(eq=False)
class Listing(Control):
    """One entry of the list. `about` and `footer` are shown under its preview."""

    caption: str = ""
    note: str = ""
    icon: str = ""
    about: str = ""
    footer: str = ""

    def activate(self, send: Send) -> None:
        send("accept")

    def height(self, surface: Surface, width: float, room: float) -> float:
        return FINGER

    def draw_face(self, canvas: Canvas, box: Rect, ink: Color) -> None:
        right = box.right - (42 if self.icon else 16)
        room = right - box.x - 16 - (canvas.measure(self.note, 14, 400) + 10 if self.note else 0)
        title, caption = shortened(canvas, self.label, 14, room, 500), shortened(canvas, self.caption, 12, room)
        canvas.text(title, box.x + 16, box.cy - 7 if caption else box.cy, 18, ink, align=0, width=room)
        canvas.text(caption, box.x + 16, box.cy + 12, 12, ink, weight=400, align=0)
        canvas.text(self.note, right, box.cy, 14, ink, weight=400, align=1)
        if self.icon:
            canvas.icon(self.icon, box.right - 24, box.cy, 20, ink)


class Action(NamedTuple):
    """An action with no key is only in the menu."""

    label: str
    key: str
    act: Callable[[], object]


class ListScreen(WidgetScreen):
    fills_window = True
    widest = 400
    steering: tuple[str, ...] = ("up", "down")
    accept_label, when_empty = tr_later("Play"), ""

    def __init__(self, shell: Shell, palette: Palette, title: str) -> None:
        super().__init__(shell, palette)
        self.title = title
        self.rows: Sequence[Listing] = ()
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

    def show(self, rows: Sequence[Listing]) -> None:
        self.rows, self.focus, self._preview = rows, max(0, min(self.focus, len(rows) - 1)), None

    def build(self) -> Widget:
        return ScrollList(self.rows, gap=6)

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
        elif command in self.steering:
            super().command(command)
        elif self.rows:
            step = _PAGE if command == "right" else -_PAGE
            self.focus = min(max(self.focus + step, 0), len(self.rows) - 1)

    def hover(self, meaning: Hashable) -> None:
        index = self.interface.index_at(meaning)
        if index is None:
            self._hovered = None
        elif not self._hovered or self._hovered[0] != index:
            self._hovered = index, self.shell.now + _DWELL

    def lift(self, meaning: Hashable) -> None:
        if self.interface.owns(meaning):
            super().lift(meaning)
        elif action := next((one for one in self._all_actions() if one.label == meaning), None):
            self.shell.attempt(action.act)
        elif meaning == "more":
            self._open_actions()
        elif isinstance(meaning, str):
            self.command(meaning)

    def right_click(self) -> bool:
        index = self.interface.index_at(self.shell.pointed_at())
        if index is not None:
            self.focus = index
            self._open_actions()
        return index is not None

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
            self.interface.draw(canvas, palette, rows)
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
        canvas.text(
            tr(self.title), bar.x + 64, bar.cy, size, palette.text, weight=800, align=0, width=right - bar.x - 72
        )

    def _draw_preview(self, canvas: Canvas, area: Rect) -> None:
        palette, row, actions = self.palette, self.rows[self.focus], [one for one in self.entry_actions() if one.key]
        picture = area._replace(h=min(area.w, area.h - (84 if canvas.small else 190)))
        look = self._look()
        if isinstance(look, Look):
            look.draw_board(canvas, picture, Frame())
        else:
            paragraph(canvas, canvas.wrap(look, 15, area.w)[-6:], area.cx, picture.cy - 60, 15, palette.quiet)
        if canvas.small:
            canvas.text(row.label, area.cx, picture.bottom + 20, 18, palette.text, weight=700, width=area.w)
            paragraph(canvas, canvas.wrap(row.about, 14, area.w)[:2], area.cx, picture.bottom + 34, 14, palette.quiet)
            return
        canvas.text(row.label, area.cx, picture.bottom + 34, 24, palette.text, weight=700, width=area.w)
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
        menu = Menu(self.shell, self.palette, self.rows[self.focus].label if self.rows else tr(self.title))
        menu.name = "more"
        menu.items = [
            Button(one.label, menu.closing(partial(self.shell.attempt, one.act))) for one in self._all_actions()
        ]
        menu.items.append(Button(tr("Back"), menu.close))
        self.shell.open(menu)
