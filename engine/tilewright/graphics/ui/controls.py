"""Widgets that the player works: buttons, switches, sliders and steppers."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

from tilewright.graphics.languages.translation import tr
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Color
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.drawing import caps_width, key_caps, label_in, shortened
from tilewright.graphics.ui.widget import Control, Painter, Send

_PAD = 16


@dataclass(eq=False)
class Button(Control):
    """A button that sends an action, or calls a function."""

    act: str | Callable[[], object]
    """An action or a step of a script, such as `buy=sword`; or a function, for what is no move, such as a selection."""
    _: KW_ONLY
    icon: str | Painter = ""
    """The name of one of the engine's icons, or a function that draws a picture in a box."""
    note: str = ""
    """A small text at the right, such as a price or a count."""

    def activate(self, send: Send) -> None:
        if isinstance(self.act, str):
            send(self.act)
        else:
            self.act()

    def draw_face(self, canvas: Canvas, box: Rect, ink: Color) -> None:
        if not self.label:
            self._draw_icon(canvas, box.cx, box, ink)
            canvas.text(self.note, box.right - 5, box.bottom - 10, 12, ink, weight=700, align=1)
            return
        pad = min(_PAD, box.w / 14)
        icon_width = self._icon_side(box) + 7 if self.icon else 0
        note_width = canvas.measure(self.note, 15, 700) + 10 if self.note else 0
        room = box.w - 2 * pad - icon_width - note_width
        label_width = room if self.note else min(room, canvas.measure(self.label, 18) + 2)
        left = box.x + pad + (room - label_width) / 2
        self._draw_icon(canvas, left + self._icon_side(box) / 2, box, ink)
        place = Rect(left + icon_width, box.y, label_width, box.h)
        label_in(canvas, self.label, place, ink, align=0 if self.note else 0.5)
        canvas.text(self.note, box.right - pad, box.cy, 15, ink, weight=700, align=1)

    def _icon_side(self, box: Rect) -> float:
        return 20 if isinstance(self.icon, str) else min(box.w, box.h) - 12

    def _draw_icon(self, canvas: Canvas, x: float, box: Rect, ink: Color) -> None:
        side = self._icon_side(box)
        if not isinstance(self.icon, str):
            self.icon(canvas, Rect.around(x, box.cy, side, side))
        elif self.icon:
            canvas.icon(self.icon, x, box.cy, side, ink)


@dataclass(eq=False)
class Entry(Button):
    """A row that shows a value, and opens a card that changes the value."""

    value: str

    def draw_face(self, canvas: Canvas, box: Rect, ink: Color) -> None:
        room = box.w - 2 * _PAD - 18
        label = shortened(canvas, self.label, 18, room * (0.6 if self.value else 1), 500)
        value = shortened(canvas, self.value, 15, room - canvas.measure(label, 18) - 16)
        canvas.text(label, box.x + _PAD, box.cy, 18, ink, align=0)
        canvas.text(value, box.right - _PAD - 18, box.cy, 15, ink, weight=400, align=1)
        canvas.icon("more", box.right - _PAD, box.cy, 14, ink)


@dataclass(eq=False)
class KeyRow(Button):
    caps: Callable[[], Sequence[str]]

    def draw_face(self, canvas: Canvas, box: Rect, ink: Color) -> None:
        caps = self.caps()
        left = box.right - 10 - caps_width(canvas, caps)
        _draw_label(canvas, self.label, box, left, ink)
        key_caps(canvas, caps, left, box.cy, ink)


