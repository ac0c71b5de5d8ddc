"""Draws a tree of widgets, and lets the pointer, a finger, the keys and a pad work it."""

from collections.abc import Callable, Hashable
from math import inf

from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.displays import Text
from tilewright.graphics.ui.layout import Modal, Tooltip
from tilewright.graphics.ui.scrolling import Log, ScrollList
from tilewright.graphics.ui.widget import Control, Scroll, Send, Spot, Surface, Widget, WidgetState, controls_of

_STEPS = {"left": -1, "right": 1, "up": -1, "down": 1}
_TIP_TEXT, _WIDEST_TIP = 14, 260


class Interface(WidgetState):
    """`build` gives the widgets as they are now. It is called for each event, so no key depends on a frame's timing."""

    def __init__(self, build: Callable[[], Widget | None], send: Send = lambda step: None) -> None:
        super().__init__()
        self.build, self.send = build, send
        self._across = 0.0
        self._first_at_grab = 0

    @property
    def controls(self) -> list[Control]:
        root = self.build()
        return controls_of(root) if root else []

    @property
    def focused(self) -> Control | None:
        controls = self.controls
        return controls[min(self.focus, len(controls) - 1)] if controls else None

    def reset(self) -> None:
        self.focus, self.revealed, self.pinned, self.scrolls = 0, None, None, {}

    # Drawing

    def height(self, canvas: Canvas, palette: Palette, width: float, room: float = inf) -> float:
        root = self.build()
        return root.height(Surface(canvas, palette, self, root), width, room) if root else 0

    def draw(self, canvas: Canvas, palette: Palette, area: Rect, root: Widget | None = None) -> Rect:
        """From the top of the area, or for a modal in its middle. Returns the room that was taken."""
        root = root or self.build()
        if root is None:
            return area._replace(h=0)
        self.focus = max(0, min(self.focus, len(controls_of(root)) - 1))
        surface = Surface(canvas, palette, self, root)
        if isinstance(root, Modal):
            box = root.place(surface, area)
        else:
            box = area._replace(h=root.height(surface, area.w, area.h))
        surface.show(root, box)
        self.revealed = self.focus
        if surface.tip:
            draw_tip(canvas, palette, *surface.tip)
        return box

    # Keys and pads

    def command(self, command: str) -> None:
        """A direction, or `accept`."""
        root = self.build()
        controls = controls_of(root) if root else []
        if root is None or not controls:
            return
        control = controls[min(self.focus, len(controls) - 1)]
        self.pinned = None
        if command == "accept":
            if control.enabled:
                control.activate(self.send)
        elif command in _STEPS and not self._takes(root, control, command):
            self.focus = controls.index(_beside(root.lines(), control, command))

    # The pointer and fingers

    def owns(self, meaning: Hashable) -> bool:
        return isinstance(meaning, Spot) and meaning.state is self

    def index_at(self, meaning: Hashable) -> int | None:
        """The place in reading order of the control that a hotspot belongs to."""
        return meaning.control if isinstance(meaning, Spot) and meaning.state is self else None

    def hover(self, meaning: Hashable) -> None:
        index = self.index_at(meaning)
        if index is not None:
            self.focus = index

    def press(self, meaning: Hashable, across: float) -> None:
        self.pinned, scroll = None, self._scroll_at(meaning)
        self._first_at_grab = scroll.first if scroll else 0
        self.hover(meaning)
        self.drag(meaning, across, 0)

    def drag(self, meaning: Hashable, across: float, dy: float) -> None:
        control, scroll = self._control_at(meaning), self._scroll_at(meaning)
        self._across = across
        if control:
            control.slide(across)
        elif scroll and isinstance(meaning, Spot) and meaning.part == "thumb":
            self.scroll(self._first_at_grab + round(dy * scroll.rows_a_drag) - scroll.first, meaning)

    def lift(self, meaning: Hashable) -> None:
        control, scroll = self._control_at(meaning), self._scroll_at(meaning)
        part = meaning.part if isinstance(meaning, Spot) and self.owns(meaning) else ""
        if control:
            control.click(self._across, self.send)
        elif scroll and part in ("earlier", "later"):
            self.scroll(scroll.shown if part == "later" else -scroll.shown, meaning)
        elif part == "close":
            self.close()

    def pin_tip(self, meaning: Hashable) -> bool:
        """For a long press. True if there is a control with a tip there."""
        index, controls = self.index_at(meaning), self.controls
        self.pinned = index if index is not None and index < len(controls) and controls[index].tip else None
        return self.pinned is not None

    def close(self) -> None:
        root = self.build()
        if isinstance(root, Modal) and root.close:
            root.close()

    def pitch_at(self, meaning: Hashable) -> float:
        """How far a finger drags to scroll the list that is there by a row, or 0 if there is none."""
        scroll = self._scroll_at(meaning)
        return scroll.pitch if scroll else 0

    def scroll(self, rows: int, meaning: Hashable) -> None:
        """Scroll the list that is there downward. A focus that leaves the view is taken along."""
        scroll, root = self._scroll_at(meaning), self.build()
        if scroll is None or root is None or not isinstance(meaning, Spot):
            return
        scroll.go_to(scroll.first + rows)
        widget = dict(enumerate(root.walk())).get(meaning.scroll or 0)
        if isinstance(widget, ScrollList):
            controls = controls_of(root)
            focused = controls[self.focus] if self.focus < len(controls) else None
            rows_in_view = widget.rows()[scroll.first : scroll.first + scroll.shown]
            in_view = [control for row in rows_in_view for item in row for control in controls_of(item)]
            if in_view and focused in controls_of(widget) and focused not in in_view:
                self.focus = self.revealed = controls.index(in_view[0 if rows > 0 else -1])

    def _takes(self, root: Widget, control: Control, command: str) -> bool:
        """Whether the control itself has a use for a direction, as a slider has."""
        if command in ("left", "right"):
            return control.enabled and control.adjust(_STEPS[command])
        scroll = self.scrolls.get([*root.walk()].index(control)) if isinstance(control, Log) else None
        if scroll is None:
            return False
        before = scroll.first
        scroll.go_to(before + _STEPS[command])
        return scroll.first != before

    def _control_at(self, meaning: Hashable) -> Control | None:
        index = self.index_at(meaning)
        controls = self.controls if index is not None else []
        if index is None or index >= len(controls) or not isinstance(meaning, Spot):
            return None
        return controls[index] if controls[index].enabled and controls[index].label == meaning.label else None

    def _scroll_at(self, meaning: Hashable) -> Scroll | None:
        if isinstance(meaning, Spot) and meaning.state is self and meaning.scroll is not None:
            return self.scrolls.get(meaning.scroll)
        return None


def draw_tip(canvas: Canvas, palette: Palette, tip: str | Widget, about: Rect) -> None:
    if isinstance(tip, str):
        tip = Tooltip(Text(tip, size=_TIP_TEXT), width=min(_WIDEST_TIP, canvas.measure(tip, _TIP_TEXT, 400) + 24))
    tooltip = tip if isinstance(tip, Tooltip) else Tooltip(tip)
    surface = Surface(canvas, palette, WidgetState(), tooltip)
    surface.state.shows_focus = False
    hotspots = len(canvas.hotspots)
    tooltip.draw(surface, tooltip.place(surface, about))
    del canvas.hotspots[hotspots:]  # a click goes through a tip


def _beside(lines: list[list[Control]], control: Control, way: str) -> Control:
    """The control that the focus goes to. It wraps round at every edge."""
    if way in ("left", "right"):
        in_order = [one for line in lines for one in line]
        is_plain_list = len(in_order) == len(lines)
        return control if is_plain_list else in_order[(in_order.index(control) + _STEPS[way]) % len(in_order)]
    row = next(number for number, line in enumerate(lines) if control in line)
    column = lines[row].index(control)
    line = lines[(row + _STEPS[way]) % len(lines)]
    return line[min(column, len(line) - 1)]
