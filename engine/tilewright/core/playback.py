"""Plays a replay again, and finds the tick at which it diverges."""

from pathlib import Path

from tilewright.core.formats import ReplayFile, read_stored
from tilewright.core.game import Game
from tilewright.core.script import inputs
from tilewright.core.session import MARK_BYTES, Session
from tilewright.core.setup import Setup


class Playback:
    def __init__(self, path: Path, game: Game | None = None) -> None:
        self.path = path
        self._file = read_stored(path, ReplayFile)
        self.setup = Setup.restored(self._file.setup, path, game)
        self.ticks = max(0, len(self._file.trail) // MARK_BYTES - 1)
        self.rewind()

    def rewind(self) -> None:
        self.session = Session.from_setup(self.setup)
        self._inputs = inputs(self.session.parse(self._file.inputs, f"{self.path}: inputs"))
        self.diverged_at: int | None = None
        self.finished = False
        self._compare()

    def advance(self) -> bool:
        """Play one tick. False once the replay has ended or diverged."""
        if self.finished:
            return False
        given = next(self._inputs, None)
        if given is not None and self.session.step(given):
            self._compare()
            return True
        self.finished = True
        if given is not None or self.session.tick < self.ticks:
            self.diverged_at = self.session.tick + 1
        elif self.session.hash != self._file.hash:
            self.diverged_at = self.session.tick
        elif self._file.crash:  # it fails again, for as long as the fault is there
            self.session.play_steps(self.session.parse(self._file.crash, f"{self.path}: crash"))
        return False

    def run(self) -> None:
        while self.advance():
            pass

    def _compare(self) -> None:
        start = self.session.tick * MARK_BYTES
        if self._file.trail[start : start + MARK_BYTES] != self.session.mark:
            self.diverged_at, self.finished = self.session.tick, True
