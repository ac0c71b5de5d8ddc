"""A card with a heading, some text, and rows to choose from."""

from collections.abc import Callable, Hashable, Mapping, Sequence

from tilewright.app.app_screen import AppScreen, WidgetScreen
from tilewright.app.shell import Shell
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Palette
from tilewright.graphics.ui.controls import Button
from tilewright.graphics.ui.displays import Bar, KeyHints, Text
from tilewright.graphics.ui.drawing import Hint
from tilewright.graphics.ui.layout import Column, Modal
from tilewright.graphics.ui.scrolling import ScrollList
from tilewright.graphics.ui.widget import Control, Widget

_WIDTH, _WIDTH_SIDEWAYS, _LOW_SCREEN = 480, 760, 480
_LONGEST_TEXT = 420
_LULL = 0.35


class Menu(WidgetScreen):
    def __init__(self, shell: Shell, palette: Palette, heading: str, text: Sequence[str] = ()) -> None:
        super().__init__(shell, palette, heading)
        self.heading = heading
        self.text = text
        self.items: list[Control] = []
        self.back: Callable[[], None] = self.close
        self.back_label = tr("Back")
        self.shortcuts: Mapping[str, tuple[Sequence[str], Callable[[], None]]] = {}
        """More keys that work here, and what they do, by the label of their hint."""
        self.at_once = {"enter", "escape"}
        """Keys that work even during the delay."""
        self._busy_until, self._ignores_press = 0.0, False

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
        if key not in self.at_once and self._is_too_soon():
            return True
        return super().key_down(key)

    def press(self, meaning: Hashable, across: float) -> None:
        self._ignores_press = self._is_too_soon(after=_LULL)
        super().press(None if self._ignores_press else meaning, across)

    def lift(self, meaning: Hashable) -> None:
        super().lift(None if self._ignores_press else meaning)

    def _is_too_soon(self, after: float = 0) -> bool:
        """Until the card is seen and the player's hands have stopped, what was meant for the game chooses nothing."""
        now = self.shell.now
        is_too_soon = bool(self.delay) and now < max(self.opened + self.delay + after, self._busy_until)
        if is_too_soon:
            self._busy_until = now + _LULL
        return is_too_soon

    def command(self, command: str) -> None:
        if command == "back":
            self.back()
        else:
            super().command(command)

    def hints(self) -> list[Hint]:
        caps, item = self.shell.menu_caps, self.items[min(self.focus, len(self.items) - 1)]
        return [
            (caps("up", "down") if len(self.items) > 1 else (), tr("Choose")),
            (caps("accept"), tr("Select")) if isinstance(item, Button) else (caps("left", "right"), tr("Change")),
            *((self.shell.caps(keys), label) for label, (keys, _) in self.shortcuts.items()),
            (caps("back"), self.back_label),
        ]

    def build(self) -> Widget:
        """The keys go through the rows in order, however many columns they are drawn in."""
        return self._card(columns=1, width=_WIDTH)

    def draw(self, canvas: Canvas) -> None:
        is_sideways = canvas.small and canvas.area.h < _LOW_SCREEN
        columns = 2 if is_sideways and len(self.items) > 1 else 1
        card = self._card(columns, _WIDTH_SIDEWAYS if is_sideways else _WIDTH)
        self.interface.draw(canvas, self.palette, canvas.area, card)

    def _card(self, columns: int, width: float) -> Modal:
        texts = [text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…" for text in self.text if text]
        above: list[Widget] = [Text(text, size=17, align=0.5) for text in texts]
        if self.progress is not None:
            above.append(Bar(self.progress))
        parts = [*above, ScrollList(self.items, columns=columns), KeyHints(self.hints())]
        return Modal(self.heading, Column(*parts, gap=12), width=width)


def confirm(under: AppScreen, heading: str, text: str, label: str, act: Callable[[], None]) -> None:
    """Ask before something that cannot be taken back. The safe answer has the focus."""
    menu = Menu(under.shell, under.palette, heading, [text])
    menu.items = [Button(tr("Cancel"), menu.close), Button(label, menu.closing(act))]
    menu.back_label = tr("Cancel")
    under.shell.open(menu)
