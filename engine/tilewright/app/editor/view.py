"""The editor's layout: its bars of buttons, the board, the palette, and the rules in force."""

from collections.abc import Collection, Mapping

from tilewright.app.editor.board_view import BoardView
from tilewright.app.editor.draft import Draft
from tilewright.app.editor.preview import Preview
from tilewright.app.editor.shelf import Shelf
from tilewright.app.editor.tools import Tools
from tilewright.app.shell import Shell
from tilewright.core.geometry import Cell
from tilewright.graphics.languages.translation import tr, tr_later, trn, word_label
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import ALARM
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.drawing import FINGER, Hint, button, hint_bar, hints_height, paragraph, shortened

TOOLS = {
    **{"paint": "brush", "line": "line", "frame": "frame", "block": "block", "fill": "fill", "erase": "cross"},
    **{"select": "select", "turn": "clockwise", "details": "sliders", "pan": "pan"},
}
"""With their icons."""
_COMMANDS = {"undo": "undo", "redo": "redo", "test": "play", "solve": "bulb", "save": "check", "level": "menu"}
_ALWAYS_HINTED = ("search", "pick", "stack", "undo", "test", "solve", "save", "level")
_SAID = (
    *(tr_later("Paint"), tr_later("Line"), tr_later("Frame"), tr_later("Block"), tr_later("Fill")),
    *(tr_later("Erase"), tr_later("Turn"), tr_later("Details"), tr_later("Pan"), tr_later("Stack")),
    *(tr_later("Redo"), tr_later("Test"), tr_later("Solve"), tr_later("Save"), tr_later("Pick")),
    *(tr_later("Tool"), tr_later("Copy"), tr_later("Cut")),
)
"""Names that reach the screen from a tool's or a command's own."""
_SIDE = 266


