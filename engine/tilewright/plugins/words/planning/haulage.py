"""Finds all the pushes that fill every goal, on sets of cells alone, which is far quicker than playing turns.

One search pushes the cargo on from where it stands, and another pulls it back from the goals, until the two meet.
Pulling never jams cargo in a corner, and it finds the order in which a tight room must be filled.
"""

import heapq
from collections import defaultdict
from collections.abc import Generator, Iterator
from math import inf
from random import Random
from typing import NamedTuple

from tilewright.plugins.words.planning.bitboard import Bitboard, bits, shifted

_MOST_POSITIONS = 500_000
_POSITIONS_A_SLICE = 4
_UNMATCHED = 12
"""What a target costs when all the cargo that could reach it is spoken for."""


class Push(NamedTuple):
    cell: int
    """Where the cargo is before the push."""
    way: int


class Yard(NamedTuple):
    """What never changes while cargo is hauled."""

    board: Bitboard
    floor: int
    """Where the walker may stand."""
    room: int
    """Where cargo may lie."""


class _Position(NamedTuple):
    cargo: int
    walker: int
    depth: int
    parent: "_Position | None" = None
    push: Push | None = None
    """The push between this position and its parent, whichever of the two comes first in play."""

    def pushes(self) -> Iterator[Push]:
        """From here back to where its search began."""
        position = self
        while position.parent and position.push:
            yield position.push
            position = position.parent


def haul(yard: Yard, walker: int, cargo: int, goals: int, dice: Random) -> Generator[None, None, list[Push] | None]:
    """Yields while it works. There must be as much cargo as there are goals."""
    forward, backward = _Side(yard, goals, dice, pulls=False), _Side(yard, cargo, dice, pulls=True)
    forward.add(_Position(cargo, walker, 0))
    ends = yard.floor & ~goals & yard.board.flood(walker, yard.floor)
    while ends:
        end = next(bits(ends))
        backward.add(_Position(goals, end, 0))
        ends &= ~yard.board.flood(end, ends)
    while len(forward.seen) + len(backward.seen) < _MOST_POSITIONS:
        for side, other in ((forward, backward), (backward, forward)) * _POSITIONS_A_SLICE:
            key = side.expand_next()
            if key is None:
                return None
            if key in other.seen:
                return [*reversed([*forward.seen[key].pushes()]), *backward.seen[key].pushes()]
        yield None
    return None


class _Side:
    """One of the two searches. It takes turns between the nearest position and one from a random sort of position."""

    def __init__(self, yard: Yard, targets: int, dice: Random, *, pulls: bool) -> None:
        self._yard, self._targets, self._dice, self._pulls = yard, targets, dice, pulls
        self.seen: dict[tuple[int, int], _Position] = {}
        """By the cargo's cells and the walker's region."""
        self._steps_to = self._distances()
        self._live = sum(self._steps_to)
        self._estimates: dict[int, float] = {}
        self._nearest: list[tuple[float, float, _Position]] = []
        self._by_sort: dict[tuple[float, int], list[_Position]] = {}
        self._sorts: list[tuple[float, int]] = []
        self._explores = False

    def add(self, position: _Position) -> None:
        estimate = self._estimates.get(position.cargo)
        if estimate is None:
            estimate = self._estimates[position.cargo] = self._estimate(position.cargo)
        if estimate == inf:
            return
        heapq.heappush(self._nearest, (estimate, self._dice.random(), position))
        sort = estimate, position.depth
        if sort not in self._by_sort:
            self._by_sort[sort] = []
            self._sorts.append(sort)
        self._by_sort[sort].append(position)

    def expand_next(self) -> tuple[int, int] | None:
        """Returns the key of the position that it has expanded, or None when there are no more."""
        board, floor, _ = self._yard
        self._explores = not self._explores
        while self._nearest:
            position = self._take()
            region = board.flood(position.walker, floor & ~position.cargo)
            key = position.cargo, region
            if key not in self.seen:
                self.seen[key] = position
                for following in (self._pulled if self._pulls else self._pushed)(position, region):
                    self.add(following)
                return key
        return None

    def _take(self) -> _Position:
        if not (self._explores and self._sorts):
            return heapq.heappop(self._nearest)[-1]
        at = self._dice.randrange(len(self._sorts))
        sort = self._sorts[at]
        position = self._by_sort[sort].pop()
        if not self._by_sort[sort]:
            del self._by_sort[sort]
            self._sorts[at] = self._sorts[-1]
            self._sorts.pop()
        return position

    def _pushed(self, position: _Position, region: int) -> Iterator[_Position]:
        cargo, free = position.cargo, self._live & ~position.cargo
        for way in self._yard.board.ways:
            for cell in bits(cargo & shifted(region, way) & shifted(free, -way)):
                to = shifted(cell, way)
                if not self._jams(cargo ^ cell | to):
                    yield _Position(cargo ^ cell | to, cell, position.depth + 1, position, Push(cell, way))

    def _pulled(self, position: _Position, region: int) -> Iterator[_Position]:
        cargo = position.cargo
        for way in self._yard.board.ways:
            for cell in bits(cargo & shifted(region & self._live, way) & shifted(region, 2 * way)):
                to, walker = shifted(cell, -way), shifted(cell, -2 * way)
                yield _Position(cargo ^ cell | to, walker, position.depth + 1, position, Push(to, way))

    def _jams(self, cargo: int) -> bool:
        """Whether any cargo that is off the goals can never move again."""
        stuck, live = cargo, self._live
        while stuck & ~self._targets:
            clear, movable = (self._yard.floor | self._yard.room) & ~stuck, 0
            for step in (1, self._yard.board.stride):
                movable |= clear << step & clear >> step & (live << step | live >> step)
            if not stuck & movable:
                return True
            stuck &= ~movable
        return False

    def _estimate(self, cargo: int) -> float:
        """The steps that would bring cargo to every target, taking the nearest pairs first."""
        pairs = []
        for cell in bits(cargo):
            if cell not in self._steps_to:
                return inf
            pairs += self._steps_to[cell]
        total = taken = used = 0
        for steps, target, cell in sorted(pairs):
            if not (target & taken or cell & used):
                total, taken, used = total + steps, taken | target, used | cell
        return total + _UNMATCHED * (self._targets & ~taken).bit_count()

    def _distances(self) -> dict[int, list[tuple[int, int, int]]]:
        """For each cell from which lone cargo can reach a target: the steps, that target, and the cell."""
        board, floor, room = self._yard
        found = defaultdict(list)
        for target in bits(self._targets):
            ring, seen, steps = target, target, 0
            while ring:
                for cell in bits(ring):
                    found[cell].append((steps, target, cell))
                wider = 0
                for way in board.ways:
                    if self._pulls:  # the other way round from a pull is a push
                        wider |= shifted(ring & shifted(floor, way), way)
                    else:
                        wider |= shifted(ring, -way) & shifted(floor, way)
                ring = wider & room & ~seen
                seen, steps = seen | ring, steps + 1
        return dict(found)
