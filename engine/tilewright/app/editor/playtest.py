"""Plays a draft. A win can be kept as its solution."""

from tilewright.app.app_screen import AppScreen
from tilewright.app.editor.draft import Draft
from tilewright.app.menus.menu import Menu
from tilewright.app.play.play_screen import PlayScreen
from tilewright.app.play.playthrough import Playthrough
from tilewright.app.trace_view import TraceView
from tilewright.graphics.headless import draw_game
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.controls import Button
from tilewright.graphics.ui.displays import KeyHints, Text
from tilewright.graphics.ui.drawing import Hint
from tilewright.graphics.ui.interface import Interface
from tilewright.graphics.ui.layout import Column, Panel

TEST_KEY = "t"

_TRACE_WIDTH, _WIDE_ENOUGH, _MOST_LINES = 270, 800, 14


class Playtest(PlayScreen):
    def __init__(self, editor: AppScreen, draft: Draft) -> None:
        setup = draft.setup()
        super().__init__(editor.shell, Playthrough(editor.shell.folder, setup, setup.seed, keeps=False), self.leave)
        self._draft, self.name = draft, "playtest"  # the game that was copied may still lie under the editor
        self._trace = TraceView()
        self._trace.hear_start(self.session)
        self._has_reasons = bool(self._trace.lines)

    @property
    def trace(self) -> TraceView | None:
        return super().trace or (self._trace if self._has_reasons else None)

    def draw(self, canvas: Canvas) -> None:
        """The reasons stand beside the game, in a window that is wide enough for both."""
        area = canvas.area
        if self.trace is not self._trace or self.shell.using_touch or area.w < _WIDE_ENOUGH:
            super().draw(canvas)
            return
        stage = Rect(0, 0, (area.w - _TRACE_WIDTH) * canvas.scale, canvas.pixels[1])
        draw_game(canvas, self.look, self.frame, within=stage)
        self.shell.fit(canvas)
        whole = Column(Panel(KeyHints(self.hints()[-1:]), Text("", size=6)), self._trace.widget(_MOST_LINES))
        side = Rect(area.right - _TRACE_WIDTH, area.y, _TRACE_WIDTH, area.h)
        canvas.rect(side, self.palette.background)
        Interface(lambda: whole).draw(canvas, self.palette, side.inset(8))

    def key_down(self, key: str) -> bool:
        if key == "escape" or (self.shell.host.printed_on(key) == TEST_KEY and not self.bindings.action(key)):
            self.leave()
            return True
        return super().key_down(key)

    def hints(self) -> list[Hint]:
        return [*super().hints()[:-1], ([TEST_KEY.upper()], tr("Back to the editor"))]

    def open_ending(self) -> None:
        won = self.session.status == "won"
        menu = Menu(self.shell, self.palette, tr("It can be won") if won else tr("Lost"))
        menu.items = [Button(tr("Keep as the solution"), self._keep)] if won else []
        menu.items += [Button(tr("Back to the editor"), self.leave), Button(tr("Try again"), self.restart)]
        menu.delay, menu.back, menu.back_label = 0.4, self.leave, tr("Editor")
        self.shell.open(menu)

    def _keep(self) -> None:
        self._draft.keep_solution(self.session.script)
        self.leave()
