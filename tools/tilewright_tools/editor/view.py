"""What the editor shows: the board under a cursor, the palette, the tools, and the rules in force."""

from collections.abc import Mapping

from tilewright.app.screens.menu import scrolled
from tilewright.levels.model import Placed
from tilewright.view import Canvas, Color, Frame, Look, Rect, button, paragraph
from tilewright.view.paint.widgets import Hint, hint_bar, hints_height
from tilewright_tools.editor.draft import Cell, Draft

_ROOM = (900, 720)
_TOOLS = {"paint": "brush", "erase": "cross", "fill": "fill", "move": "swap", "turn": "clockwise"}
_SMALLEST_CELL, _SIDE, _MARGIN, _PER_ROW = 22, 266, 18, 7
_ALARM = Color.of("#e5484d")


class EditorView:
    def __init__(self, draft: Draft, look: Look) -> None:
        self.draft, self.look, self.names = draft, look, draft.first.palette
        self.tool, self.chosen, self.on_top = "paint", 0, False
        self.cursor: Cell = (0, 0)
        self.lifted: Cell | None = None
        self.rules: list[str] = []
        self.problem = ""
        self._corner, self._shown, self._first_row = (0, 0), (1, 1), 0

    def move_cursor(self, dx: int, dy: int) -> None:
        """It also brings the cursor back onto a board that has shrunk."""
        width, height = self.draft.size
        self.cursor = min(max(self.cursor[0] + dx, 0), width - 1), min(max(self.cursor[1] + dy, 0), height - 1)
        if self.lifted and not (self.lifted[0] < width and self.lifted[1] < height):
            self.lifted = None

    def scroll(self, dx: int, dy: int) -> None:
        self.move_cursor(dx * self._shown[0], dy * self._shown[1])

    def next_thing(self, step: int) -> None:
        self.chosen = (self.chosen + step) % max(1, len(self.names))
        self.tool = self.tool if self.tool == "fill" else "paint"

    def pick(self) -> None:
        """Take the thing under the cursor as the one to paint."""
        if (stack := self.draft.at(self.cursor)) and stack[-1].name in self.names:
            self.next_thing(self.names.index(stack[-1].name) - self.chosen)

    def draw(self, canvas: Canvas, keys: Mapping[str, str]) -> None:
        """`keys` has the cap of each command's key."""
        canvas.fit(*_ROOM)
        hints: list[Hint] = [(["left", "right", "up", "down"], "Cursor"), ([keys["apply"]], "Apply")]
        hints.append(([keys["previous"], keys["next"]], "Thing"))
        hints += [
            ([key], name.capitalize())
            for name, key in reversed(list(keys.items()))
            if name not in ("apply", "previous", "next")
        ]
        area = canvas.area.inset(_MARGIN)
        body = Rect(area.x, area.y + 104, area.w, canvas.area.h - area.y - 108 - hints_height(canvas, hints, area.w))
        self._draw_bars(canvas, area)
        self._draw_board(canvas, body._replace(w=body.w - _SIDE - _MARGIN))
        self._draw_side(canvas, Rect(body.right - _SIDE, body.y, _SIDE, body.h))
        hint_bar(canvas, hints, area._replace(h=area.h + _MARGIN), self.look.palette.quiet)

    def _draw_bars(self, canvas: Canvas, area: Rect) -> None:
        palette, draft = self.look.palette, self.draft
        title = draft.path.name + " (not saved)" * (draft.now != draft.saved)
        canvas.text(title, area.x, area.y + 20, 22, palette.text, weight=700, align=0, width=area.w - 470)
        commands = {"test": "play", "solve": "bulb", "save": "check", "level": "menu"}
        for (name, icon), box in zip(
            commands.items(), Rect(area.right - 450, area.y, 450, 40).columns(4, 6), strict=True
        ):
            enabled = name != "solve" or draft.game.clock.turn_based
            button(canvas, palette, box, name, name.capitalize(), icon=icon, enabled=enabled)
        boxes = Rect(area.x, area.y + 50, area.w, 40).columns(8, 6)
        for (name, icon), box in zip(_TOOLS.items(), boxes, strict=False):
            button(canvas, palette, box, name, name.capitalize(), icon=icon, lit=name == self.tool)
        button(canvas, palette, boxes[5], "stack", "Stack", icon="check" * self.on_top, lit=self.on_top)
        button(canvas, palette, boxes[6], "undo", "Undo", icon="undo", enabled=bool(draft.past))
        button(canvas, palette, boxes[7], "redo", "Redo", icon="redo", enabled=bool(draft.future))

    def _draw_board(self, canvas: Canvas, room: Rect) -> None:
        palette, (width, height), inner = self.look.palette, self.draft.size, room.inset(14)
        cell = canvas.snap(min(72, max(_SMALLEST_CELL, min(inner.w / width, inner.h / height)))) or 1
        columns, rows = self._shown = min(width, int(inner.w / cell + 1e-6)), min(height, int(inner.h / cell + 1e-6))
        left, top = self._corner = (
            scrolled(self._corner[0], self.cursor[0], columns, width),
            scrolled(self._corner[1], self.cursor[1], rows, height),
        )
        board = Rect.around(room.cx, room.cy, columns * cell, rows * cell)
        places = {
            (left + x, top + y): Rect(board.x + x * cell, board.y + y * cell, cell, cell)
            for y in range(rows)
            for x in range(columns)
        }
        canvas.rect(board.inset(-4), palette.control, radius=8)
        for place, box in places.items():
            canvas.rect(box.inset(0.5), palette.background.mixed(palette.text, 0.04))
            canvas.hotspot(box, place)
        self.look.draw_scenery(canvas, board, Frame(), Rect(left, top, columns, rows))
        for place, box in places.items():
            with canvas.layer(opacity=0.35 if place == self.lifted else 1):
                for thing in self.draft.at(place):
                    self.look.draw_thing(canvas, box, thing)
        if under := places.get(self.cursor):
            carried = self.draft.at(self.lifted) if self.lifted else ()
            brush = [Placed(name) for name in self.names[self.chosen :][:1] if self.tool in ("paint", "fill")]
            with canvas.layer(opacity=0.4):
                for thing in carried or ([] if self.draft.at(self.cursor) else brush):
                    self.look.draw_thing(canvas, under, thing)
            canvas.rect(under.inset(-2), palette.accent, radius=6, border=3)
        for way, x, y, more in (
            ("left", board.x - 12, board.cy, left > 0),
            ("right", board.right + 12, board.cy, left + columns < width),
            ("up", board.cx, board.y - 12, top > 0),
            ("down", board.cx, board.bottom + 12, top + rows < height),
        ):
            if more:
                button(canvas, palette, Rect.around(x, y, 28, 28), way, icon=way, lit=True)

    def _draw_side(self, canvas: Canvas, side: Rect) -> None:
        palette, all_rows = self.look.palette, -(-len(self.names) // _PER_ROW)
        pitch = (side.w - 16) / _PER_ROW
        rows = min(all_rows, int((side.h - 190) // pitch))
        first = self._first_row = scrolled(self._first_row, self.chosen // _PER_ROW, rows, all_rows)
        shelf = side._replace(h=rows * pitch + 46)
        canvas.rect(shelf, palette.control, radius=12)
        canvas.text(
            "".join(self.names[self.chosen :][:1]), shelf.x + 12, shelf.y + 20, 15, palette.text, align=0, width=170
        )
        for index in range(first * _PER_ROW, min(len(self.names), (first + rows) * _PER_ROW)):
            box = Rect(
                shelf.x + 8 + index % _PER_ROW * pitch, shelf.y + 38 + (index // _PER_ROW - first) * pitch, pitch, pitch
            )
            self.look.draw_thing(canvas, box.inset(2), Placed(self.names[index]))
            if canvas.hotspot(box, index) or index == self.chosen:
                canvas.rect(
                    box.inset(-1), palette.accent.faded(1 if index == self.chosen else 0.5), radius=8, border=2.5
                )
        for icon, x, index in (("up", 60, first * _PER_ROW - 1), ("down", 30, (first + rows) * _PER_ROW)):
            if 0 <= index < len(self.names):
                button(canvas, palette, Rect(shelf.right - x - 2, shelf.y + 6, 26, 26), index, icon=icon, lit=True)

        stored = len(self.draft.now.solutions)
        facts = f"{self.draft.size[0]} x {self.draft.size[1]}, {stored or 'no'} solution{'s' * (stored != 1)} stored"
        y = paragraph(canvas, [facts], side.x + 4, shelf.bottom + 8, 14, palette.quiet, 0) + 4
        lines = canvas.wrap(self.problem, 14, side.w - 8) if self.problem else [rule.upper() for rule in self.rules]
        room = max(1, int((side.bottom - y) // 20))
        if len(lines) > room:
            lines[room - 1 :] = [f"and {len(lines) - room + 1} more"]
        paragraph(canvas, lines, side.x + 4, y, 14, _ALARM if self.problem else palette.text, 0)
