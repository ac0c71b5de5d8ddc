"""Plays a replay again, and finds the tick at which it diverges."""

import copy
from itertools import islice
from pathlib import Path

from tilewright.core.script import inputs
from tilewright.session.game import Game
from tilewright.session.session import CHECKSUM_BYTES, Session
from tilewright.session.setup import Setup
from tilewright.storage.replays import ReplayFile
from tilewright.storage.stored_file import read_stored

_MOST_MARKS, _CLOSEST_MARKS = 40, 300


class Playback:
    def __init__(self, path: Path, game: Game | None = None) -> None:
        self.path = path
        self._file = read_stored(path, ReplayFile, "replay")
        self.setup = Setup.restored(self._file.setup, path, game)
        self.ticks = max(0, len(self._file.checksums) // CHECKSUM_BYTES - 1)
        self.rewind()

    def rewind(self) -> None:
        start = Session.from_setup(self.setup)
        self._steps = start.parse(self._file.inputs, f"{self.path}: inputs")
        self._marks: list[Session] = []
        """Copies from along the way, to go back to."""
        self._stand_at(start)

    def seek(self, tick: int) -> bool:
        """Take one step towards that tick, back or on. True while there is more to do."""
        mark = next((one for one in reversed(self._marks) if one.tick <= tick), None)
        if tick < self.session.tick or (mark and mark.tick > self.session.tick + 1):
            self._stand_at(copy.deepcopy(mark) if mark else Session.from_setup(self.setup))
            return True
        last = self._marks[-1].tick if self._marks else 0
        if self.session.tick >= last + max(_CLOSEST_MARKS, self.ticks // _MOST_MARKS) and not self.finished:
            self._marks.append(copy.deepcopy(self.session))
        return self.session.tick < tick and self.advance()

    def _stand_at(self, session: Session) -> None:
        self.session, self._inputs = session, islice(inputs(self._steps), session.tick, None)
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
        start = self.session.tick * CHECKSUM_BYTES
        if self._file.checksums[start : start + CHECKSUM_BYTES] != self.session.checksum:
            self.diverged_at, self.finished = self.session.tick, True
