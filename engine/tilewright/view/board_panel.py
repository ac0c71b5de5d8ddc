"""What `BoardLook` shows besides the board: as a panel at its side, or as a bar above it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tilewright.view.art.words import draw_sentence
from tilewright.view.look import Frame, Look, title_of
from tilewright.view.paint.canvas import Canvas
from tilewright.view.paint.geometry import Rect
from tilewright.view.paint.widgets import paragraph

SIDE, BAR = 216, 46

_GAP = 12


class Panel(NamedTuple):
    look: Look
    rules: Sequence[str]
    aside: str
    draw_aside: Callable[[Canvas, Rect, Frame], None]

    def draw_side(self, canvas: Canvas, side: Rect, frame: Frame) -> None:
        palette, session, title = self.look.palette, self.look.session, title_of(self.look.session.game)
        canvas.text(title, side.x, side.y + 16, 38, palette.text, weight=800, align=0, width=side.w)
        if session.level.title.lower() != title.lower():
            canvas.text(session.level.title, side.x, side.y + 52, 17, palette.quiet, align=0, width=side.w)
        tools = Rect(side.x, side.bottom - 46, side.w, 46)
        self.look.draw_tools(canvas, tools, frame, *self._tools())

        scores, y = self._scores(), side.y + 160 + _GAP
        for (heading, points), place in zip(
            scores, Rect(side.x, side.y + 78, side.w, 82).columns(len(scores), 6), strict=True
        ):
            score = self._card(canvas, place, heading)
            canvas.text(points, score.cx, score.cy, 32, palette.accent, weight=700, width=score.w)
        if self.aside:
            self.draw_aside(canvas, self._card(canvas, Rect(side.x, y, side.w, 128), self.aside.upper()), frame)
            y += 128 + _GAP
        room = int((tools.y - y - _GAP - 12) // 26)
        rows = [*[("BEST", f"{frame.best:,}")] * (len(scores) == 1), *self._stats()][:room]
        rules = self.rules[: room - len(rows)]
        if rows or rules:
            canvas.rect(Rect(side.x, y, side.w, 12 + 26 * (len(rows) + len(rules))), palette.surface, radius=12)
        for label, shown in rows:
            canvas.text(label, side.x + 16, y + 19, 12, palette.quiet, weight=600, align=0, width=side.w / 2)
            canvas.text(shown, side.right - 16, y + 19, 16, palette.text, weight=700, align=1, width=side.w / 2 - 36)
            y += 26
        for rule in rules:
            draw_sentence(canvas, session.world, rule, side.x + 16, y + 19, 14, side.w - 32)
            y += 26
        about = canvas.wrap(session.level.about or session.game.about, 15, side.w)
        if (tools.y - y - 36) // 21.3 >= len(about):
            paragraph(canvas, about, side.x, y + 26, 15, palette.quiet, 0)

    def draw_bar(self, canvas: Canvas, bar: Rect, frame: Frame) -> None:
        """The figures that there is no room for are left out, the last first."""
        palette, actions = self.look.palette, self._tools()
        tools = Rect(bar.right - 50 * len(actions) + 6, bar.y, 50 * len(actions) - 6, BAR)
        self.look.draw_tools(canvas, tools, frame, *actions)
        figures, right = [*self._scores(), *self._stats()], tools.x - 6
        if self.aside:
            heading = canvas.measure(self.aside.upper(), 11, 600) + 14
            canvas.rect(box := Rect(right - 138 - heading, bar.y, 132 + heading, BAR), palette.surface, radius=10)
            canvas.text(self.aside.upper(), box.x + 11, box.cy, 11, palette.quiet, weight=600, align=0)
            self.draw_aside(canvas, Rect(box.x + heading, box.y, 132, BAR).inset(5), frame)
            right = box.x
        widths = [
            max(64, canvas.measure(label, 11, 600) + 22, canvas.measure(shown, 19, 700) + 22)
            for label, shown in figures
        ]
        while widths and sum(widths) + 6 * len(widths) > right - bar.x - 120:
            widths.pop()
        x = right - sum(widths) - 6 * len(widths)
        canvas.text(
            self.look.session.level.title, bar.x, bar.cy, 24, palette.text, weight=800, align=0, width=x - bar.x - 12
        )
        for (label, shown), width in zip(figures, widths, strict=False):
            canvas.rect(box := Rect(x, bar.y, width, BAR), palette.surface, radius=10)
            canvas.text(label, box.cx, box.y + 12, 11, palette.quiet, weight=600)
            canvas.text(shown, box.cx, box.y + 31, 19, palette.accent, weight=700)
            x += width + 6

    def _tools(self) -> list[str]:
        return ["undo", "restart", *["bot"] * bool(self.look.session.game.bot), "mute", "pause"]

    def _scores(self) -> list[tuple[str, str]]:
        if (session := self.look.session).game.players == 1:
            return [("SCORE", f"{session.score:,}")]
        return [(f"P{player}", f"{points:,}") for player, points in enumerate(session.scores, 1)]

    def _stats(self) -> list[tuple[str, str]]:
        return [
            (name.replace("_", " ").upper(), f"{value:,}" if type(value) is int else str(value))
            for name, value in self.look.session.game.stats(self.look.world).items()
            if name != self.aside.lower()
        ]

    def _card(self, canvas: Canvas, box: Rect, heading: str) -> Rect:
        """Returns the room under its heading."""
        canvas.rect(box, self.look.palette.surface, radius=12)
        canvas.text(heading, box.cx, box.y + 19, 12, self.look.palette.quiet, weight=600)
        return Rect(box.x + 12, box.y + 32, box.w - 24, box.h - 40)
