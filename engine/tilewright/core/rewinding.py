"""Plays ticks on a world that may have to be taken back, as a guess at another player's input or a search's try is."""

from collections.abc import Sequence

from tilewright.core.input import Input
from tilewright.core.schedule import System, run
from tilewright.core.world import Changes, World


class Rewinder:
    """It cuts the world's journal for its own marks, so the world must not have an undo history as well."""

    def __init__(self, world: World, systems: Sequence[System]) -> None:
        self.world, self._systems = world, systems
        self._marks: list[tuple[Changes, int]] = []
        """For each play that can be taken back, the changes that do so, and the world's next id before it."""
        self._next_id = world.next_id
        world.cut_journal()

    def __len__(self) -> int:
        return len(self._marks)

    def tick(self, given: Input) -> None:
        """Play a tick, which belongs to the next mark."""
        self.world.begin_tick(given)
        run(self.world, self._systems)

    def mark(self) -> Changes:
        """All since the last mark becomes one thing to take back. Returns what has changed, with its earlier values."""
        changes = self.world.cut_journal()
        self._marks.append((changes, self._next_id))
        self._next_id = self.world.next_id
        return changes

    def take_back(self, marks: int = 1) -> None:
        earliest: Changes = {}
        for _ in range(marks):
            changes, self._next_id = self._marks.pop()
            earliest.update(changes)
        self.world.apply_and_forget(earliest)
        self.world.next_id = self._next_id

    def forget(self, marks: int = 1) -> None:
        """The oldest marks will never be gone back to."""
        del self._marks[:marks]