@dataclass(eq=False)
class Toggle(Control):
    """A switch."""

    read: Callable[[], bool]
    """Says whether it is on."""
    write: Callable[[bool], None]
    """Is told when the player turns it on or off."""

    def activate(self, send: Send) -> None:
        self.write(not self.read())

    def adjust(self, step: int) -> bool:
        self.write(step > 0)
        return True

    def draw_face(self, canvas: Canvas, box: Rect, ink: Color) -> None:
        on, track = self.read(), Rect(box.right - _PAD - 46, box.cy - 12, 46, 24)
        state = tr("On") if on else tr("Off")
        _draw_label(canvas, self.label, box, track.x - 10 - canvas.measure(state, 15, 400), ink)
        canvas.text(state, track.x - 10, box.cy, 15, ink, weight=400, align=1)
        canvas.rect(track, ink.faded(0.42 if on else 0.16), radius=12)
        knob = Rect.around(track.right - 12 if on else track.x + 12, box.cy, 18, 18)
        canvas.rect(knob, ink.faded(1 if on else 0.55), radius=9)


@dataclass(eq=False)
class Slider(Control):
    """A value from 0 to 1, in twentieths."""

    read: Callable[[], float]
    """Gives the value."""
    write: Callable[[float], None]
    """Is told each new value."""

    START, END = 0.42, 0.76

    def adjust(self, step: int) -> bool:
        self._set(self.read() + step / 10)
        return True

    def slide(self, across: float) -> None:
        if across > self.START - 0.1:
            self._set((across - self.START) / (self.END - self.START))

    def draw_face(self, canvas: Canvas, box: Rect, ink: Color) -> None:
        track = Rect(box.x + box.w * self.START, box.cy - 3, box.w * (self.END - self.START), 6)
        filled = track._replace(w=track.w * self.read())
        _draw_label(canvas, self.label, box, track.x - 4, ink)
        canvas.rect(track, ink.faded(0.2), radius=3)
        canvas.rect(filled, ink, radius=3)
        canvas.rect(Rect.around(filled.right, box.cy, 18, 18), ink, radius=9)
        canvas.text(f"{self.read():.0%}", box.right - _PAD, box.cy, 15, ink, weight=400, align=1)

    def _set(self, value: float) -> None:
        value = min(1, max(0, round(value * 20) / 20))
        if value != self.read():
            self.write(value)


@dataclass(eq=False)
class Stepper(Control):
    """A value between two arrows."""

    read: Callable[[], str]
    """Gives the value as it is shown."""
    step: Callable[[int], None]
    """Is given -1 for the left arrow, and 1 for the right."""

    LESS, MORE = 0.52, 0.94

    def activate(self, send: Send) -> None:
        self.step(1)

    def click(self, across: float, send: Send) -> None:
        if across > self.LESS - 0.1:
            self.step(1 if across > (self.LESS + self.MORE) / 2 else -1)

    def adjust(self, step: int) -> bool:
        self.step(step)
        return True

    def draw_face(self, canvas: Canvas, box: Rect, ink: Color) -> None:
        less, more = box.x + box.w * self.LESS, box.x + box.w * self.MORE
        _draw_label(canvas, self.label, box, less - 4, ink)
        canvas.icon("less", less, box.cy, 16, ink)
        canvas.icon("more", more, box.cy, 16, ink)
        label_in(canvas, self.read(), Rect(less + 12, box.y, more - less - 24, box.h), ink, 17)


@dataclass(eq=False)
class Fact(Control):
    """A row that is only read."""

    value: str

    def draw_face(self, canvas: Canvas, box: Rect, ink: Color) -> None:
        canvas.text(self.value, box.right - _PAD, box.cy, 16, ink, weight=700, align=1)
        right = box.right - _PAD - canvas.measure(self.value, 16, 700)
        label_in(
            canvas, self.label, Rect(box.x + _PAD, box.y, right - box.x - 2 * _PAD, box.h), ink, 16, align=0, weight=400
        )


def _draw_label(canvas: Canvas, label: str, box: Rect, right: float, ink: Color) -> None:
    """At the left of a row, up to `right`."""
    label_in(canvas, label, Rect(box.x + _PAD, box.y, right - box.x - _PAD - 8, box.h), ink, align=0)
