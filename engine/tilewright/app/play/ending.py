"""The end of a game: a strip under the board, which stays in view, and confetti for a win."""

import math
from collections.abc import Sequence

from tilewright.app.menus.menu import Menu
from tilewright.app.shell import Shell
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Color, Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.widgets import LEADING, Hint, button, hint_bar, hints_height, paragraph

_DELAY = 0.7
"""Seconds in which the last move can be seen."""
_MARGIN, _BUTTON, _GAP, _TEXT = 14, 46, 8, 16
_NARROWEST_BUTTON, _WIDEST_BUTTON = 110, 200
_CONFETTI_SECONDS, _PIECES = 2.6, 90
_COLORS = [Color.of(code) for code in ("#ffd84d", "#ff6f9f", "#5fe0c0", "#58aef5", "#b48cff", "#ff9d5c")]


class Ending(Menu):
    def __init__(self, shell: Shell, palette: Palette, heading: str, text: str, *, won: bool) -> None:
        super().__init__(shell, palette, heading, [text])
        self.delay, self._won = _DELAY, won

    def command(self, command: str) -> None:
        super().command({"left": "up", "right": "down"}.get(command, command))

    def hints(self) -> list[Hint]:
        (caps, label), *others = super().hints()
        return [(caps and self.shell.menu_caps("left", "right"), label), *others]

    def docked_height(self, canvas: Canvas) -> float:
        _, beside, lines, rows = self._layout(canvas)
        above = (0 if beside else 36) + max(len(lines) * _TEXT * LEADING, 34 * beside)
        keys = hints_height(canvas, self.hints(), canvas.area.w - 24)
        return _MARGIN + above + len(rows) * (_BUTTON + _GAP) + (keys or _MARGIN)

    def draw(self, canvas: Canvas) -> None:
        palette, area, height = self.palette, canvas.area, self.docked_height(canvas)
        (title, beside, lines, rows), top = self._layout(canvas), area.bottom - height
        if self._won and not self.shell.options.reduced_motion:
            _draw_confetti(canvas, area._replace(h=top), self.shell.now - self.opened - self.delay)
        canvas.rect(Rect(0, top, area.w, height + 20), palette.surface.mixed(palette.text, 0.04))
        canvas.rect(Rect(0, top, area.w, 3), palette.accent if self._won else palette.control)
        text_width = max((canvas.measure(line, _TEXT, 400) + 18 for line in lines), default=0)
        left, y = area.cx - (title + text_width * beside) / 2, top + _MARGIN
        if self._won:
            canvas.icon("star", left + 12, y + 17, 26, palette.accent)
        indent = 34 * self._won
        canvas.text(
            self.heading, left + indent, y + 17, 27, palette.text, weight=700, align=0, width=title - indent + 4
        )
        if beside:
            paragraph(canvas, lines, left + title + 18, y + 7, _TEXT, palette.text, 0)
        y = y + 34 if beside else paragraph(canvas, lines, area.cx, y + 36, _TEXT, palette.text)
        for row in rows:
            width = min(area.w - 2 * _MARGIN, len(row) * _WIDEST_BUTTON)
            boxes = Rect(area.cx - width / 2, y + _GAP, width, _BUTTON).columns(len(row), _GAP)
            for index, box in zip(row, boxes, strict=True):
                button(canvas, palette, box, index, self.items[index].label, lit=index == self.focus)
                if index == self.focus:
                    canvas.rect(box.inset(-3), palette.text, radius=13, border=2)
            y += _BUTTON + _GAP
        hint_bar(canvas, self.hints(), Rect(12, 4, area.w - 24, area.h), palette.quiet)

    def _layout(self, canvas: Canvas) -> tuple[float, bool, Sequence[str], list[range]]:
        """The heading's width, whether the text fits beside it, the text's lines, and the rows of buttons."""
        room, count = canvas.area.w - 2 * _MARGIN, len(self.items)
        title = min(room, canvas.measure(self.heading, 27, 700) + 34 * self._won)
        lines = canvas.wrap(self.text[0], _TEXT, room)[:4]
        across = math.ceil(count / math.ceil(count / max(1, room // _NARROWEST_BUTTON)))
        rows = [range(first, min(first + across, count)) for first in range(0, count, across)]
        return title, title + 18 + canvas.measure(self.text[0], _TEXT, 400) <= room, lines, rows


def _draw_confetti(canvas: Canvas, area: Rect, age: float) -> None:
    """From both lower corners, up the sides of the board."""
    for piece in range(_PIECES if age < _CONFETTI_SECONDS else 0):
        flown = age - piece * 0.618 % 1 * 0.5
        if flown > 0:
            slowed = 1 - math.exp(-3 * flown)
            across = area.w * (0.02 + piece * 0.377 % 1 * 0.26) * slowed + 9 * math.sin(5 * flown + piece)
            y = area.bottom - area.h * ((0.5 + piece * 0.271 % 1 * 0.7) * slowed - 0.24 * flown)
            box = Rect.around(
                area.right - across if piece % 2 else across, y, 11, 2 + 6 * abs(math.sin(7 * flown + piece))
            )
            color = _COLORS[piece // 2 % len(_COLORS)].faded(min(1, 2 * (_CONFETTI_SECONDS - age)))
            canvas.rect(box, color, radius=1.5, angle=piece * 47 + 160 * flown)
