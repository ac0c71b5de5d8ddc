"""The levels of a game with chapters, as stops along a trail."""

from itertools import groupby

from tilewright.app.library.level_list import LevelEntry, LevelList
from tilewright.app.menus.menu import dragged, scrolled
from tilewright.app.shell import Shell
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.widgets import FINGER, button, shortened
from tilewright.session.catalog import chapters
from tilewright.session.game import Game

_LONGEST_ROW, _PITCH = 8, 110


class LevelMap(LevelList):
    widest = 520
    scroll_pitch = _PITCH
    steering = ("left", "right", "up", "down")

    _top = 0

    def arranged(self, entries: list[LevelEntry]) -> list[LevelEntry]:
        """Games with other settings have a trail of their own, at the end."""
        entries = sorted(entries, key=lambda entry: bool(entry.variant))
        headings = [tr("With other settings") if one.variant else one.heading or tr("More") for one in entries]
        self._rows: list[tuple[str, list[int]]] = []
        for chapter, group in groupby(range(len(entries)), headings.__getitem__):
            stops = list(group)
            self._rows += [(chapter, stops[at : at + _LONGEST_ROW]) for at in range(0, len(stops), _LONGEST_ROW)]
        self._numbers = [
            number
            for _, group in groupby(entries, lambda one: bool(one.variant) or one.collection)
            for number, _ in enumerate(group, 1)
        ]
        return entries

    def uncovered(self) -> None:
        super().uncovered()
        onward = (index for index in range(self.focus, len(self.entries)) if not self._won(index))
        self.focus = next(onward, self.focus)

    def command(self, command: str) -> None:
        if command in ("left", "right") and self.entries:
            self.focus = (self.focus + (1 if command == "right" else -1)) % len(self.entries)
        elif command in ("up", "down") and self.entries:
            row = self._trail()
            stops = self._rows[(row + (1 if command == "down" else -1)) % len(self._rows)][1]
            self.focus = stops[min(self._rows[row][1].index(self.focus), len(stops) - 1)]
        else:
            super().command(command)

    def scroll(self, rows: int) -> None:
        self._top, row = dragged(self._top + rows, self._trail(), self._shown, len(self._rows))
        self.focus = self.focus if row == self._trail() else self._rows[row][1][0]

    def draw_rows(self, canvas: Canvas, area: Rect) -> None:
        count = len(self._rows)
        self._shown = shown = count if count * _PITCH <= area.h else max(1, int((area.h - FINGER) // _PITCH))
        self._top = scrolled(self._top, self._trail(), shown, count)
        for place, (chapter, stops) in enumerate(self._rows[self._top : self._top + shown]):
            self._draw_trail(canvas, Rect(area.x, area.y + place * _PITCH, area.w, _PITCH - 10), chapter, stops)
        if shown < count:
            boxes = Rect(area.x, area.y + shown * _PITCH, area.w, FINGER).columns(2, 8)
            for way, box in zip(("up", "down"), boxes, strict=True):
                button(canvas, self.palette, box, way, icon=way)

    def _draw_trail(self, canvas: Canvas, box: Rect, chapter: str, stops: list[int]) -> None:
        palette = self.palette
        canvas.rect(box, palette.surface, radius=14)
        canvas.text(
            shortened(canvas, chapter, 15, box.w - 90, 600),
            box.x + 16,
            box.y + 20,
            15,
            palette.text,
            weight=600,
            align=0,
            width=box.w - 90,
        )
        tally = f"{sum(map(self._won, stops))} / {len(stops)}"
        canvas.text(tally, box.right - 16, box.y + 20, 13, palette.quiet, weight=400, align=1)
        step = (box.w - 12) / len(stops)
        size = min(40, step - 6)
        places = [(box.x + 6 + (at + 0.5) * step, box.y + 64 + (5 if at % 2 else -5)) for at in range(len(stops))]
        for index, (x, y), (to_x, to_y) in zip(stops, places, places[1:], strict=False):
            for share in (0.4, 0.5, 0.6):
                dot = Rect.around(x + (to_x - x) * share, y + (to_y - y) * share, 4, 4)
                canvas.rect(dot, palette.accent if self._won(index) else palette.quiet.faded(0.5), radius=2)
        for index, (x, y) in zip(stops, places, strict=True):
            stop, won = Rect.around(x, y, size, size), self._won(index)
            canvas.hotspot(Rect.around(x, y, min(step, 56), 56), index)
            if index == self.focus:
                canvas.rect(stop.inset(-5), palette.text, radius=size, border=3)
            canvas.rect(stop, palette.accent if won else palette.control, radius=size)
            if won:
                canvas.icon("star", x, y, size * 0.56, palette.on_accent)
            else:
                canvas.text(str(self._numbers[index]), x, y, size * 0.42, palette.text, weight=600)

    def _won(self, index: int) -> bool:
        return self.entries[index].won

    def _trail(self) -> int:
        return next(row for row, (_, stops) in enumerate(self._rows) if self.focus in stops)


def open_levels(shell: Shell, game: Game) -> LevelList:
    levels = (LevelMap if any(chapters(game).values()) else LevelList)(shell, game)
    shell.open(levels)
    return levels
