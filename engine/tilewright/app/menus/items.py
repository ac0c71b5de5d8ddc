"""The rows of a menu."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tilewright.graphics.languages.translation import tr
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Color
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.widgets import caps_width, key_caps, shortened

_PAD = 18


@dataclass
class Item:
    label: str

    def activate(self) -> None:
        """Enter."""

    def click(self, across: float) -> None:
        self.activate()

    def slide(self, across: float) -> None:
        """The pointer is down on the row, this far across it."""

    def adjust(self, step: int) -> None:
        """Left (-1) or right (1)."""

    def draw(self, canvas: Canvas, row: Rect, ink: Color) -> None:
        canvas.text(self.label, row.x + _PAD, row.cy, 18, ink, align=0, width=row.w * 0.46)


@dataclass
class Button(Item):
    act: Callable[[], object]

    def activate(self) -> None:
        self.act()

    def draw(self, canvas: Canvas, row: Rect, ink: Color) -> None:
        canvas.text(self.label, row.cx, row.cy, 18, ink, width=row.w - 2 * _PAD)


@dataclass
class Entry(Button):
    """A row that shows a value, and opens a card that changes the value."""

    value: str

    def draw(self, canvas: Canvas, row: Rect, ink: Color) -> None:
        room = row.w - 2 * _PAD - 18
        label = shortened(canvas, self.label, 18, room * (0.6 if self.value else 1), 500)
        value = shortened(canvas, self.value, 15, room - canvas.measure(label, 18) - 16)
        canvas.text(label, row.x + _PAD, row.cy, 18, ink, align=0)
        canvas.text(value, row.right - _PAD - 18, row.cy, 15, ink, weight=400, align=1)
        canvas.icon("more", row.right - _PAD, row.cy, 14, ink)


@dataclass
class KeyRow(Button):
    caps: Callable[[], Sequence[str]]

    def draw(self, canvas: Canvas, row: Rect, ink: Color) -> None:
        Item.draw(self, canvas, row, ink)
        caps = self.caps()
        key_caps(canvas, caps, row.right - 10 - caps_width(canvas, caps), row.cy, ink)


@dataclass
class Toggle(Item):
    read: Callable[[], bool]
    write: Callable[[bool], None]

    def activate(self) -> None:
        self.write(not self.read())

    def adjust(self, step: int) -> None:
        self.write(step > 0)

    def draw(self, canvas: Canvas, row: Rect, ink: Color) -> None:
        super().draw(canvas, row, ink)
        on, track = self.read(), Rect(row.right - _PAD - 46, row.cy - 12, 46, 24)
        canvas.text(tr("On") if on else tr("Off"), track.x - 10, row.cy, 15, ink, weight=400, align=1)
        canvas.rect(track, ink.faded(0.42 if on else 0.16), radius=12)
        knob = Rect.around(track.right - 12 if on else track.x + 12, row.cy, 18, 18)
        canvas.rect(knob, ink.faded(1 if on else 0.55), radius=9)


@dataclass
class Slider(Item):
    """A value from 0 to 1, in twentieths."""

    read: Callable[[], float]
    write: Callable[[float], None]

    START, END = 0.42, 0.8

    def adjust(self, step: int) -> None:
        self._set(self.read() + step / 10)

    def slide(self, across: float) -> None:
        if across > self.START - 0.1:
            self._set((across - self.START) / (self.END - self.START))

    def draw(self, canvas: Canvas, row: Rect, ink: Color) -> None:
        super().draw(canvas, row, ink)
        track = Rect(row.x + row.w * self.START, row.cy - 3, row.w * (self.END - self.START), 6)
        filled = track._replace(w=track.w * self.read())
        canvas.rect(track, ink.faded(0.2), radius=3)
        canvas.rect(filled, ink, radius=3)
        canvas.rect(Rect.around(filled.right, row.cy, 18, 18), ink, radius=9)
        canvas.text(f"{self.read():.0%}", row.right - _PAD, row.cy, 15, ink, weight=400, align=1)

    def _set(self, value: float) -> None:
        value = min(1, max(0, round(value * 20) / 20))
        if value != self.read():
            self.write(value)


@dataclass
class Stepper(Item):
    """A value between two arrows."""

    read: Callable[[], str]
    step: Callable[[int], None]

    LESS, MORE = 0.58, 0.94

    def activate(self) -> None:
        self.step(1)

    def click(self, across: float) -> None:
        if across > self.LESS - 0.1:
            self.step(1 if across > (self.LESS + self.MORE) / 2 else -1)

    def adjust(self, step: int) -> None:
        self.step(step)

    def draw(self, canvas: Canvas, row: Rect, ink: Color) -> None:
        super().draw(canvas, row, ink)
        less, more = row.x + row.w * self.LESS, row.x + row.w * self.MORE
        canvas.icon("less", less, row.cy, 16, ink)
        canvas.icon("more", more, row.cy, 16, ink)
        canvas.text(self.read(), (less + more) / 2, row.cy, 17, ink, width=more - less - 28)


@dataclass
class Fact(Item):
    """A row that is only read."""

    value: str

    def draw(self, canvas: Canvas, row: Rect, ink: Color) -> None:
        canvas.text(self.value, row.right - _PAD, row.cy, 16, ink, weight=700, align=1)
        room = row.w - 3 * _PAD - canvas.measure(self.value, 16, 700)
        canvas.text(self.label, row.x + _PAD, row.cy, 16, ink, weight=400, align=0, width=room)
