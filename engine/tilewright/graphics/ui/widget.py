"""What every widget is, and what it is drawn on.

Widgets are plain values, and are built anew whenever they are needed. All that lasts, which is the focus and how far
each list is scrolled, is in a `WidgetState`. It knows a control or a list by its place in the tree.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Color, Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.drawing import FINGER

Send = Callable[[str], None]
"""Takes what a button sends: an action, or a step such as `buy=sword`."""
Painter = Callable[[Canvas, Rect], None]

CONTROL_HEIGHT, GAP = 46, 8

_LOWEST_CONTROL = 34


@dataclass(kw_only=True, eq=False)
class Widget:
    """The base of all widgets. Subclass it, with `height` and `draw`, for one of your own."""

    width: float | None = None
    """Its width in a `Row`. Those with none share the rest equally."""
    tip: "str | Widget" = ""
    """Shown beside the widget while the pointer, a finger or the focus is on it."""

    def children(self) -> Sequence["Widget"]:
        """The widgets inside this one."""
        return ()

    def height(self, surface: "Surface", width: float, room: float) -> float:
        """How high it is at this width. A widget that can shrink keeps within `room` as far as it can."""
        raise NotImplementedError

    def draw(self, surface: "Surface", box: Rect) -> None:
        """Draw it. A widget with children has `surface.show` draw each of them."""
        raise NotImplementedError

    def lines(self) -> list[list["Control"]]:
        """Its controls as the keys see them: up and down go from line to line, and left and right along one."""
        return [line for child in self.children() for line in child.lines()]

    def walk(self) -> Iterator["Widget"]:
        yield self
        for child in self.children():
            yield from child.walk()


@dataclass(eq=False)
class Control(Widget):
    """A widget that can have the focus. Subclass it, with `draw_face` and `activate`, for one of your own."""

    label: str
    """What it says."""
    enabled: bool = field(default=True, kw_only=True)
    """A disabled control is dimmed and does nothing. It still shows its tip, which can say why."""
    lit: bool = field(default=False, kw_only=True)
    """Marks it as the one that is chosen."""

    def activate(self, send: Send) -> None:
        """The player has pressed Enter on it."""

    def click(self, across: float, send: Send) -> None:
        """The player has clicked it, this far across from 0 to 1."""
        self.activate(send)

    def slide(self, across: float) -> None:
        """The pointer is down on it, this far across."""

    def adjust(self, step: int) -> bool:
        """The player has pressed left (-1) or right (1). With False, the focus moves instead."""
        return False

    def draw_face(self, canvas: Canvas, box: Rect, ink: Color) -> None:
        """Draw what is on it."""
        raise NotImplementedError

    def lines(self) -> list[list["Control"]]:
        return [[self]]

    def height(self, surface: "Surface", width: float, room: float) -> float:
        return max(FINGER if surface.canvas.small else _LOWEST_CONTROL, min(CONTROL_HEIGHT, room))

    def draw(self, surface: "Surface", box: Rect) -> None:
        canvas, palette, has_focus = surface.canvas, surface.palette, surface.has_focus(self)
        is_hovered = surface.hotspot(self, box) and self.enabled
        fill, ink = (
            (palette.accent, palette.on_accent) if has_focus and self.enabled else (palette.control, palette.text)
        )
        with canvas.layer(opacity=1 if self.enabled else 0.45):
            canvas.rect(box, fill.mixed(ink, 0.12) if is_hovered and not has_focus else fill, radius=10)
            if self.lit:
                canvas.rect(box, ink if has_focus else palette.accent, radius=10, border=3)
            self.draw_face(canvas, box, ink)
        if has_focus:
            canvas.rect(box.inset(-3), palette.text, radius=13, border=1.5)


@dataclass
class Scroll:
    """How far one list is scrolled, and how it was last laid out."""

    first: int = 0
    """The top row in view."""
    shown: int = 1
    rows: int = 0
    pitch: float = CONTROL_HEIGHT + GAP
    rows_a_drag: float = 0
    """How many rows pass while the scroll bar's thumb is dragged by the window's shorter side."""

    @property
    def is_at_end(self) -> bool:
        return self.first + self.shown >= self.rows

    def go_to(self, first: int) -> None:
        self.first = max(0, min(first, self.rows - self.shown))

    def reveal(self, row: int) -> None:
        self.go_to(min(max(self.first, row - self.shown + 1), row))


class WidgetState:
    def __init__(self) -> None:
        self.focus = 0
        """Among the controls, in reading order."""
        self.shows_focus = True
        self.revealed: int | None = None
        """The focus that the lists have last been scrolled to."""
        self.pinned: int | None = None
        """The control whose tip stays up, after a long press."""
        self.scrolls: dict[int, Scroll] = {}
        """By each list's place among all the widgets."""


class Spot(NamedTuple):
    """The meaning of a widget's hotspot."""

    state: WidgetState
    control: int | None = None
    label: str = ""
    """The control's. A click counts only if that has not changed since the pointer went down."""
    scroll: int | None = None
    """The list that it lies in."""
    part: str = ""
    """`thumb`, `earlier` or `later` on a scroll bar, and `close` on a modal."""


class Surface:
    """What a tree of widgets is drawn on, in one frame."""

    canvas: Canvas
    """What to draw with."""
    palette: Palette
    """The colours of the screen."""

    def __init__(self, canvas: Canvas, palette: Palette, state: WidgetState, root: Widget) -> None:
        self.canvas, self.palette, self.state = canvas, palette, state
        self._places = {id(widget): place for place, widget in enumerate(root.walk())}
        self._controls = {id(control): index for index, control in enumerate(controls_of(root))}
        self.scroll: int | None = None
        self.tip: tuple[str | Widget, Rect] | None = None

    def show(self, widget: Widget, box: Rect) -> None:
        """Draw a child widget."""
        if widget.tip and self._wants_tip(widget, box):
            self.tip = widget.tip, box
        widget.draw(self, box)

    def has_focus(self, control: Control) -> bool:
        """Whether the keys are on this control."""
        return self.state.shows_focus and self.index_of(control) == self.state.focus

    def hotspot(self, control: Control, box: Rect) -> bool:
        """Let the pointer work a control in this box. True if the pointer is there now."""
        return self.canvas.hotspot(box, Spot(self.state, self.index_of(control), control.label, self.scroll))

    def index_of(self, widget: Widget) -> int | None:
        return self._controls.get(id(widget))

    def place_of(self, widget: Widget) -> int:
        return self._places[id(widget)]

    def _wants_tip(self, widget: Widget, box: Rect) -> bool:
        """The pointer's tip goes before that of the focus."""
        index, state = self.index_of(widget), self.state
        if self.canvas.hovers(box):
            return True
        return (
            self.tip is None
            and index is not None
            and index in (state.pinned, state.focus if state.shows_focus else None)
        )


def controls_of(root: Widget) -> list[Control]:
    return [widget for widget in root.walk() if isinstance(widget, Control)]
