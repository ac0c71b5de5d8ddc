"""The palette of things, and its search."""

from typing import NamedTuple

from tilewright.app.editor.preview import Preview
from tilewright.app.editor.tools import BRUSHES, Tools
from tilewright.app.menus.menu import scrolled
from tilewright.app.shell import Shell
from tilewright.core.files.root import composed
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.text_field import TextField
from tilewright.graphics.ui.widgets import button
from tilewright.levels.model import Placed

SHELF = "shelf"


class Choice(NamedTuple):
    """A hotspot's meaning."""

    name: str


class Shelf:
    def __init__(self, preview: Preview, tools: Tools) -> None:
        self._preview, self._tools = preview, tools
        self.search = TextField(limit=40)
        self._first, self._searched, self._in_view = 0, "", ""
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

    def scroll(self, rows: int) -> None:
        self._first += rows

    def draw(self, canvas: Canvas, room: Rect, shell: Shell) -> float:
        """Returns where it ends."""
        palette, names, brush = self._preview.look.palette, self.names, self._tools.brush
        per_row = max(1, int((room.w - 16) // (44 if canvas.small else 35)))
        pitch, all_rows = (room.w - 16) / per_row, -(-len(names) // per_row)
        rows = max(1, min(-(-len(self._preview.names) // per_row), int((room.h - 84) // pitch)))
        if brush != self._in_view and brush in names:
            self._first, self._in_view = scrolled(self._first, names.index(brush) // per_row, rows, all_rows), brush
        first = self._first = max(0, min(self._first, all_rows - rows))
        shelf = room._replace(h=rows * pitch + 84)
        canvas.rect(shelf, palette.surface, radius=12)
        canvas.hotspot(shelf, SHELF)
        pager_width = 88 if all_rows > rows else 0
        bar = Rect(shelf.x + 8, shelf.y + 8, shelf.w - 16 - pager_width, 40)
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
        for way, x, more in (("up", 44, first > 0), ("down", 88, first + rows < all_rows)) if all_rows > rows else ():
            button(canvas, palette, Rect(bar.right + x - 40, bar.y, 40, 40), f"shelf {way}", icon=way, enabled=more)
        label = brush if names else tr("Nothing has that name.")
        for place, name in enumerate(names[first * per_row : (first + rows) * per_row]):
            box = Rect(shelf.x + 8 + place % per_row * pitch, shelf.y + 54 + place // per_row * pitch, pitch, pitch)
            self._preview.draw(canvas, box.inset(2), Placed(name))
            hovered = canvas.hotspot(box, Choice(name))
            if hovered or name == brush:
                canvas.rect(box.inset(-1), palette.accent.faded(1 if name == brush else 0.5), radius=8, border=2.5)
            label = name if hovered else label
        canvas.text(label, shelf.x + 12, shelf.bottom - 15, 14, palette.text, align=0, width=shelf.w - 24)
        return shelf.bottom


def _word(name: str) -> str:
    return name.rpartition(":")[2]
