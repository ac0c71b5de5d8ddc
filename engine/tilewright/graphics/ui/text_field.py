"""Text that is being typed: its caret, its selection, and how it is drawn."""

import unicodedata
from itertools import accumulate

from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.drawing import LEADING

SIZE, PAD = 17, 10
FIELD = "text field"
"""The meaning of its hotspot."""

_LAID_OUT = 400
"""Characters on each side of the caret; a level code may have a million."""


class TextField:
    """A text that is being typed, at first all selected. A host with its own text box lays that over `box`."""

    def __init__(self, text: str = "", limit: int = 2000) -> None:
        self.text, self.limit, self.anchor, self.caret = text, limit, 0, len(text)
        self.box = Rect(0, 0, 0, 0)
        """In device pixels."""
        self.scale = 1.0
        self._places: dict[int, tuple[float, int]] = {}
        """Where the caret would stand before each character on show: across the box, and the line."""
        self._lines = 1

    @property
    def selected(self) -> str:
        return self.text[min(self.anchor, self.caret) : max(self.anchor, self.caret)]

    def become(self, text: str) -> None:
        self.anchor, self.caret = 0, len(self.text)
        self.insert(text)

    def insert(self, text: str) -> None:
        """In place of what is selected. A line break becomes a space."""
        start, end = sorted((self.anchor, self.caret))
        text = text[: max(0, self.limit - len(self.text) + end - start)]
        if not text.isprintable():
            on_one_line = text.replace("\n", " ").replace("\t", " ")
            text = "".join(char for char in on_one_line if unicodedata.category(char) not in ("Cc", "Cs"))
        self.text = self.text[:start] + text + self.text[end:]
        self.anchor = self.caret = start + len(text)

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def key(self, key: str, selecting: bool = False) -> bool:
        """True for a key that edits or moves."""
        if key in ("backspace", "delete"):
            if not self.selected:
                self.caret = self._within(self.caret + (1 if key == "delete" else -1))
            self.insert("")
            return True
        across, line = self._places.get(self.caret, (0, 0))
        ends = (
            sorted((self.anchor, self.caret)) if self.selected and not selecting else (self.caret - 1, self.caret + 1)
        )
        to = {"left": ends[0], "right": ends[1], "home": 0, "end": len(self.text)}
        to |= {"up": self._nearest(across, line - 1), "down": self._nearest(across, line + 1)}
        if key in to:
            self._go(to[key], selecting)
        return key in to

    def point(self, across: float, down: float, selecting: bool) -> None:
        """In shares of its box."""
        self._go(self._nearest(across, int(down * self._lines)), selecting)

    def draw(self, canvas: Canvas, box: Rect, palette: Palette, now: float, own_text: bool = True) -> None:
        canvas.rect(box, palette.background, radius=8)
        canvas.rect(box, palette.accent, radius=8, border=2)
        canvas.hotspot(box, FIELD)
        self.box, self.scale, pitch = canvas.hotspots[-1][0], canvas.scale, SIZE * LEADING
        self._lines, self._places = max(1, int((box.h - PAD) // pitch)), {}
        lines = self._broken(canvas, box.w - 2 * PAD) if own_text else []
        on = max((index for index, (start, _) in enumerate(lines) if start <= self.caret), default=0)
        top, (low, high) = box.cy - self._lines * pitch / 2, sorted((self.anchor, self.caret))
        for row, (start, text) in enumerate(lines[max(0, on - self._lines + 1) :][: self._lines]):
            widths = [0, *accumulate(canvas.measure(char, SIZE, 400) for char in text)]
            kerned = canvas.measure(text, SIZE, 400) / (widths[-1] or 1)
            xs, y = [box.x + PAD + width * kerned for width in widths], top + row * pitch
            self._places |= {start + at: ((x - box.x) / box.w, row) for at, x in enumerate(xs)}
            left, right = (xs[min(max(0, end - start), len(text))] for end in (low, high))
            canvas.rect(Rect(left, y, right - left, pitch), palette.accent.faded(0.35))
            canvas.text(text, xs[0], y + pitch / 2, SIZE, palette.text, weight=400, align=0)
        if self.caret in self._places and now % 1 < 0.7:
            across, row = self._places[self.caret]
            canvas.rect(Rect(box.x + across * box.w - 1, top + row * pitch + 2, 2, pitch - 4), palette.text)

    def _broken(self, canvas: Canvas, width: float) -> list[tuple[int, str]]:
        """Each line, and where in the text it starts."""
        start = max(0, (self.caret // _LAID_OUT - 1) * _LAID_OUT)
        lines, end = list[tuple[int, str]](), min(len(self.text), self.caret + _LAID_OUT)
        while True:
            lengths = accumulate(canvas.measure(char, SIZE, 400) for char in self.text[start : min(end, start + 200)])
            fits = max(1, sum(length <= width for length in lengths))
            if start + fits >= end:
                return [*lines, (start, self.text[start:end])]
            fits = (
                self.text.rfind(" ", start, start + fits) + 1 - start
                if " " in self.text[start : start + fits]
                else fits
            )
            lines.append((start, self.text[start : start + fits]))
            start += fits

    def _nearest(self, across: float, line: int) -> int:
        places = self._places
        return min(places, key=lambda at: (abs(places[at][1] - line), abs(places[at][0] - across)), default=self.caret)

    def _go(self, to: int, selecting: bool) -> None:
        self.caret = self._within(to)
        self.anchor = self.anchor if selecting else self.caret

    def _within(self, place: int) -> int:
        return min(max(0, place), len(self.text))
