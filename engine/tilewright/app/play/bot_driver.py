"""A bot at the controls of a window. It thinks in slices between frames, and the game waits for it."""

import time

from tilewright.core.input import Input
from tilewright.session.bot import bot_inputs
from tilewright.session.session import Session

SLICE_SECONDS = 0.005
TURNS_PER_SECOND = 12


class BotDriver:
    def __init__(self, session: Session) -> None:
        self._inputs = bot_inputs(session)
        self._ready: Input | None = None
        self._deadline = 0.0
        self.gave_up = False

    def begin_frame(self) -> None:
        self._deadline = time.perf_counter() + SLICE_SECONDS
        self._think()

    def take(self) -> Input | None:
        """The bot's input for the next tick, if it has made up its mind."""
        self._think()
        ready, self._ready = self._ready, None
        return ready

    def _think(self) -> None:
        while self._ready is None and not self.gave_up and time.perf_counter() < self._deadline:
            try:
                self._ready = next(self._inputs)
            except StopIteration:
                self.gave_up = True
