"""Plays a replay again, and finds the tick at which it diverges."""

import copy
from itertools import islice
from pathlib import Path

from tilewright.core.errors import InputError
from tilewright.core.files.stored import read_stored
from tilewright.core.script import inputs
from tilewright.session.game import Game
from tilewright.session.saves.old_formats import hash_in_replay_of_format_1
from tilewright.session.saves.origin import Origin, as_described
from tilewright.session.saves.replay_format import CHECKSUM_BYTES, ReplayFile
from tilewright.session.saves.stored_setups import restored_setup
from tilewright.session.session import Session

_MOST_MARKS, _CLOSEST_MARKS = 40, 300


class Playback:
    def __init__(self, path: Path, game: Game | None = None) -> None:
        self.path = path
        self._file = read_stored(path, ReplayFile, "replay")
        self.setup = restored_setup(self._file.setup, path, game)
        self.first_tick = self._file.start.tick if self._file.start else 0
        """Above 0 for a replay that begins with a saved game."""
        self.ticks = self.first_tick + self._file.ticks
        """The last tick."""
        self.rewind()

    def rewind(self) -> None:
        start = self._start()
        self._steps = start.parse(self._file.inputs, f"{self.path}: inputs")
        self._marks: list[Session] = []
        """Copies from along the way, to go back to."""
        self._stand_at(start)

    def seek(self, tick: int) -> bool:
        """Take one step towards that tick, back or on. True while there is more to do."""
        tick = max(tick, self.first_tick)
        mark = next((one for one in reversed(self._marks) if one.tick <= tick), None)
        if tick < self.session.tick or (mark and mark.tick > self.session.tick + 1):
            self._stand_at(copy.deepcopy(mark) if mark else self._start())
            return True
        last = self._marks[-1].tick if self._marks else self.first_tick
        if self.session.tick >= last + max(_CLOSEST_MARKS, self.ticks // _MOST_MARKS) and not self.finished:
            self._marks.append(copy.deepcopy(self.session))
        return self.session.tick < tick and self.advance()

    def _start(self) -> Session:
        start = self._file.start
        if start:
            setup = as_described(self.setup, start.state, str(self.path))
            origin = Origin(setup, start.state, "", start.tick, start.started, start.undone)
            return Session.from_origin(origin, str(self.path))
        try:
            return Session.from_setup(self.setup)
        except InputError as error:
            raise type(error)(f"{self.path}: {error}") from None

    def _hash(self) -> str:
        """The session's hash, as the replay's own format works it out."""
        if self._file.format == 1:
            return hash_in_replay_of_format_1(self.setup, self.session.world)
        return self.session.hash

    def _stand_at(self, session: Session) -> None:
        self.session, self._inputs = session, islice(inputs(self._steps), session.tick - self.first_tick, None)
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
        elif self._hash() != self._file.hash:
            self.diverged_at = self.session.tick
        elif self._file.crash:  # it fails again, for as long as the fault is there
            self.session.play_steps(self.session.parse(self._file.crash, f"{self.path}: crash"))
        return False

    def run(self) -> None:
        while self.advance():
            pass

    def _compare(self) -> None:
        start = (self.session.tick - self.first_tick) * CHECKSUM_BYTES
        if self._file.checksums[start : start + CHECKSUM_BYTES] != bytes.fromhex(self._hash())[-CHECKSUM_BYTES:]:
            self.diverged_at, self.finished = self.session.tick, True
