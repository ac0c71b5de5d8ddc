"""Has a look follow its session, and shows a tick that has beats one stage after another."""

from collections import deque
from dataclasses import replace

from tilewright.core.stages import Stage, StageLog
from tilewright.graphics.assets.sample import Audio
from tilewright.graphics.frame import Frame
from tilewright.graphics.look import Look
from tilewright.session.stand_in import at_stage, stand_in_for


class StagePlayer:
    """While stages are shown, the look's session is a stand-in that is put to each stage in turn.

    So a look needs no code for stages, and the game itself is already at the end of its tick. Each method returns the
    sounds to play.
    """

    def __init__(self, look: Look, *, shows_stages: bool = True) -> None:
        self._look, self._session = look, look.session
        self._log = StageLog()
        self._session.world.stage_log = self._log if shows_stages else None
        self._waiting: deque[Stage] = deque()
        self._due = 0.0

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting)

    def ticked(self, frame: Frame) -> list[Audio]:
        """Call this after every tick."""
        self.skip(frame)
        if not self._log.stages:
            return list(self._look.react(frame))
        self._waiting.extend(self._log.stages)
        self._look.session = stand_in_for(self._session)
        return self.show_next(frame)

    def update(self, frame: Frame) -> list[Audio]:
        sounds = []
        while self._waiting and frame.now >= self._due:
            sounds = self.show_next(replace(frame, now=self._due))
        return sounds

    def skip(self, frame: Frame) -> list[Audio]:
        """Go to the end of the tick at once. Only its last stage is heard."""
        sounds = []
        while self._waiting:
            sounds = self.show_next(frame)
        return sounds

    def show_next(self, frame: Frame) -> list[Audio]:
        stage, look = self._waiting.popleft(), self._look
        at_stage(look.session, stage, is_last=not self._waiting)
        sounds = list(look.react(frame))
        self._due = frame.now + look.stage_seconds
        if not self._waiting:
            look.session = self._session
        return sounds
