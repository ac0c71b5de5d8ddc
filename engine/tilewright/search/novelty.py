"""The order in which the solver looks at states: the most novel first.

A state is as novel as its rarest fact. Two kinds of fact have a queue each, and take turns: single things find
new rules quickly, and pairs get through long runs of pushes. Neither knows anything of the game.
"""

import heapq
from collections.abc import Hashable, Iterable
from itertools import count

from tilewright.search.states import State, StateSpace

_MOST_PAIRED = 3
_COMMON = 10**9


class Frontier:
    def __init__(self, space: StateSpace) -> None:
        self._space = space
        self._by_setting: dict[object, dict[Hashable, int]] = {}
        self._pairs: dict[Hashable, int] = {}
        self._queues: list[list[tuple[int, int, State]]] = [[(0, 0, space.start)], []]
        self._serial, self._turns = count(1), count()
        self.facts = 0

    def add(self, state: State, changed: dict[int, int]) -> None:
        """The world must stand in this state. `changed` has the marks of the things that its last turn changed."""
        marks, serial = state.marks.values(), next(self._serial)
        # One thing as it stands, under the rules in force.
        single = self._rarest(self._by_setting.setdefault(self._space.setting(), {}), marks)
        heapq.heappush(self._queues[0], (single, serial, state))
        # A thing that has just changed, together with another that has changed at some time.
        recent = sorted(changed.values())[:_MOST_PAIRED]
        paired = self._rarest(self._pairs, [a + b for a in recent for b in marks if a != b])
        heapq.heappush(self._queues[1], (min(paired, single), serial, state))

    def take(self) -> State | None:
        """The next state that has not been taken before."""
        while self._queues[0]:
            queue = self._queues[next(self._turns) % len(self._queues)]
            while queue:
                state = heapq.heappop(queue)[-1]
                if not state.taken:
                    state.taken = True
                    return state
        return None

    def _rarest(self, counts: dict[Hashable, int], facts: Iterable[Hashable]) -> int:
        """How often the rarest of these had been seen; and now each has been seen once more."""
        rarest, known = _COMMON, len(counts)
        for fact in facts:
            seen = counts.get(fact, 0)
            counts[fact] = seen + 1
            if seen < rarest:
                rarest = seen
        self.facts += len(counts) - known
        return rarest
