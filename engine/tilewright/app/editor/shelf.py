"""The palette of things, and its search."""

import math
from dataclasses import dataclass
from functools import partial

from tilewright.app.editor.preview import Preview
from tilewright.app.editor.tools import BRUSHES, Tools
from tilewright.app.shell import Shell
from tilewright.core.files.root import composed
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.controls import Button
from tilewright.graphics.ui.drawing import FINGER, button
from tilewright.graphics.ui.interface import Interface
from tilewright.graphics.ui.scrolling import ScrollList
from tilewright.graphics.ui.text_field import TextField
from tilewright.graphics.ui.widget import Surface, Widget
from tilewright.levels.model import Placed


@dataclass(eq=False)
class _Swatch(Button):
    preview: Preview

    def height(self, surface: Surface, width: float, room: float) -> float:
        return max(width, FINGER) if surface.canvas.small else width

    def draw(self, surface: Surface, box: Rect) -> None:
        side = min(box.w, box.h) - 4
        self.preview.draw(surface.canvas, Rect.around(box.cx, box.cy, side, side), Placed(self.label))
        if surface.hotspot(self, box) or self.lit:
            surface.canvas.rect(
                box.inset(-1), surface.palette.accent.faded(1 if self.lit else 0.5), radius=8, border=2.5
            )


class Shelf:
    def __init__(self, preview: Preview, tools: Tools) -> None:
        self._preview, self._tools = preview, tools
        self.search = TextField(limit=40)
        self._searched, self._in_view, self._columns = "", "", 1
        self.interface = Interface(self._swatches)
        tools.brush = "".join(preview.names[:1])

    @property
    def names(self) -> list[str]:
        """The names that match the search: whole words first, then beginnings."""
        wanted = composed(self.search.text).strip().lower()
        found = [name for name in self._preview.names if wanted in (name if ":" in wanted else _word(name))]
        return sorted(found, key=lambda name: (_word(name) != wanted, not _word(name).startswith(wanted)))

    def follow_search(self) -> None:
        if self.search.text != self._searched:
            self._searched = self.search.text
            if self._searched and self.names:
                self.take(self.names[0])

    def take(self, name: str) -> None:
        self._tools.brush = name
        if self._tools.tool not in BRUSHES:
            self._tools.choose("paint")

    def step(self, by: int) -> None:
        names = self.names
        if names:
            self.take(names[((names.index(self._tools.brush) if self._tools.brush in names else -1) + by) % len(names)])

    def draw(self, canvas: Canvas, room: Rect, shell: Shell) -> float:
        """Returns where it ends."""
        palette, names, brush = self._preview.look.palette, self.names, self._tools.brush
        self._columns = max(1, int((room.w - 32) // (FINGER if canvas.small else 35)))
        if brush != self._in_view and brush in names:
            self.interface.focus, self._in_view = names.index(brush), brush
        grid = Rect(room.x + 8, room.y + 58, room.w - 16, room.h - 88)
        all_rows = math.ceil(len(self._preview.names) / self._columns)
        shelf = room._replace(h=min(room.h, all_rows * grid.w / self._columns + 88))
        canvas.rect(shelf, palette.surface, radius=12)
        bar = Rect(shelf.x + 8, shelf.y + 8, shelf.w - 16, FINGER)
        if shell.typing.field is self.search:
            self.search.draw(canvas, bar, palette, shell.now, not shell.host.has_text_box)
        else:
            button(
                canvas,
                palette,
                bar,
                "search",
                self.search.text or tr("Search"),
                icon="search",
                lit=bool(self.search.text),
            )
        self.interface.draw(canvas, palette, grid)
        pointed = self.interface.index_at(shell.pointed_at())
        label = names[pointed] if pointed is not None and pointed < len(names) else brush
        canvas.text(
            label if names else tr("Nothing has that name."),
            shelf.x + 12,
            shelf.bottom - 15,
            14,
            palette.text,
            align=0,
            width=shelf.w - 24,
        )
        return shelf.bottom

    def _swatches(self) -> Widget:
        brush = self._tools.brush
        swatches = [_Swatch(name, partial(self.take, name), self._preview, lit=name == brush) for name in self.names]
        return ScrollList(swatches, columns=self._columns, gap=0)


def _word(name: str) -> str:
    return name.rpartition(":")[2]
