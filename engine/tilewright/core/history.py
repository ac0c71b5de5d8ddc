"""Undo: the world's journal, cut into steps.

Two things shape it. A *deed* is what the player may take back: a move, a locked piece. A *rest* is a moment
that undo may return to. Undo goes to the last rest before the last deed.
"""

from collections import deque

from tilewright.core.world import Changes, World
from tilewright.state import Tally


class Step(Changes):
    encoded: object = None
    """As a save last wrote it, so that an autosave costs only the steps since the one before."""


class History:
    def __init__(self, world: World, limit: int | None) -> None:
        self._world = world
        self.steps: deque[Step] = deque(maxlen=limit)
        self.deed_pending = False
        """There has been a deed since the last rest."""
        world.cut_journal()

    @property
    def can_undo(self) -> bool:
        return bool(self.steps) or (self.deed_pending and self.steps.maxlen != 0)

    def rest(self) -> None:
        self._file(self._world.cut_journal())

    def end_turn(self) -> None:
        """A rest, after a turn that counts as a deed if it changed more than a tally."""
        changes = self._world.cut_journal()
        self.deed_pending = any(not issubclass(kind, Tally) for _, kind in changes)
        self._file(changes)

    def undo(self) -> bool:
        if not self.can_undo:
            return False
        self.rest()
        self._world.leap(self.steps.pop())
        return True

    def _file(self, changes: Changes) -> None:
        if self.deed_pending:
            self.steps.append(Step(changes))
        elif self.steps:
            last = self.steps[-1]
            last.encoded = None
            for key, old in changes.items():
                if last.setdefault(key, old) is None and self._world.find(*key) is None:
                    del last[key]
        self.deed_pending = False
