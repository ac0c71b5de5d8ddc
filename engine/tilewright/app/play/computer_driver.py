"""The computer at a game of turns. It thinks in slices between frames, so the window never freezes."""

import secrets
import time
from collections.abc import Mapping

from tilewright.core.input import Input
from tilewright.search.opponent.choice import Thinking, think
from tilewright.search.opponent.seats import computer_to_move
from tilewright.session.session import Session

_SLICE_SECONDS = 0.012
_LEAST_SECONDS, _LONG_SECONDS = 0.35, 0.6
"""It never answers so quickly that the player misses their own move. After the second time, a banner says why."""


class ComputerDriver:
    def __init__(self, seats: Mapping[int, str]) -> None:
        self.seats = seats
        """The strength of each seat that the computer has."""
        self._salt = secrets.randbits(32)  # or it would answer one opening in the same way in every game
        self._about: tuple[Session, int] | None = None
        self._thinking: Thinking | None = None
        self._move: Input | None = None
        self._seconds = 0.0

    @property
    def has_thought_long(self) -> bool:
        return self._about is not None and self._seconds > _LONG_SECONDS

    def move(self, session: Session, seconds: float) -> Input | None:
        """Think for one frame. Returns the move, if it is the computer's turn and it has made up its mind."""
        strength = computer_to_move(session, self.seats)
        if strength is None:
            self._about = None
            return None
        if self._about != (session, session.tick):
            self._about, self._move, self._seconds = (session, session.tick), None, 0
            self._thinking = think(session, strength, self._salt)
        self._seconds += seconds
        deadline = time.perf_counter() + _SLICE_SECONDS
        try:
            while self._thinking and time.perf_counter() < deadline:
                next(self._thinking)
        except StopIteration as done:
            self._thinking, self._move = None, done.value
        if self._move is None or self._seconds < _LEAST_SECONDS:
            return None
        self._about = None
        return self._move
