"""The end of a game: a strip under the board, which stays in view, and confetti for a win."""

import math
from dataclasses import dataclass

from tilewright.app.menus.menu import Menu
from tilewright.app.shell import Shell
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Color, Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.displays import KeyHints, Text
from tilewright.graphics.ui.drawing import Hint, label_in
from tilewright.graphics.ui.layout import Column, Row
from tilewright.graphics.ui.widget import Surface, Widget, WidgetState

_DELAY = 0.7
"""Seconds in which the last move can be seen."""
_MARGIN, _HEADING, _STAR, _TEXT = 14, 27, 34, 16
_NARROWEST_BUTTON, _WIDEST_BUTTON, _LOW_SCREEN, _SIDE = 110, 200, 480, 310
_CONFETTI_SECONDS, _PIECES = 2.6, 90
_COLORS = [Color.of(code) for code in ("#ffd84d", "#ff6f9f", "#5fe0c0", "#58aef5", "#b48cff", "#ff9d5c")]


@dataclass(eq=False)
class _Heading(Widget):
    text: str
    has_star: bool

    def natural_width(self, canvas: Canvas) -> float:
        return canvas.measure(self.text, _HEADING, 700) + 2 + (_STAR if self.has_star else 0)

    def height(self, surface: Surface, width: float, room: float) -> float:
        return 32

    def draw(self, surface: Surface, box: Rect) -> None:
        box = Rect.around(box.cx, box.cy, min(box.w, self.natural_width(surface.canvas)), box.h)
        if self.has_star:
            surface.canvas.icon("star", box.x + 12, box.cy, 26, surface.palette.accent)
            box = Rect(box.x + _STAR, box.y, box.w - _STAR, box.h)
        label_in(surface.canvas, self.text, box, surface.palette.text, _HEADING, weight=700)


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
        if canvas.area.h < _LOW_SCREEN:
            return 0
        strip, width = self._strip(canvas), self._width(canvas)
        return strip.height(Surface(canvas, self.palette, WidgetState(), strip), width, math.inf) + 2 * _MARGIN

    def draw(self, canvas: Canvas) -> None:
        palette, area, height, width = self.palette, canvas.area, self.docked_height(canvas), self._width(canvas)
        top = area.bottom - height
        if self._won and not self.shell.options.reduced_motion:
            _draw_confetti(canvas, area._replace(h=top), self.shell.now - self.opened - self.delay)
        if not height:
            self._draw_beside(canvas)
            return
        canvas.rect(Rect(0, top, area.w, height + 20), palette.surface.mixed(palette.text, 0.04))
        canvas.rect(Rect(0, top, area.w, 3), palette.accent if self._won else palette.control)
        room = Rect(area.cx - width / 2, top + _MARGIN, width, height - 2 * _MARGIN)
        self.interface.draw(canvas, palette, room, self._strip(canvas))

    def _draw_beside(self, canvas: Canvas) -> None:
        """A low screen has no room under the board, so the game stays as it was and this covers its side."""
        palette, area = self.palette, canvas.area
        side = Rect(area.right - _SIDE, area.y, _SIDE, area.h)
        canvas.rect(side, palette.surface.mixed(palette.text, 0.04))
        canvas.rect(side._replace(w=3), palette.accent if self._won else palette.control)
        buttons = [Row(*self.items[first : first + 2]) for first in range(0, len(self.items), 2)]
        page = Column(_Heading(self.heading, self._won), Text(self.text[0][:200], size=_TEXT, align=0.5), *buttons)
        room = side.inset(_MARGIN)
        height = page.height(Surface(canvas, palette, WidgetState(), page), room.w, room.h)
        self.interface.draw(canvas, palette, Rect.around(room.cx, room.cy, room.w, min(room.h, height)), page)

    def _width(self, canvas: Canvas) -> float:
        return min(canvas.area.w - 2 * _MARGIN, max(3, len(self.items)) * _WIDEST_BUTTON)

    def _strip(self, canvas: Canvas) -> Widget:
        """The text stands beside the heading if both fit on one line."""
        width, count, heading = self._width(canvas), len(self.items), _Heading(self.heading, self._won)
        text, head = self.text[0][:300], heading.natural_width(canvas)
        spare = width - head - canvas.measure(text, _TEXT, 400) - 20
        above: Widget = Column(heading, Text(text, size=_TEXT, align=0.5), gap=2)
        if text and spare >= 0:
            heading.width = head
            above = Row(
                Column(width=max(0, spare / 2 - 16)), heading, Text(text, size=_TEXT), gap=16 if spare > 32 else 8
            )
        rows = math.ceil(count / max(1, width // _NARROWEST_BUTTON))
        across = math.ceil(count / rows)
        buttons = [Row(*self.items[first : first + across]) for first in range(0, count, across)]
        return Column(above, *buttons, None if canvas.is_touched else KeyHints(self.hints()))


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
