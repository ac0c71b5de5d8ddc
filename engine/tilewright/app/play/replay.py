"""The screen on which a replay plays. It can be paused, stepped, dragged to any moment, and taken over."""

import copy
import time
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

from tilewright.app.input.bindings import PAUSE_KEYS
from tilewright.app.menus.menu import Menu
from tilewright.app.menus.options_menu import open_options
from tilewright.app.play.game_screen import GameScreen
from tilewright.app.play.play_screen import PlayScreen
from tilewright.app.play.playthrough import Playthrough, as_listed
from tilewright.app.shell import Shell
from tilewright.core.errors import InputError
from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.graphics.frame import Frame
from tilewright.graphics.headless import draw_game
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.look import clock_time
from tilewright.graphics.look_loading import look_for
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.controls import Button, Stepper
from tilewright.graphics.ui.drawing import Hint, button, hint_bar, hints_height
from tilewright.session.playback import Playback

_TURNS_PER_SECOND = 4
_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32)
_SEEK_SLICE = 0.03
_TAKE_OVER_KEYS = ("t", "pad:y")
_LEAPS = {"pageup": -1, "pagedown": 1, "pad:leftshoulder": -1, "pad:rightshoulder": 1}
_TIMELINE = "timeline"


def make_showable(playback: Playback, warn: Callable[[str], None]) -> None:
    try:
        look_for(playback.session)
    except InputError as error:  # its theme lay on the machine that recorded it
        warn(tr("The replay is shown in the standard look. {error}", error=error))
        playback.setup = playback.setup.in_standard_look()
        playback.rewind()


def length_of(ticks: int, turn_based: bool) -> str:
    return f"{ticks:,}" if turn_based else clock_time(ticks)


