"""A session on screen: its look, its clock and its sounds. Playing and watching both stand on this."""

from collections.abc import Sequence

from tilewright.app.app_screen import AppScreen
from tilewright.app.shell import Shell
from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.graphics.assets.sample import Audio
from tilewright.graphics.frame import Frame
from tilewright.graphics.headless import draw_game
from tilewright.graphics.look_loading import look_for
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.stage_player import StagePlayer
from tilewright.graphics.ui.drawing import Hint
from tilewright.session.session import Session

LONGEST_FRAME = 8 / TICKS_PER_SECOND
"""After a stall the game catches up this much and no more, so that a hiccup does not play it blind."""


class GameScreen(AppScreen):
    fills_window = True
    clock_always_runs = False
    """Even under a menu, in a real-time game."""

    def __init__(self, shell: Shell, session: Session) -> None:
        self._now = 0.0
        self._owed = 0.0
        self.show(session)
        super().__init__(shell, self.palette, "game")

    def show(self, session: Session) -> None:
        self.session = session
        self.look = look_for(session)
        self.palette, self.tune = self.look.palette, self.look.tune
        self.stages = StagePlayer(self.look, shows_stages=self.shows_stages)
        self._shown = session.world

    @property
    def shows_stages(self) -> bool:
        return True

    @property
    def frame(self) -> Frame:
        options = self.shell.options
        between = min(1, max(0, self._owed)) if self.session.status == "playing" else 1
        return Frame(
            now=self._now,
            calm=options.reduced_motion,
            muted=options.mute,
            between=between,
            in_stages=self.stages.is_busy,
        )

    def game_shown(self) -> Session:
        return self.session

    def hints(self) -> list[Hint]:
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        is_paused = self.shell.top is not self and self.session.status == "playing" and not self.clock_always_runs
        if not is_paused or self.session.game.clock.turn_based:
            self._now += seconds
        if self.stages.is_busy and not self.shell.inspector.is_paused:
            self._hear(self.stages.update(self.frame))

    def ticks_due(self, seconds: float, rate: float) -> int:
        self._owed += min(seconds, LONGEST_FRAME) * rate
        due = int(self._owed + 1e-6)
        self._owed -= due
        return due

    def ticked(self) -> None:
        """Let the look follow the tick that was just played."""
        if self.session.world is not self._shown:
            self.show(self.session)
            return
        self._hear(self.stages.ticked(self.frame))

    def skip_stages(self) -> None:
        if self.stages.is_busy:
            self._hear(self.stages.skip(self.frame))

    def show_next_stage(self) -> None:
        self._hear(self.stages.show_next(self.frame))

    def _hear(self, sounds: Sequence[Audio]) -> None:
        """The look has just reacted to a tick or a stage."""
        for sound in sounds:
            self.shell.play(sound)
        self.tune = self.look.tune
        if self.shell.profiler.shown:
            self.shell.inspector.note(self.look.session)

    def draw(self, canvas: Canvas) -> None:
        docked = self.shell.docked
        if docked:
            draw_game(
                canvas, self.look, self.frame, within=Rect(0, 0, canvas.pixels[0], max(1, canvas.pixels[1] - docked))
            )
        else:
            draw_game(canvas, self.look, self.frame, self.hints(), covered=self.shell.top is not self)
