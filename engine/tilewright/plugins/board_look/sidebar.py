"""What `BoardLook` shows besides the board: as a panel at its side, or as a bar above it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tilewright.graphics.frame import Frame
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.look import Look, title_of
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.drawing import paragraph
from tilewright.plugins.words.art.words import draw_sentence

SIDE, BAR = 216, 46

_GAP = 12


class Sidebar(NamedTuple):
    look: Look
    rules: Sequence[str]
    aside: str
    draw_aside: Callable[[Canvas, Rect, Frame], None]

    def draw_side(self, canvas: Canvas, side: Rect, frame: Frame) -> None:
        palette, session, title = self.look.palette, self.look.session, title_of(self.look.session.game)
        canvas.text(title, side.x, side.y + 16, 38, palette.text, weight=800, align=0, width=side.w)
        level = tr(session.level.title)
        if level.lower() != title.lower():
            canvas.text(level, side.x, side.y + 52, 17, palette.quiet, align=0, width=side.w)
        tools = Rect(side.x, side.bottom - 46, side.w, 46)
        self.look.draw_tools(canvas, tools, frame, *self._tools())

        scores, y = self._scores(), side.y + 160 + _GAP
        for (heading, points), place in zip(
            scores, Rect(side.x, side.y + 78, side.w, 82).columns(len(scores), 6), strict=True
        ):
            score = self._card(canvas, place, heading)
            canvas.text(points, score.cx, score.cy, 32, palette.accent, weight=700, width=score.w)
        if self.aside:
            self.draw_aside(canvas, self._card(canvas, Rect(side.x, y, side.w, 128), tr(self.aside.upper())), frame)
            y += 128 + _GAP
        room = int((tools.y - y - _GAP - 12) // 26)
        best = [(tr("BEST"), f"{frame.best:,}")] if len(scores) == 1 else []
        rows = [*best, *self._stats()][:room]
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
        about = canvas.wrap(tr(session.level.about or session.game.about), 15, side.w)
        if (tools.y - y - 36) // 21.3 >= len(about):
            paragraph(canvas, about, side.x, y + 26, 15, palette.quiet, 0)

    def draw_bar(self, canvas: Canvas, bar: Rect, frame: Frame) -> None:
        rest = self._draw_tools(canvas, bar, frame, self._tools())
        self._draw_title(canvas, self._draw_figures(canvas, rest, frame, keep=0 if canvas.small else 120))

    def draw_small(self, canvas: Canvas, area: Rect, frame: Frame) -> Rect:
        """Returns the room that is left for the board."""
        bar = area._replace(h=BAR)
        rest = self._draw_tools(canvas, bar, frame, [tool for tool in self._tools() if tool != "mute"])
        if area.h > area.w:
            bar = bar.moved(0, BAR + 6)
            self._draw_figures(canvas, bar, frame, keep=0, fill=True)
        else:
            rest = self._draw_figures(canvas, rest, frame, keep=0)
        self._draw_title(canvas, rest)
        columns = max(1, int(area.w // 150))
        lines = min(4, -(-len(self.rules) // columns))
        for index, rule in enumerate(self.rules[: lines * columns]):
            slot = area.columns(columns, 10)[index % columns]
            y = area.bottom - 22 * (lines - index // columns - 0.5)
            draw_sentence(canvas, self.look.world, rule, slot.x, y, 14, slot.w)
        return Rect(area.x, bar.bottom + 8, area.w, area.bottom - bar.bottom - 8 - 23 * lines)

    def _draw_tools(self, canvas: Canvas, bar: Rect, frame: Frame, actions: Sequence[str]) -> Rect:
        """At the bar's right end. This and the next return what is left of it."""
        width = 50 * len(actions)
        self.look.draw_tools(canvas, Rect(bar.right - width + 6, bar.y, width - 6, BAR), frame, *actions)
        return bar._replace(w=bar.w - width)

    def _draw_figures(self, canvas: Canvas, bar: Rect, frame: Frame, keep: float, fill: bool = False) -> Rect:
        """Figures that there is no room for are left out, the last first."""
        palette, right, figures = self.look.palette, bar.right, [*self._scores(), *self._stats()]
        if self.aside:
            heading = canvas.measure(tr(self.aside.upper()), 11, 600) + 14
            box = Rect(right - 132 - heading, bar.y, 132 + heading, BAR)
            canvas.rect(box, palette.surface, radius=10)
            canvas.text(tr(self.aside.upper()), box.x + 11, box.cy, 11, palette.quiet, weight=600, align=0)
            self.draw_aside(canvas, Rect(box.x + heading, box.y, 132, BAR).inset(5), frame)
            right = box.x - 6
        widths = [
            max(64, canvas.measure(label, 11, 600) + 22, canvas.measure(shown, 19, 700) + 22)
            for label, shown in figures
        ]
        while widths and (spare := right - bar.x - keep - sum(widths) - 6 * (len(widths) - 1)) < 0:
            widths.pop()
        widths = [width + fill * spare / len(widths) for width in widths]
        x = left = right + 6 - sum(widths) - 6 * len(widths)
        for (label, shown), width in zip(figures, widths, strict=False):
            box = Rect(x, bar.y, width, BAR)
            canvas.rect(box, palette.surface, radius=10)
            canvas.text(label, box.cx, box.y + 12, 11, palette.quiet, weight=600)
            canvas.text(shown, box.cx, box.y + 31, 19, palette.accent, weight=700)
            x += width + 6
        return bar._replace(w=left - bar.x - 6)

    def _draw_title(self, canvas: Canvas, bar: Rect) -> None:
        if bar.w > 60:
            title, ink = tr(self.look.session.level.title), self.look.palette.text
            canvas.text(title, bar.x, bar.cy, 24, ink, weight=800, align=0, width=bar.w - 6)

    def _tools(self) -> list[str]:
        game = self.look.session.game
        undo, bot = ["undo"] if game.undo.enabled else [], ["bot"] if game.bot else []
        return [*undo, "restart", *bot, "mute", "pause"]

    def _scores(self) -> list[tuple[str, str]]:
        session = self.look.session
        if session.setup.players == 1:
            return [(tr("SCORE"), f"{session.score:,}")]
        return [(f"P{player}", f"{points:,}") for player, points in enumerate(session.scores, 1)]

    def _stats(self) -> list[tuple[str, str]]:
        return [
            (tr(name.replace("_", " ").upper()), f"{value:,}" if type(value) is int else str(value))
            for name, value in self.look.session.game.stats(self.look.world).items()
            if name != self.aside.lower()
        ]

    def _card(self, canvas: Canvas, box: Rect, heading: str) -> Rect:
        """Returns the room under its heading."""
        canvas.rect(box, self.look.palette.surface, radius=12)
        canvas.text(heading, box.cx, box.y + 19, 12, self.look.palette.quiet, weight=600)
        return Rect(box.x + 12, box.y + 32, box.w - 24, box.h - 40)