class EditorView:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.preview, self.tools, self.board = draft, Preview(draft), Tools(draft), BoardView()
        self.shelf = Shelf(self.preview, self.tools)
        self.marked: Collection[Cell] = ()

    def draw(self, canvas: Canvas, shell: Shell, keys: Mapping[str, str]) -> None:
        """`keys` has the cap of each command's key."""
        gap, hints = 6 if canvas.small else 14, self._hints(shell, keys)
        area = canvas.area.inset(gap)
        top = self._draw_bars(canvas, area, keys) + gap / 2
        body = Rect(area.x, top, area.w, area.bottom - top - hints_height(canvas, hints, area.w) * 0.8)
        if body.w < body.h * 1.05:
            side = Rect(body.x, body.bottom - 236, body.w, 236)
            stage, shelf = body._replace(h=body.h - side.h), side._replace(h=side.h - 48)
        else:
            side = Rect(body.right - _SIDE, body.y, _SIDE, body.h)
            stage, shelf = (
                body._replace(w=body.w - _SIDE - gap),
                side._replace(h=side.h - (48 if canvas.small else 170)),
            )
        self.board.draw(canvas, stage._replace(h=stage.h - 48), self.draft.board, self.preview, self.tools, self.marked)
        self._draw_board_buttons(canvas, Rect(stage.x, stage.bottom - 46, stage.w, FINGER))
        y = self.shelf.draw(canvas, shelf, shell) + 6
        self._draw_rules(canvas, Rect(side.x + 4, y, side.w - 8, side.bottom - y))
        hint_bar(canvas, hints, area._replace(h=area.h + gap), self.preview.look.palette.quiet)

    def _hints(self, shell: Shell, keys: Mapping[str, str]) -> list[Hint]:
        if shell.using_touch:
            return []
        hints: list[Hint] = [
            (shell.menu_caps("left", "right", "up", "down"), tr("Cursor")),
            ([keys["apply"]], tr("Apply")),
        ]
        hints.append(([keys["previous"], keys["next"]], tr("Thing")))
        return hints + [([keys[name]], tr(name.capitalize())) for name in (*_ALWAYS_HINTED, "tool") if name in keys]

    def _draw_bars(self, canvas: Canvas, area: Rect, keys: Mapping[str, str]) -> float:
        palette, draft, wide = self.preview.look.palette, self.draft, area.w > 880
        width = 590 if wide else len(_COMMANDS) * (FINGER + 5) - 5
        commands = Rect(area.right - width, area.y, width, FINGER)
        mark = " •" if draft.now != draft.saved else ""
        room = commands.x - area.x - 64
        button(canvas, palette, Rect(area.x, area.y, FINGER, FINGER), "leave", icon="less")
        title = shortened(canvas, draft.now.level.title, 22, room - 16, 700) + mark if room > 40 else mark
        canvas.text(title, area.x + 54, commands.cy, 22, palette.text, weight=700, align=0)
        if room >= FINGER:
            canvas.hotspot(Rect(area.x + 48, area.y, room, FINGER), "title")
        enabled = {"undo": bool(draft.past), "redo": bool(draft.future)}
        for (name, icon), box in zip(_COMMANDS.items(), commands.columns(len(_COMMANDS), 5), strict=True):
            button(canvas, palette, box, name, tr(name.capitalize()) * wide, icon=icon, enabled=enabled.get(name, True))
        return self._draw_tools(canvas, Rect(area.x, commands.bottom + 6, area.w, 56 if wide else FINGER), keys) + 2

    def _draw_tools(self, canvas: Canvas, row: Rect, keys: Mapping[str, str]) -> float:
        """In two rows where one would leave no room for their names. Returns where they end."""
        palette, tools, is_roomy = self.preview.look.palette, {**TOOLS, "stack": "stack"}, row.h > FINGER
        rows = [row] if row.w >= 56 * len(tools) else [row, row.moved(0, row.h + 3)]
        boxes = [box for one in rows for box in one.columns(-(-len(tools) // len(rows)), 5 if is_roomy else 3)]
        for (name, icon), box in zip(tools.items(), boxes, strict=False):
            lit = self.tools.on_top if name == "stack" else name == self.tools.tool
            ink, size = palette.on_accent if lit else palette.text, 13 if is_roomy else 11
            button(canvas, palette, box, name, lit=lit)
            canvas.icon(icon, box.cx, box.y + box.h * 0.34, box.h * 0.4, ink)
            canvas.text(tr(name.capitalize()), box.cx, box.y + box.h * 0.77, size, ink, width=box.w - 4)
            if is_roomy:
                canvas.text(keys.get(name, ""), box.right - 7, box.y + 11, 11, ink.faded(0.6), align=1)
        return rows[-1].bottom

    def _draw_board_buttons(self, canvas: Canvas, bar: Rect) -> None:
        palette, draft, tools = self.preview.look.palette, self.draft, self.tools
        zooms = Rect(bar.right - 142, bar.y, 142, bar.h)
        for name, icon, box in zip(
            ("zoom out", "fit", "zoom in"), ("minus", "select", "plus"), zooms.columns(3, 4), strict=True
        ):
            button(canvas, palette, box, name, icon=icon)
        room = bar._replace(w=min(bar.w - 148, 300))
        if tools.tool == "select":
            for name, box in zip(("copy", "cut", "paste"), room.columns(3, 4), strict=True):
                button(canvas, palette, box, name, tr(name.capitalize()), enabled=name != "paste" or tools.can_paste)
        else:
            size, maps = room.columns(2, 4)
            button(canvas, palette, size, "size", "{} x {}".format(*draft.board.size))
            if len(draft.now.boards) > 1:
                button(canvas, palette, maps, "next map", draft.map, icon="swap")

    def _draw_rules(self, canvas: Canvas, box: Rect) -> None:
        palette, problem, stored = self.preview.look.palette, self.preview.problem, len(self.draft.now.level.solutions)
        facts = (
            trn("{count} solution stored", "{count} solutions stored", stored) if stored else tr("No solutions stored")
        )
        lines = (
            canvas.wrap(problem, 14, box.w)
            if problem
            else [" ".join(map(word_label, rule.split())) for rule in self.preview.rules]
        )
        room = max(1, int(box.h // 20))
        if room > 3:
            box, room = box._replace(y=paragraph(canvas, [facts], box.x, box.y, 14, palette.quiet, 0)), room - 1
        if len(lines) > room and not problem:
            lines[room - 1 :] = [tr("and {count} more", count=len(lines) - room + 1)]
        paragraph(
            canvas,
            [shortened(canvas, line, 14, box.w) for line in lines[:room]],
            box.x,
            box.y,
            14,
            ALARM if problem else palette.text,
            0,
        )
