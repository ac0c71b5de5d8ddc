"""The levels of a game with chapters, as stops along a trail."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from tilewright.app.library.level_list import LevelEntry, LevelList
from tilewright.app.shell import Shell
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.drawing import label_in
from tilewright.graphics.ui.scrolling import ScrollList
from tilewright.graphics.ui.widget import Control, Send, Surface, Widget
from tilewright.session.catalog import chapters
from tilewright.session.game import Game

_LONGEST_TRAIL, _LONGEST_ON_A_PHONE = 8, 6


@dataclass(eq=False)
class _Stop(Control):
    """A level, labelled with its number."""

    won: bool

    def activate(self, send: Send) -> None:
        send("accept")

    def draw(self, surface: Surface, box: Rect) -> None:
        canvas, palette, size = surface.canvas, surface.palette, min(40, box.w - 6)
        stop = Rect.around(box.cx, box.cy, size, size)
        surface.hotspot(self, box)
        if surface.has_focus(self):
            canvas.rect(stop.inset(-5), palette.text, radius=size, border=3)
        canvas.rect(stop, palette.accent if self.won else palette.control, radius=size)
        if self.won:
            canvas.icon("star", box.cx, box.cy, size * 0.56, palette.on_accent)
        else:
            canvas.text(self.label, box.cx, box.cy, size * 0.42, palette.text, weight=600)


@dataclass(eq=False)
class _Trail(Widget):
    chapter: str
    stops: Sequence[_Stop]

    def children(self) -> Sequence[Widget]:
        return self.stops

    def height(self, surface: Surface, width: float, room: float) -> float:
        return 100

    def draw(self, surface: Surface, box: Rect) -> None:
        canvas, palette = surface.canvas, surface.palette
        canvas.rect(box, palette.surface, radius=14)
        label_in(
            canvas, self.chapter, Rect(box.x + 16, box.y + 4, box.w - 90, 32), palette.text, 15, align=0, weight=600
        )
        tally = f"{sum(stop.won for stop in self.stops)} / {len(self.stops)}"
        canvas.text(tally, box.right - 16, box.y + 20, 13, palette.quiet, weight=400, align=1)
        step = (box.w - 12) / len(self.stops)
        places = [(box.x + 6 + (at + 0.5) * step, box.y + 64 + (5 if at % 2 else -5)) for at in range(len(self.stops))]
        for stop, (x, y), (to_x, to_y) in zip(self.stops, places, places[1:], strict=False):
            for share in (0.4, 0.5, 0.6):
                dot = Rect.around(x + (to_x - x) * share, y + (to_y - y) * share, 4, 4)
                canvas.rect(dot, palette.accent if stop.won else palette.quiet.faded(0.5), radius=2)
        for stop, (x, y) in zip(self.stops, places, strict=True):
            surface.show(stop, Rect.around(x, y, min(step, 56), 56))


class LevelMap(LevelList):
    widest = 520
    steering = ("left", "right", "up", "down")
    _longest_trail = _LONGEST_TRAIL

    def arranged(self, entries: list[LevelEntry]) -> list[LevelEntry]:
        """Games with other settings have a trail of their own, at the end."""
        return sorted(entries, key=lambda entry: bool(entry.variant))

    def build(self) -> Widget:
        stops = [
            (entry, _Stop(str(number), entry.won))
            for _, group in groupby(self.entries, lambda one: bool(one.variant) or one.collection)
            for number, entry in enumerate(group, 1)
        ]
        trails = []
        for chapter, group in groupby(stops, lambda pair: _chapter_of(pair[0])):
            own = [stop for _, stop in group]
            length = math.ceil(len(own) / math.ceil(len(own) / self._longest_trail))
            trails += [_Trail(chapter, own[at : at + length]) for at in range(0, len(own), length)]
        return ScrollList(trails, gap=10)

    def draw(self, canvas: Canvas) -> None:
        self._longest_trail = _LONGEST_ON_A_PHONE if canvas.small else _LONGEST_TRAIL
        super().draw(canvas)

    def uncovered(self) -> None:
        super().uncovered()
        onward = (index for index in range(self.focus, len(self.entries)) if not self.entries[index].won)
        self.focus = next(onward, self.focus)

    def command(self, command: str) -> None:
        if command in ("left", "right") and self.entries:
            self.focus = (self.focus + (1 if command == "right" else -1)) % len(self.entries)
        else:
            super().command(command)


def _chapter_of(entry: LevelEntry) -> str:
    return tr("With other settings") if entry.variant else entry.heading or tr("More")


def open_levels(shell: Shell, game: Game) -> LevelList:
    levels = (LevelMap if any(chapters(game).values()) else LevelList)(shell, game)
    shell.open(levels)
    return levels
