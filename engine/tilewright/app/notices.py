"""Short messages over the top of the window, for trouble that does not stop play."""

import sys
from collections import deque
from contextlib import suppress

from tilewright.errors import printable
from tilewright.view.paint.canvas import Canvas
from tilewright.view.paint.colors import Palette
from tilewright.view.paint.geometry import Rect
from tilewright.view.paint.widgets import LEADING, card, paragraph

_SIZE = 15


class Notices:
    def __init__(self) -> None:
        self.waiting: deque[str] = deque()
        self.standing = ""
        """Shown until it is taken down."""
        self._shown_for = 0.0

    def warn(self, text: str) -> None:
        """Show it, and write it to the terminal, where a long path can be read at leisure."""
        if text not in self.waiting:
            self.waiting.append(text)
            with suppress(OSError):  # the terminal may have been closed
                print(f"tilewright: {printable(text)}", file=sys.stderr)

    def mention(self, text: str) -> None:
        if text not in self.waiting:
            self.waiting.append(text)

    def update(self, seconds: float) -> None:
        if self.waiting:
            self._shown_for += min(seconds, 0.1)  # a stall must not use up the time to read it
            if self._shown_for > min(10, 1 + len(self.waiting[0].encode(errors="replace")) / 18):
                self.waiting.popleft()
                self._shown_for = 0

    def draw(self, canvas: Canvas) -> None:
        if text := self.standing or (self.waiting[0] if self.waiting else ""):
            palette = Palette()
            lines = canvas.wrap(text, _SIZE, min(720, canvas.area.w - 80))[:6]
            width = max(canvas.measure(line, _SIZE, 400) for line in lines) + 40
            box = Rect(canvas.area.cx - width / 2, 14, width, len(lines) * _SIZE * LEADING + 22)
            card(canvas, box, palette.surface, 12)
            canvas.rect(box, palette.accent, radius=12, border=1.5)
            paragraph(canvas, lines, box.cx, box.y + 11, _SIZE, palette.text)


def draw_banner(canvas: Canvas, text: str, palette: Palette) -> None:
    """One line on a tab at the window's top edge, for a state that lasts."""
    width = min(canvas.measure(text, 13, 600), canvas.area.w - 48)
    canvas.rect(Rect.around(canvas.area.cx, 0, width + 28, 42), palette.accent, radius=9)
    canvas.text(text, canvas.area.cx, 10, 13, palette.on_accent, weight=600, width=width)
