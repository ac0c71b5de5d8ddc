"""A game's screen, apart from any window."""

from collections.abc import Sequence

from tilewright.session.session import Session
from tilewright.view.look import Frame, Look, font_of, look_of
from tilewright.view.paint.canvas import Canvas
from tilewright.view.paint.geometry import Rect
from tilewright.view.paint.widgets import Hint, hint_bar, hints_height


class HeadlessView:
    """Follows a session tick by tick, as the window does, on a clock of its own."""

    def __init__(self, session: Session, calm: bool = False) -> None:
        self.now, self._session, self._calm = 0.0, session, calm
        self._world, self._look = session.world, look_of(session.game)(session)

    def ticked(self) -> None:
        if self._session.world is self._world:
            list(self._look.react(self._frame()))
        else:
            self._world, self._look = self._session.world, type(self._look)(self._session)

    def draw(self, canvas: Canvas) -> None:
        draw_game(canvas, self._look, self._frame())

    def _frame(self) -> Frame:
        return Frame(now=self.now, calm=self._calm, best=self._session.score)


def draw_game(canvas: Canvas, look: Look, frame: Frame, hints: Sequence[Hint] = (), covered: bool = False) -> None:
    canvas.background = look.palette.background
    canvas.fit(*look.size)
    area = canvas.area
    stage = Rect(0, 0, area.w, area.h - hints_height(canvas, hints, area.w - 24) * bool(hints))
    canvas.font = font_of(look)
    look.draw(canvas, stage, frame)
    canvas.font = b""
    if not covered:  # a card has keys of its own
        hint_bar(canvas, hints, Rect(12, 0, area.w - 24, area.h), look.palette.quiet)
