"""A game's screen, apart from any window."""

from collections.abc import Sequence

from tilewright.core.errors import warn
from tilewright.graphics.frame import Frame
from tilewright.graphics.languages.translation import font_notice
from tilewright.graphics.look import Look, font_of
from tilewright.graphics.look_loading import look_for
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.stage_player import StagePlayer
from tilewright.graphics.ui.drawing import Hint, hint_bar, hints_height
from tilewright.session.session import Session


class HeadlessView:
    """Follows a session tick by tick, as the window does, on a clock of its own."""

    def __init__(self, session: Session, calm: bool = False) -> None:
        self.now, self._session, self._calm = 0.0, session, calm
        self._begin()
        notice = font_notice()
        if notice:
            warn(notice)

    def ticked(self) -> None:
        if self._session.world is self._world:
            self._stages.ticked(self._frame())
        else:
            self._begin()

    def play_out_stages(self) -> None:
        """Move the clock on to where the last stage of this tick begins."""
        while self._stages.is_busy:
            self.now += self._look.stage_seconds
            self._stages.show_next(self._frame())

    def draw(self, canvas: Canvas) -> None:
        self._stages.update(self._frame())
        draw_game(canvas, self._look, self._frame())

    def _begin(self) -> None:
        self._world, self._look = self._session.world, look_for(self._session)
        self._stages = StagePlayer(self._look, shows_stages=not self._calm)

    def _frame(self) -> Frame:
        return Frame(now=self.now, calm=self._calm, best=self._look.session.score, in_stages=self._stages.is_busy)


def draw_game(
    canvas: Canvas,
    look: Look,
    frame: Frame,
    hints: Sequence[Hint] = (),
    covered: bool = False,
    within: Rect | None = None,
) -> None:
    """`within` is the part of the screen to use, in device pixels."""
    canvas.background = look.palette.background
    within, small = within or Rect(0, 0, *canvas.pixels), canvas.small and _has_small_layout(type(look))
    size = look.size[0] * canvas.pixels[0] / within.w, look.size[1] * canvas.pixels[1] / within.h
    (canvas.fit_screen if small else canvas.fit)(*size)
    area = Rect(*(length / canvas.scale for length in within))
    stage = area._replace(h=area.h - hints_height(canvas, hints, area.w - 24))
    canvas.font = font_of(look)
    pointer = canvas.pointer
    if look.look_widgets.has_modal:
        canvas.pointer = None
    (look.draw_small if small else look.draw)(canvas, stage, frame)
    canvas.pointer = pointer
    look.look_widgets.draw_over(canvas, look.palette, stage, look.build_tooltip)
    canvas.font = b""
    if not covered:  # a card has keys of its own
        hint_bar(canvas, hints, Rect(12, 0, area.w - 24, area.h), look.palette.quiet)


def _has_small_layout(kind: type[Look]) -> bool:
    """An inherited `draw_small` does not count, since it would leave out what the look's own `draw` adds."""
    first = next(base for base in kind.__mro__ if "draw" in vars(base) or "draw_small" in vars(base))
    return first is not Look and "draw_small" in vars(first)
