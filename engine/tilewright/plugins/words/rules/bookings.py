"""The steps that are booked against the board as it stands, to be made together."""

from typing import NamedTuple

from tilewright.core.components import Facing, GridPos
from tilewright.core.events import Moved
from tilewright.core.world import World
from tilewright.plugins.words.language.meaning import PUSH, UNLOCK, VETO, Cause
from tilewright.plugins.words.rules.aftermath import run_destruction_reactions
from tilewright.plugins.words.rules.meetings import is_vetoed, meet
from tilewright.plugins.words.rules.occupants import face, occupants, place_of
from tilewright.plugins.words.rules.properties import properties, rule_set
from tilewright.plugins.words.rules.things import demolish

Cell = tuple[int, int]

_STUCK = -1
_WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Ahead(NamedTuple):
    """What a thing finds in the cell that it would step into."""

    stopped: bool
    pushed: tuple[int, ...] = ()
    lock: int | None = None
    swapped: tuple[int, ...] = ()


_FREE, _STOPPED = Ahead(False), Ahead(True)


class Bookings:
    def __init__(self, world: World, cause: Cause) -> None:
        self._world, self.cause, self.rules = world, cause, rule_set(world)
        self._empties = self.rules.has_steps or bool(self.rules.unplaced.get(self.rules.vocabulary.empty_noun))
        self.may_tow = "towed" in self.rules.words_with or not self.rules.vocabulary.words
        self._limit = getattr(world.settings, "push_limit", 0)
        self._rows: dict[tuple[int, int, int, int], dict[int, int]] = {}
        """By cell and way, how long a row each thing there would push, so that a jam is walked once."""
        self._open()

    def _open(self) -> None:
        self.booked: dict[int, Facing] = {}
        self.broken: dict[int, None] = {}
        self.pushers: set[int] = set()
        self.unturned: set[int] = set()
        self.changed: list[Cell] = []
        """Cells whose things have been booked or claimed, for the caller to empty."""
        self._swapped: dict[int, GridPos] = {}
        self._locks: dict[int, int] = {}

    def occupants(self, x: int, y: int) -> tuple[int, ...]:
        return tuple(occupants(self._world, x, y, self._empties))

    def has(self, thing: int, trait: str) -> bool:
        return trait in properties(self._world, thing).traits

    def step_into_room(self, thing: int, way: Facing) -> bool:
        """Most steps are into a free cell, with no word to ask and nothing to tow. Such a one is made at once."""
        world, pos = self._world, self._world.places.get(thing)
        if pos is None or self._empties or self.may_tow or self.rules.dialect.moved_things_turn:
            return False
        x = pos.x + way.dx
        y = pos.y + way.dy
        if world.at(x, y) or not world.inside(x, y):
            return False
        world.put(thing, GridPos(x, y))
        world.emit(Moved(thing, way.dx, way.dy))
        self._rows.clear()
        return True

    def ahead(self, thing: int, way: Facing, cause: Cause) -> Ahead:
        world, pos = self._world, place_of(self._world, thing)
        x, y = pos.x + way.dx, pos.y + way.dy
        if not world.inside(x, y) or (self.rules.steers and is_vetoed(world, thing, way, cause)):
            return _STOPPED
        others = occupants(world, x, y, self._empties)
        if not others:
            return _FREE
        stopped, pushed, lock, swapped = False, list[int](), None, list[int]()
        for other in others:
            say, swaps = meet(world, thing, other, way, cause)
            if swaps:
                swapped.append(other)
            if other in self._locks or (other in self.booked and self._is_leaving(other, way)):
                continue
            if say == UNLOCK:
                lock = other if lock is None else lock
            elif say == PUSH:
                pushed.append(other)
            elif say == VETO:
                stopped = True
        return Ahead(stopped, tuple(pushed), lock, tuple(swapped))

    def can_go(self, ahead: Ahead, way: Facing) -> bool:
        if ahead.stopped or not ahead.pushed:
            return not ahead.stopped
        lengths = [self._row(thing, way) for thing in ahead.pushed if not self.has(thing, "fragile")]
        return _STUCK not in lengths and not 0 < self._limit <= max(lengths, default=0)

    def book(self, mover: int, way: Facing, ahead: Ahead) -> None:
        """The step, and those of all that it pushes; where steps are made together, of all that it tows too."""
        world, todo = self._world, list[tuple[int, Cause | None]]([(mover, None)])
        while todo:
            thing, cause = todo.pop()
            if cause:
                already_goes = self.booked.get(thing) == way if cause == "pushed" else thing in self.booked
                if already_goes:
                    continue
                ahead = self.ahead(thing, way, cause)
            pos, pushed = place_of(world, thing), ahead.pushed
            if cause == "towed":
                if not self.can_go(ahead, way):
                    continue
                beyond = self.occupants(pos.x + 2 * way.dx, pos.y + 2 * way.dy)
                if any(self.has(other, "towed") and not self.has(other, "pushable") for other in beyond):
                    pushed = ()
            able = [other for other in pushed if self._row(other, way) != _STUCK] if pushed else ()
            if len(able) < len(pushed):
                self.broken.update((other, None) for other in pushed if other not in able)
            self._enter(thing, pos, way, ahead)
            if self.may_tow and self.rules.dialect.steps_together:
                behind = self.occupants(pos.x - way.dx, pos.y - way.dy)
                todo += [(other, "towed") for other in reversed(behind) if self.has(other, "towed")]
            if able:
                todo += [(other, "pushed") for other in reversed(able)]

    def _enter(self, thing: int, pos: GridPos, way: Facing, ahead: Ahead) -> None:
        """Write down one step, with the lock that it opens and the things that it swaps with."""
        self.booked[thing] = way
        self._note_change(pos.x, pos.y)
        if ahead.lock is not None:
            self._locks[ahead.lock] = thing
            self._note_change(pos.x + way.dx, pos.y + way.dy)
        for other in ahead.swapped:
            self._swapped[other] = pos

    def forget(self) -> None:
        """Properties may have changed."""
        self._rows.clear()

    def make(self) -> None:
        """Take the steps, and begin afresh. What breaks, and each lock with its key, is destroyed where it stood."""
        world, doomed = self._world, dict[int, int | None](self.broken)
        for lock, key in self._locks.items():
            if lock not in self.booked or lock in self.pushers:
                doomed |= {lock: key, key: lock}
        for thing in doomed:
            properties(world, thing)  # an empty cell's are judged when first asked for, which must be before the steps
        ends = {thing: (pos.x, pos.y) for thing, pos in self._swapped.items()} if self._swapped else {}
        for thing, way in reversed(self.booked.items()):
            pos = place_of(world, thing)
            ends[thing] = pos.x + way.dx, pos.y + way.dy
            if self.rules.dialect.moved_things_turn and thing not in self.unturned:
                face(world, thing, way)
        for thing, (x, y) in ends.items():
            start = world.places.get(thing)
            if start and thing not in doomed:
                world.put(thing, GridPos(x, y))
                world.emit(Moved(thing, x - start.x, y - start.y))
        self._rows.clear()
        self._open()
        for thing, by in doomed.items():
            demolish(world, thing, by)
        if doomed:
            run_destruction_reactions(world)

    def _is_leaving(self, thing: int, way: Facing) -> bool:
        theirs = self.booked[thing]
        return (theirs.dx, theirs.dy) != (-way.dx, -way.dy) if self.cause == "carried" else theirs == way

    def _row(self, first: int, way: Facing) -> int:
        """How many cells of things a pushed thing would push in its turn. A row may be too long to recurse along."""
        todo, length = [first], _STUCK
        while todo:
            thing = todo[-1]
            pos = place_of(self._world, thing)
            known = self._rows.setdefault((pos.x, pos.y, way.dx, way.dy), {})
            if thing not in known:
                ahead = self.ahead(thing, way, "pushed")
                firm = [] if ahead.stopped else [other for other in ahead.pushed if not self.has(other, "fragile")]
                beyond = self._rows.get((pos.x + way.dx, pos.y + way.dy, way.dx, way.dy), {})
                unknown = [other for other in firm if other not in beyond]
                if unknown:
                    todo += unknown
                    continue
                lengths = [beyond[other] for other in firm]
                known[thing] = _STUCK if ahead.stopped or _STUCK in lengths else 1 + max(lengths, default=-1)
            length = known[todo.pop()]
        return length

    def _note_change(self, x: int, y: int) -> None:
        """Rows that run into this cell must be walked again."""
        self.changed.append((x, y))
        for dx, dy in _WAYS if self._rows else ():
            back = 1
            while self._rows.pop((x - back * dx, y - back * dy, dx, dy), None) is not None:
                back += 1
