"""Short messages over the top of the window, for trouble that does not stop play."""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from tilewright.app.troubles import in_own_language
from tilewright.core.errors import printable
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.drawing import LEADING, card, paragraph

_SIZE = 15
_MOST_SHOWN = 2


@dataclass
class _Notice:
    text: str
    is_warning: bool
    shown_for: float = 0

    @property
    def is_read(self) -> bool:
        return self.shown_for > min(10, 1 + len(self.text.encode(errors="replace")) / 18)


class Notices:
    """The latest is shown at once, on top. A warning that it pushes out of sight comes back afterwards."""

    def __init__(self) -> None:
        self.standing = ""
        """Shown until it is taken down."""
        self.hidden_folders: Sequence[str] = ()
        """Folders that the player cannot see. A message names a file in one by its name alone."""
        self._notices: list[_Notice] = []

    @property
    def waiting(self) -> list[str]:
        """The oldest first."""
        return [notice.text for notice in self._notices]

    def warn(self, text: str) -> None:
        self._print(text)
        self._add(text, is_warning=True)

    def report(self, text: str) -> None:
        """Like `mention`, for news that may have a long path in it."""
        self._print(text)
        self.mention(text)

    def mention(self, text: str) -> None:
        """News of the moment, which the next notice replaces."""
        self._add(text, is_warning=False)

    def plain(self, text: str) -> str:
        for folder in self.hidden_folders:
            text = re.sub(rf"""(?<![\w/]){re.escape(folder)}/([^/\s:"]+/)*""", "", text)
        return text

    def update(self, seconds: float) -> None:
        for notice in self._notices[-_MOST_SHOWN:]:
            notice.shown_for += min(seconds, 0.1)  # a stall must not use up the time to read it
        self._notices = [notice for notice in self._notices if not notice.is_read]

    def draw(self, canvas: Canvas) -> None:
        palette, top = Palette(), 14.0
        for text in [self.standing] if self.standing else reversed(self.waiting[-_MOST_SHOWN:]):
            lines = canvas.wrap(in_own_language(text), _SIZE, min(720, canvas.area.w - 80))[:6]
            width = max((canvas.measure(line, _SIZE, 400) for line in lines), default=0) + 40
            box = Rect(canvas.area.cx - width / 2, top, width, len(lines) * _SIZE * LEADING + 22)
            card(canvas, box, palette.surface, 12)
            canvas.rect(box, palette.accent, radius=12, border=1.5)
            paragraph(canvas, lines, box.cx, box.y + 11, _SIZE, palette.text)
            top = box.bottom + 8

    def _add(self, text: str, is_warning: bool) -> None:
        text = self.plain(text)
        current = (one for one in self._notices if one.is_warning or not one.shown_for)
        self._notices = [*(one for one in current if one.text != text), _Notice(text, is_warning)]

    def _print(self, text: str) -> None:
        """In the terminal, a long path can be read at leisure."""
        text = self.plain(text)
        if text not in self.waiting:
            with suppress(OSError):  # the terminal may have been closed
                print(f"tilewright: {printable(text)}", file=sys.stderr)


def draw_banner(canvas: Canvas, text: str, palette: Palette) -> None:
    """Draw one line on a tab at the window's top edge, for a state that lasts."""
    width = min(canvas.measure(text, 13, 600), canvas.area.w - 48)
    canvas.rect(Rect.around(canvas.area.cx, 0, width + 28, 42), palette.accent, radius=9)
    canvas.text(text, canvas.area.cx, 10, 13, palette.on_accent, weight=600, width=width)
