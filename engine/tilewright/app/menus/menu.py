"""A card with a heading, some text, and rows to choose from."""

from collections.abc import Callable, Hashable, Mapping, Sequence

from tilewright.app.menus.items import Button, Item
from tilewright.app.panel import Panel
from tilewright.app.shell import Shell
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.widgets import FINGER, LEADING, Hint, card, hint_bar, hints_height, paragraph

_WIDTH, _MARGIN, _HEADING = 480, 32, 86
_ROW, _GAP, _TEXT = 46, 8, 17
_BAR = 28
_LULL = 0.35


class Menu(Panel):
    scroll_pitch = 52

    def __init__(self, shell: Shell, palette: Palette, heading: str, text: Sequence[str] = ()) -> None:
        super().__init__(shell, palette, heading)
        self.heading = heading
        self.text = text
        self.items: list[Item] = []
        self.focus = 0
        self.back: Callable[[], None] = self.close
        self.back_label = tr("Back")
        self.shortcuts: Mapping[str, tuple[Sequence[str], Callable[[], None]]] = {}
        """More keys that work here, and what they do, by the label of their hint."""
        self.at_once = {"enter", "escape"}
        """Keys that work even during the delay."""
        self._first = self._after = 0
        self._across = self._busy_until = 0.0

    @property
    def progress(self) -> float | None:
        """From 0 to 1, for a bar under the text."""
        return None

    def close(self) -> None:
        self.shell.close(self)

    def closing(self, act: Callable[[], None]) -> Callable[[], None]:
        """An action that closes this menu first."""

        def close_and_act() -> None:
            self.close()
            act()

        return close_and_act

    def key_down(self, key: str) -> bool:
        for keys, act in self.shortcuts.values():
            if key in keys:
                act()
                return True
        # Until it is seen and the player's hands have stopped, keys meant for the game must choose nothing here.
        now = self.shell.now
        if self.delay and now < max(self.opened + self.delay, self._busy_until) and key not in self.at_once:
            self._busy_until = now + _LULL
            return True
        return super().key_down(key)

    def command(self, command: str) -> None:
        if command == "back":
            self.back()
        elif command == "accept":
            self.items[self.focus].activate()
        elif command in ("up", "down"):
            self.focus = (self.focus + (1 if command == "down" else -1)) % len(self.items)
        else:
            self.items[self.focus].adjust(1 if command == "right" else -1)

    def hover(self, meaning: Hashable) -> None:
        if isinstance(meaning, int):
            self.focus = meaning

    def press(self, meaning: Hashable, across: float) -> None:
        self.hover(meaning)
        self.drag(meaning, across, 0, 0)

    def drag(self, meaning: Hashable, across: float, dx: float, dy: float) -> None:
        if isinstance(meaning, int):
            self._across = across
            self.items[meaning].slide(across)

    def lift(self, meaning: Hashable) -> None:
        if isinstance(meaning, int):
            self.items[meaning].click(self._across)
        elif isinstance(meaning, str):
            self.focus = self._first - 1 if meaning == "earlier" else self._after

    def hints(self) -> list[Hint]:
        caps, item = self.shell.menu_caps, self.items[self.focus]
        return [
            (caps("up", "down") if len(self.items) > 1 else (), tr("Choose")),
            (caps("accept"), tr("Select")) if isinstance(item, Button) else (caps("left", "right"), tr("Change")),
            *((self.shell.caps(keys), label) for label, (keys, _) in self.shortcuts.items()),
            (caps("back"), self.back_label),
        ]

    def scroll(self, rows: int) -> None:
        self._first, self.focus = dragged(self._first + rows, self.focus, self._after - self._first, len(self.items))

    def draw(self, canvas: Canvas) -> None:
        palette, area, hints = self.palette, canvas.area, self.hints()
        columns = 2 if canvas.small and area.h < 480 and len(self.items) > 3 else 1
        width = min(_WIDTH * (1.5 if canvas.small and area.h < 480 else 1), area.w - 16)
        margin, heading, size = (24, 62, 16) if canvas.small else (_MARGIN, _HEADING, _TEXT)
        inner = width - 2 * margin
        paragraphs = [canvas.wrap(text, size, inner)[:8] for text in self.text if text]
        text_height = sum(len(lines) * size * LEADING + 12 for lines in paragraphs) + (8 if paragraphs else 0)
        text_height += 0 if self.progress is None else _BAR
        fixed = heading + text_height + hints_height(canvas, hints, width - 32) + 16
        room, rows = area.h - (12 if canvas.small else 32) - fixed, -(-len(self.items) // columns)
        pitch = max(52 if canvas.small else 38, min(_ROW + _GAP, room // rows))
        rows = min(rows, max(1, int(room // pitch)))
        box = Rect.around(area.cx, area.cy, width, fixed + rows * pitch)

        card(canvas, box, palette.surface)
        canvas.text(self.heading, box.cx, box.y + heading * 0.56, size * 1.88, palette.text, weight=700, width=inner)
        y = box.y + heading
        for lines in paragraphs:
            y = paragraph(canvas, lines, box.cx, y, size, palette.text) + 12
        if self.progress is not None:
            track = Rect(box.x + margin, y + 4, inner, 10)
            canvas.rect(track, palette.control, radius=5)
            canvas.rect(track._replace(w=max(10, track.w * self.progress)), palette.accent, radius=5)
        slots = Rect(box.x + margin, box.y + heading + text_height, inner, pitch).columns(columns, 24)
        self._draw_rows(canvas, [slot.moved(0, row * pitch) for slot in slots for row in range(rows)])
        hint_bar(canvas, hints, box.inset(16).moved(0, 10), palette.quiet)

    def _draw_rows(self, canvas: Canvas, slots: Sequence[Rect]) -> None:
        palette, shown = self.palette, min(len(slots), len(self.items))
        self._first = scrolled(self._first, self.focus, shown, len(self.items))
        self._after = self._first + shown
        for index, slot in zip(range(self._first, self._after), slots, strict=False):
            row, focused = slot._replace(h=slot.h * _ROW / (_ROW + _GAP)), index == self.focus
            canvas.hotspot(row, index)
            canvas.rect(row, palette.accent if focused else palette.control, radius=10)
            if focused:
                canvas.icon("play", row.x - 13, row.cy, 14, palette.accent)
            self.items[index].draw(canvas, row, palette.on_accent if focused else palette.text)
        for icon, meaning, slot, more in (
            ("up", "earlier", slots[0], self._first > 0),
            ("down", "later", slots[-1], self._after < len(self.items)),
        ):
            if more:
                spot = Rect.around(slot.right + 13, slot.cy - 4, 26, slot.h)
                canvas.icon(icon, spot.cx, spot.cy, 18, palette.text)
                canvas.hotspot(spot._replace(w=FINGER), meaning)


def scrolled(first: int, focus: int, shown: int, count: int) -> int:
    """The first row to show, moved as little as keeps the focus in view."""
    return max(0, min(max(first, focus - shown + 1), focus, count - shown))


def dragged(first: int, focus: int, shown: int, count: int) -> tuple[int, int]:
    """The first row, within the list, and the focus, moved as little as keeps it in view."""
    first = max(0, min(first, count - shown))
    return first, max(first, min(focus, first + shown - 1))


def confirm(under: Panel, heading: str, text: str, label: str, act: Callable[[], None]) -> None:
    """Ask before something that cannot be taken back. The safe answer has the focus."""
    menu = Menu(under.shell, under.palette, heading, [text])
    menu.items = [Button(tr("Cancel"), menu.close), Button(label, menu.closing(act))]
    menu.back_label = tr("Cancel")
    under.shell.open(menu)
