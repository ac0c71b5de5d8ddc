"""Widgets that only show something: text, a bar, a picture, and the keys that work."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from tilewright.graphics.paint.colors import Color
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.drawing import LEADING, Hint, hint_bar, hints_height, label_in
from tilewright.graphics.ui.widget import Painter, Surface, Widget

_SMALLEST_TEXT = 12


def as_color(color: str | Color | None, otherwise: Color) -> Color:
    return Color.of(color) if isinstance(color, str) else color or otherwise


@dataclass(eq=False)
class Text(Widget):
    """A paragraph. It wraps, and is set smaller where there is no room for it."""

    text: str
    """What it says."""
    _: KW_ONLY
    size: float = 15
    """The size of its letters."""
    color: str | Color | None = None
    """By default, the palette's colour for text."""
    align: float = 0
    """From 0 for left to 1 for right."""
    bold: bool = False
    """Whether its letters are heavy."""

    def height(self, surface: Surface, width: float, room: float) -> float:
        size, lines = self._set(surface, width, room)
        return len(lines) * size * LEADING

    def draw(self, surface: Surface, box: Rect) -> None:
        size, lines = self._set(surface, box.w, box.h + 1e-6)
        x, ink = box.x + box.w * self.align, as_color(self.color, surface.palette.text)
        for index, line in enumerate(lines):
            y = box.y + (index + 0.5) * size * LEADING
            surface.canvas.text(line, x, y, size, ink, weight=self._weight, align=self.align)

    @property
    def _weight(self) -> int:
        return 700 if self.bold else 400

    def _set(self, surface: Surface, width: float, room: float) -> tuple[float, list[str]]:
        size = self.size
        while True:
            lines = surface.canvas.wrap(str(self.text), size, width, self._weight)
            if len(lines) * size * LEADING <= room or size <= _SMALLEST_TEXT:
                return size, lines
            size -= 1


@dataclass(eq=False)
class Bar(Widget):
    """How much there is of something, such as lives. With a label, it also gives the numbers."""

    value: float
    """How much there is."""
    most: float = 1
    """The value at which the bar is full."""
    label: str = ""
    """What is counted."""
    color: str | Color | None = None
    """By default, the palette's accent."""

    def height(self, surface: Surface, width: float, room: float) -> float:
        return 30 if self.label else 10

    def draw(self, surface: Surface, box: Rect) -> None:
        canvas, palette, track = surface.canvas, surface.palette, Rect(box.x, box.bottom - 10, box.w, 10)
        share = min(1, self.value / self.most) if self.most > 0 else 0
        canvas.rect(track, palette.control, radius=5)
        if share > 0:
            canvas.rect(track._replace(w=max(10, track.w * share)), as_color(self.color, palette.accent), radius=5)
        if self.label:
            numbers = f"{self.value:,g} / {self.most:,g}"
            canvas.text(numbers, box.right, box.y + 8, 13, palette.text, weight=700, align=1)
            room = Rect(box.x, box.y, box.w - canvas.measure(numbers, 13, 700) - 8, 16)
            label_in(canvas, self.label, room, palette.quiet, 13, align=0)


@dataclass(eq=False)
class Art(Widget):
    """A square picture, drawn by `paint(canvas, box)`. `Look.painter_of` gives such a function for a thing."""

    paint: Painter
    """Draws the picture in the box that it is given."""
    size: float = 40
    """The side of the square."""

    def __post_init__(self) -> None:
        self.width = self.width or self.size

    def height(self, surface: Surface, width: float, room: float) -> float:
        return self.size

    def draw(self, surface: Surface, box: Rect) -> None:
        self.paint(surface.canvas, Rect.around(box.cx, box.cy, self.size, self.size))


@dataclass(eq=False)
class KeyHints(Widget):
    hints: Sequence[Hint]

    def height(self, surface: Surface, width: float, room: float) -> float:
        return max(0, hints_height(surface.canvas, self.hints, width) - 20)

    def draw(self, surface: Surface, box: Rect) -> None:
        hint_bar(surface.canvas, self.hints, box._replace(h=box.h + 19), surface.palette.quiet)
