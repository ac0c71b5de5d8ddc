"""A game's levels, with what has been done on each and a preview."""

from collections.abc import Hashable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tilewright.app.panel import Panel
from tilewright.app.playthrough import Playthrough
from tilewright.app.screens.menu import dragged, scrolled
from tilewright.app.screens.play import PlayScreen
from tilewright.app.screens.scene import tell
from tilewright.app.shell import Shell
from tilewright.errors import InputError
from tilewright.session.catalog import level_paths
from tilewright.session.game import Game
from tilewright.session.progress import Progress
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright.storage.records import Record
from tilewright.view.look import Frame, Look, look_of, title_of
from tilewright.view.paint.canvas import Canvas
from tilewright.view.paint.geometry import Rect
from tilewright.view.paint.widgets import FINGER, button, hint_bar, hints_height, paragraph

_PITCH = 50


class Entry(NamedTuple):
    setup: Setup
    record: Record
    in_progress: bool

    @property
    def won(self) -> bool:
        return self.record.won


class LevelList(Panel):
    fills_window = True
    widest = 400
    scroll_pitch = _PITCH
    steering: tuple[str, ...] = ("up", "down")

    def __init__(self, shell: Shell, game: Game) -> None:
        super().__init__(shell, look_of(game).palette)
        self.game = game
        self.tune = look_of(game).tune
        self.focus = self._first = 0
        self._shown = 1
        self._previews: dict[int, Look | None] = {}
        self._setups = []
        paths: list[Path | None] = [*level_paths(game).values()]
        for path in paths or [None]:
            try:
                self._setups.append(Setup.of(game, path))
            except InputError as error:
                shell.notices.warn(str(error))
        self.uncovered()

    def uncovered(self) -> None:
        progress = Progress(self.shell.folder, self.game)
        self.entries = [Entry(setup, *progress.standing(setup)) for setup in self._setups]
        self._open = len(self.entries)
        """How many may be chosen: in a story, those up to the one after the last that was won."""
        if self.game.story:
            self._open = min(
                self._open, 1 + max((at + 1 for at, entry in enumerate(self.entries) if entry.won), default=0)
            )
            self.focus = max(0, self._open - 1)

    def begin_story(self) -> None:
        """A player who has won nothing has nothing to choose."""
        if not any(entry.won for entry in self.entries):
            self.command("accept")

    def command(self, command: str) -> None:
        if command == "back":
            self.shell.close(self)
        elif command == "accept" and self.entries:
            self._choose()
        elif command in ("up", "down") and self.entries:
            self.focus = (self.focus + (1 if command == "down" else -1)) % len(self.entries)
        elif self.entries:
            step = self._shown if command == "right" else -self._shown
            self.focus = min(max(self.focus + step, 0), len(self.entries) - 1)

    def hover(self, meaning: Hashable) -> None:
        if isinstance(meaning, int):
            self.focus = meaning

    def lift(self, meaning: Hashable) -> None:
        self.hover(meaning)
        if meaning is not None:
            self.command(meaning if isinstance(meaning, str) else "accept")

    def scroll(self, rows: int) -> None:
        self._first, self.focus = dragged(self._first + rows, self.focus, self._shown, len(self.entries))

    def draw(self, canvas: Canvas) -> None:
        palette, area, caps = self.palette, canvas.area, self.shell.menu_caps
        hints = [
            (caps(*self.steering), "Choose"),
            (caps("accept"), "Play"),
            (caps("back"), "Games" if not self.shell.only_game else "Quit" if self.shell.can_quit else "Back"),
        ]
        margin, head = (12, 66) if canvas.small else (28, 100)
        page = Rect.around(area.cx, area.cy, min(area.w - 2 * margin, 1040), min(area.h, 900))
        button(canvas, palette, back := Rect(page.x, page.y + margin, 46, 46), "back", icon="less")
        size = 28 if canvas.small else 36
        canvas.text(
            title_of(self.game), page.x + 64, back.cy, size, palette.text, weight=800, align=0, width=page.w - 64
        )
        body = Rect(page.x, page.y + head, page.w, page.h - head - 8 - hints_height(canvas, hints, area.w))
        if canvas.small and area.h > area.w:
            preview = body._replace(h=body.h * 0.36)
            rows = Rect(body.x, preview.bottom, body.w, body.h - preview.h)
        else:
            rows = body._replace(w=min(self.widest, body.w * 0.56))
            preview = Rect(rows.right + margin, body.y, body.w - rows.w - margin, body.h)
        if self.entries:
            self.draw_levels(canvas, rows)
            self._draw_preview(canvas, preview)
        hint_bar(canvas, hints, area, palette.quiet)

    def draw_levels(self, canvas: Canvas, area: Rect) -> None:
        palette, count = self.palette, len(self.entries)
        self._shown = count if count * _PITCH <= area.h else max(1, int(area.h // _PITCH) - 1)
        self._first = scrolled(self._first, self.focus, self._shown, count)
        for place, index in enumerate(range(self._first, self._first + self._shown)):
            entry, row = self.entries[index], Rect(area.x, area.y + place * _PITCH, area.w, FINGER)
            fill, ink = (palette.accent, palette.on_accent) if index == self.focus else (palette.control, palette.text)
            canvas.hotspot(row, index)
            canvas.rect(row, fill, radius=10)
            if index == self.focus and not canvas.small:
                canvas.icon("play", row.x - 13, row.cy, 14, palette.accent)
            canvas.text(entry.setup.level.title, row.x + 16, row.cy, 18, ink, align=0, width=row.w - 130)
            marked = entry.won or index >= self._open
            if marked:
                canvas.icon("check" if entry.won else "lock", row.right - 24, row.cy, 20, ink)
            note = "In play" if entry.in_progress else f"{entry.record.score:,}" if entry.record.score else ""
            canvas.text(note, row.right - 16 - 26 * marked, row.cy, 14, ink, weight=400, align=1, width=70)
        if self._shown < count:
            earlier, later = Rect(area.x, area.y + self._shown * _PITCH, area.w, FINGER).columns(2, 8)
            button(canvas, palette, earlier, "left", icon="up", enabled=self._first > 0)
            button(canvas, palette, later, "right", icon="down", enabled=self._first + self._shown < count)

    def _draw_preview(self, canvas: Canvas, area: Rect) -> None:
        palette, entry = self.palette, self.entries[self.focus]
        level, picture = entry.setup.level, area._replace(h=min(area.w, area.h - (84 if canvas.small else 140)))
        if look := self._preview():
            look.draw_board(canvas, picture, Frame())
        if canvas.small:
            canvas.text(level.title, area.cx, picture.bottom + 20, 18, palette.text, weight=700, width=area.w)
            paragraph(canvas, canvas.wrap(level.about, 14, area.w)[:2], area.cx, picture.bottom + 34, 14, palette.quiet)
            return
        canvas.text(level.title, area.cx, picture.bottom + 34, 24, palette.text, weight=700, width=area.w)
        lines = canvas.wrap(level.about, 16, area.w)[:5]
        y = paragraph(canvas, lines, area.cx, picture.bottom + 56, 16, palette.quiet)
        if entry.record.score:
            canvas.text(f"Best score {entry.record.score:,}", area.cx, y + 18, 16, palette.text)

    def _preview(self) -> Look | None:
        if self.focus not in self._previews:
            try:
                self._previews[self.focus] = look_of(self.game)(Session.from_setup(self._setups[self.focus]))
            except InputError as error:
                self._previews[self.focus] = None
                self.shell.notices.warn(str(error))
        return self._previews[self.focus]

    def _choose(self) -> None:
        entry = self.entries[self.focus]
        if self.focus >= self._open:
            self.shell.notices.mention("The story has not got that far yet.")
        elif entry.in_progress:
            self._play(entry.setup)
        else:
            tell(self.shell, entry.setup, "before", partial(self._play, entry.setup))

    def _play(self, setup: Setup) -> None:
        try:
            playthrough = Playthrough(self.shell.folder, setup)
            PlayScreen(self.shell, playthrough, lambda: self.shell.return_to(self)).begin()
        except InputError as error:
            self.shell.notices.warn(str(error))
