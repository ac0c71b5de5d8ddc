"""Undo: the world's journal, cut into steps.

A *move* is what the player may take back: a turn, a locked piece. A *checkpoint* is a moment that undo may
return to. Undo goes to the last checkpoint before the last move.
"""

import copy
from collections import deque
from typing import Any

from tilewright.core.state import Component, Tally, own_copy
from tilewright.core.world import Changes, World


class UndoStep(Changes):
    encoded: Any = None
    """The step as a save last wrote it, so that an autosave costs only the steps since the one before."""
    kinds: frozenset[type[Component]] = frozenset()
    """The kinds of component that `encoded` holds."""


class History:
    def __init__(self, world: World, limit: int | None) -> None:
        self._world = world
        self.steps: deque[UndoStep] = deque(maxlen=limit)
        self.move_pending = False
        """There has been a move since the last checkpoint."""
        self._owns_last_step = False
        """Copies of a session share their steps, so a step is copied before it is changed."""
        world.cut_journal()

    def __deepcopy__(self, memo: dict[int, Any]) -> "History":
        self._owns_last_step = False
        twin = copy.copy(self)
        twin._world, twin.steps = copy.deepcopy(self._world, memo), self.steps.copy()
        return twin

    @property
    def can_undo(self) -> bool:
        return bool(self.steps) or (self.move_pending and self.steps.maxlen != 0)

    def checkpoint(self) -> None:
        self._add_step(self._world.cut_journal())

    def end_turn(self) -> None:
        """A checkpoint, after a turn that counts as a move if it changed more than a tally."""
        changes = self._world.cut_journal()
        self.move_pending = any(not issubclass(kind, Tally) for _, kind in changes)
        self._add_step(changes)

    def undo(self) -> bool:
        if not self.can_undo:
            return False
        self.checkpoint()
        self._world.apply_and_forget({entry: own_copy(old) for entry, old in self.steps.pop().items()})
        self._owns_last_step = False
        return True

    def _add_step(self, changes: Changes) -> None:
        if self.move_pending:
            self.steps.append(UndoStep(changes))
            self._owns_last_step = True
        elif self.steps and changes:
            if not self._owns_last_step:
                self.steps[-1], self._owns_last_step = UndoStep(self.steps[-1]), True
            last = self.steps[-1]
            last.encoded = None
            for key, old in changes.items():
                if last.setdefault(key, old) is None and self._world.find(*key) is None:
                    del last[key]
        self.move_pending = False