class ReplayScreen(GameScreen):
    def __init__(self, shell: Shell, playback: Playback) -> None:
        make_showable(playback, shell.notices.warn)
        super().__init__(shell, playback.session)
        self._playback, self._speed, self._paused = playback, _SPEEDS.index(1), False
        self._target: int | None = None
        """The tick that it is on its way to."""

    @property
    def frame(self) -> Frame:
        frame = super().frame
        return replace(frame, best=self.look.session.score, between=1 if self._paused else frame.between)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        playback = self._playback
        if self._target is not None:
            self._seek(self._target)
        elif self.shell.top is self and not self._paused and not self._waits_for_stages:
            rate = _TURNS_PER_SECOND if self.session.game.clock.turn_based else TICKS_PER_SECOND
            for _ in range(self.ticks_due(seconds, rate * _SPEEDS[self._speed])):
                if not self._waits_for_stages:
                    self._step()
            if playback.finished:
                self._paused = True
                self._open_menu()

    def key_down(self, key: str) -> bool:
        jumps = {"home": 0, "end": self._playback.ticks}
        jumps |= {key: self._tick + way * max(1, self._length // 10) for key, way in _LEAPS.items()}
        if key in jumps:
            self._go_to(jumps[key])
        elif self.shell.host.printed_on(key) in _TAKE_OVER_KEYS:
            self._take_over()
        else:
            return super().key_down(key)
        return True

    def command(self, command: str) -> None:
        if command == "back":
            self._open_menu()
        elif command == "accept":
            if self._paused and self._playback.finished:
                self._go_to(0)
            self._paused = not self._paused
        elif command == "right" and self._target is None:
            self._paused = True
            self._step()
        elif command in ("left", "right"):
            self._go_to(self._tick + (1 if command == "right" else -1))
        else:
            self._change_speed(1 if command == "up" else -1)

    def press(self, meaning: Hashable, across: float) -> None:
        self.drag(meaning, across, 0, 0)

    def drag(self, meaning: Hashable, across: float, dx: float, dy: float) -> None:
        if meaning == _TIMELINE:
            self._go_to(self._playback.first_tick + round(across * self._length))

    def lift(self, meaning: Hashable) -> None:
        if meaning == "take over":
            self._take_over()
        elif meaning in ("accept", "left", "right", "back", "pause"):
            self.command("back" if meaning == "pause" else str(meaning))

    def hints(self) -> list[Hint]:
        shell = self.shell
        return [
            (shell.caps(("space", "pad:a")), tr("Play") if self._paused else tr("Pause")),
            (shell.menu_caps("left", "right"), tr("Step")),
            (shell.menu_caps("up", "down"), tr("Speed {times}x", times=f"{_SPEEDS[self._speed]:g}")),
            (shell.caps(_TAKE_OVER_KEYS), tr("Take over")),
            (shell.caps(PAUSE_KEYS), tr("Menu")),
        ]

    def draw(self, canvas: Canvas) -> None:
        area, hints = canvas.area, self.hints()
        stacked = area.w < 620
        bar = Rect(12, area.bottom - hints_height(canvas, hints, area.w) - 52 - 44 * stacked, area.w - 24, 44)
        draw_game(canvas, self.look, self.frame, within=Rect(0, 0, canvas.pixels[0], bar.y * canvas.scale - 4))
        self.shell.fit(canvas)
        canvas.rect(Rect(0, bar.y - 8, area.w, area.h), self.palette.background)
        self._draw_controls(canvas, bar.moved(0, 44 * stacked))
        self._draw_timeline(canvas, bar if stacked else Rect(bar.x + 164, bar.y, bar.w - 352, bar.h))
        if self.shell.top is self:
            hint_bar(canvas, hints, area, self.palette.quiet)

    @property
    def _waits_for_stages(self) -> bool:
        return self.stages.is_busy and _SPEEDS[self._speed] <= 1

    @property
    def _tick(self) -> int:
        return self.session.tick if self._target is None else self._target

    @property
    def _length(self) -> int:
        return self._playback.ticks - self._playback.first_tick

    def _draw_controls(self, canvas: Canvas, bar: Rect) -> None:
        icons = {"left": "less", "accept": "play" if self._paused else "pause", "right": "more"}
        for (meaning, icon), box in zip(icons.items(), bar._replace(w=148).columns(3, 5), strict=True):
            button(canvas, self.palette, box, meaning, icon=icon, lit=meaning == "accept")
        button(canvas, self.palette, Rect(bar.right - 176, bar.y, 124, bar.h), "take over", tr("Take over"))
        button(canvas, self.palette, Rect(bar.right - 46, bar.y, 46, bar.h), "back", icon="menu")

    def _draw_timeline(self, canvas: Canvas, box: Rect) -> None:
        palette, ticks, turns = self.palette, self._playback.ticks, self.session.game.clock.turn_based
        track = Rect(box.x + 6, box.cy - 3, box.w - 138, 6)
        played = track._replace(w=track.w * min(1, (self._tick - self._playback.first_tick) / max(1, self._length)))
        canvas.hotspot(track._replace(y=box.y, h=box.h), _TIMELINE)
        canvas.rect(track, palette.text.faded(0.2), radius=3)
        canvas.rect(played, palette.accent, radius=3)
        canvas.rect(Rect.around(played.right, track.cy, 18, 18), palette.accent, radius=9)
        canvas.text(length_of(self._tick, turns), box.right - 64, box.cy, 14, palette.text, align=1, width=54)
        canvas.text(f"/ {length_of(ticks, turns)}", box.right - 60, box.cy, 14, palette.quiet, align=0, width=60)

    def _step(self) -> None:
        if self._playback.seek(self.session.tick + 1):
            if self._playback.session is self.session:
                self.ticked()
            else:
                self.show(self._playback.session)

    def _go_to(self, tick: int) -> None:
        self._paused, self._target = True, min(max(tick, self._playback.first_tick), self._playback.ticks)

    def _seek(self, tick: int, seconds: float = _SEEK_SLICE) -> None:
        deadline = time.perf_counter() + seconds
        while (more := self._playback.seek(tick)) and time.perf_counter() < deadline:
            pass
        self._target = tick if more else None
        self.show(self._playback.session)

    def _take_over(self) -> None:
        """A game that is taken over sets no record, since part of it was played before."""
        shell = self.shell
        self._seek(self._tick, float("inf"))
        playthrough = Playthrough(shell.folder, as_listed(self.session.setup), watched=True)
        playthrough.adopt(copy.deepcopy(self.session))
        playthrough.take_over()
        screen = PlayScreen(shell, playthrough, lambda: shell.close(screen))
        shell.open(screen)
        screen.interrupt()
        shell.notices.mention(tr("You play on from here. The game is saved, but sets no record."))

    def _change_speed(self, step: int) -> None:
        self._speed = min(max(self._speed + step, 0), len(_SPEEDS) - 1)

    def _rewind(self) -> None:
        self._seek(0)
        self._paused = False

    def _open_menu(self) -> None:
        playback, leave = self._playback, partial(self.shell.close, self)
        if playback.diverged_at is not None:
            heading, text = (
                tr("The replay diverged"),
                tr("At tick {tick} it differs from the recording.", tick=f"{playback.diverged_at:,}"),
            )
        else:
            heading = tr("End of the replay") if playback.finished else tr("Paused")
            text = tr(
                "Tick {tick} of {count}, with {points} points.",
                tick=f"{self.session.tick:,}",
                count=f"{playback.ticks:,}",
                points=f"{self.session.score:,}",
            )
        menu = Menu(self.shell, self.palette, heading, [text])
        if playback.finished:
            menu.delay = 0.7
        else:
            speed = Stepper(tr("Speed"), lambda: f"{_SPEEDS[self._speed]:g}x", self._change_speed)
            menu.items = [Button(tr("Resume"), menu.closing(partial(setattr, self, "_paused", False))), speed]
        menu.items += [
            Button(tr("Watch again"), menu.closing(self._rewind)),
            Button(tr("Take over"), menu.closing(self._take_over)),
            Button(tr("Options"), lambda: open_options(menu, [])),
            Button(tr("Quit") if self.shell.panels[0] is self else tr("Leave"), leave),
        ]
        self.shell.open(menu)
