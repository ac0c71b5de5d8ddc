"""The screen on which a replay plays."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from tilewright.app.bindings import PAUSE_KEYS
from tilewright.app.screens.game_screen import GameScreen
from tilewright.app.screens.items import Button, Stepper
from tilewright.app.screens.menu import Menu
from tilewright.app.screens.options_menu import open_options
from tilewright.app.shell import Shell
from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.session.playback import Playback
from tilewright.view.look import Frame
from tilewright.view.paint.canvas import Canvas
from tilewright.view.paint.widgets import Hint

_TURNS_PER_SECOND = 4
_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32)


class ReplayScreen(GameScreen):
    def __init__(self, shell: Shell, playback: Playback) -> None:
        super().__init__(shell, playback.session)
        self._playback = playback
        self._speed = _SPEEDS.index(1)

    @property
    def frame(self) -> Frame:
        return replace(super().frame, best=self.session.score)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.shell.top is not self:
            return
        rate = _TURNS_PER_SECOND if self.session.game.clock.turn_based else TICKS_PER_SECOND
        for _ in range(self.ticks_due(seconds, rate * _SPEEDS[self._speed])):
            if self._playback.advance():
                self.ticked()
        if self._playback.finished:
            self._open_menu()

    def command(self, command: str) -> None:
        if command in ("accept", "back"):
            self._open_menu()
        else:
            self._change_speed(1 if command in ("right", "up") else -1)

    def lift(self, meaning: Hashable) -> None:
        self._open_menu()

    def hints(self) -> list[Hint]:
        speed = f"Replay speed {_SPEEDS[self._speed]:g}x"
        return [(self.shell.menu_caps("left", "right"), speed), (self.shell.caps(PAUSE_KEYS), "Menu")]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        played = min(1, self.session.tick / max(1, self._playback.ticks))
        canvas.rect(canvas.area._replace(w=canvas.area.w * played, h=5), self.palette.accent)

    def _change_speed(self, step: int) -> None:
        self._speed = min(max(self._speed + step, 0), len(_SPEEDS) - 1)

    def _rewind(self) -> None:
        self._playback.rewind()
        self.show(self._playback.session)

    def _open_menu(self) -> None:
        playback, leave = self._playback, partial(self.shell.close, self)
        if playback.diverged_at is not None:
            heading, text = (
                "The replay diverged",
                f"At tick {playback.diverged_at:,} it differs from the recording.",
            )
        else:
            heading = "End of the replay" if playback.finished else "Paused"
            text = f"Tick {self.session.tick:,} of {playback.ticks:,}, with {self.session.score:,} points."
        menu = Menu(self.shell, self.palette, heading, [text])
        if playback.finished:
            menu.delay, menu.back, menu.back_label = 0.7, leave, "Quit"
        else:
            speed = Stepper("Speed", lambda: f"{_SPEEDS[self._speed]:g}x", self._change_speed)
            menu.items = [Button("Resume", menu.close), speed]
        menu.items += [
            Button("Watch again", menu.closing(self._rewind)),
            Button("Options", lambda: open_options(menu, [])),
            Button("Quit", leave),
        ]
        self.shell.open(menu)
