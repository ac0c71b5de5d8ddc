"""The steps that are booked against the board as it stands, to be made together."""

from collections.abc import Collection
from typing import NamedTuple

from tilewright.core.components import Facing, GridPos
from tilewright.core.errors import RunawayError
from tilewright.core.events import Moved, Teleported
from tilewright.core.world import World
from tilewright.plugins.words.language.meaning import PUSH, UNLOCK, VETO, Cause
from tilewright.plugins.words.rules.aftermath import run_destruction_reactions
from tilewright.plugins.words.rules.detours import companions, detours, piece_of
from tilewright.plugins.words.rules.meetings import is_vetoed, meet
from tilewright.plugins.words.rules.occasions import note_step
from tilewright.plugins.words.rules.occupants import face, occupants, place_of
from tilewright.plugins.words.rules.properties import properties, rule_set
from tilewright.plugins.words.rules.sight import way_between
from tilewright.plugins.words.rules.things import demolish

Cell = tuple[int, int]

_STUCK = -1
_LONGEST_SLIDE = 3
"""A diverted step that ends further away than this is shown as a jump."""
_DEEPEST_DETOURS = 64
_WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Ahead(NamedTuple):
    """What a thing finds in the cell that it would step into."""

    stopped: bool
    pushed: tuple[int, ...] = ()
    lock: int | None = None
    swapped: tuple[int, ...] = ()
    end: GridPos | None = None
    """Where the step ends, if a word has diverted it."""


_FREE, _STOPPED = Ahead(False), Ahead(True)


class Bookings:
    def __init__(self, world: World, cause: Cause, may_push: bool = True) -> None:
        self._world, self.cause, self.rules = world, cause, rule_set(world)
        self._may_push = may_push
        self._is_winding = self.rules.diverts or bool(self.rules.bringing)
        """What a step pushes need not lie in one straight row."""
        self._deciding: set[int] = set()
        """The things whose rows are being walked. One that is met again closes a ring, which can turn."""
        self._depth = 0
        self.brought: set[int] = set()
        """They have gone along with another, and so take no step of their own."""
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
        self._ends: dict[int, GridPos] = {}
        self._causes: dict[int, Cause] = {}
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
        if self.rules.watches_steps:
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
        if not self._is_winding:
            pos = place_of(self._world, thing)
            return self._found_at(thing, pos.x + way.dx, pos.y + way.dy, way, cause)
        piece = piece_of(self._world, thing, way, cause)
        own, *others = [self._diverted(one, way, cause if one == thing else "brought", {*piece}) for one in piece]
        pushed = dict.fromkeys(other for ahead in (own, *others) for other in ahead.pushed)
        return own._replace(stopped=any(ahead.stopped for ahead in (own, *others)), pushed=tuple(pushed))

    def end_of(self, thing: int, way: Facing, cause: Cause) -> GridPos:
        pos = place_of(self._world, thing)
        return self.ahead(thing, way, cause).end or GridPos(pos.x + way.dx, pos.y + way.dy)

    def _diverted(self, thing: int, way: Facing, cause: Cause, piece: Collection[int]) -> Ahead:
        pos = place_of(self._world, thing)
        straight = self._found_at(thing, pos.x + way.dx, pos.y + way.dy, way, cause, piece)
        for end, rule in detours(self._world, thing, way, cause) if self.rules.diverts else ():
            there = self._found_at(thing, end.x, end.y, way, cause, piece)._replace(end=end)
            there = there._replace(stopped=True) if there.pushed and not rule.pushes else there
            if not rule.only_if_blocked or (not self._could_go(straight, way) and self._could_go(there, way)):
                return there
        return straight

    def _could_go(self, ahead: Ahead, way: Facing) -> bool:
        if self._depth >= _DEEPEST_DETOURS:
            raise RunawayError(
                f"steps that are diverted if blocked wait on each other past the limit of {_DEEPEST_DETOURS}"
            )
        self._depth += 1
        can_go = self.can_go(ahead, way)
        self._depth -= 1
        return can_go

    def _found_at(self, thing: int, x: int, y: int, way: Facing, cause: Cause, piece: Collection[int] = ()) -> Ahead:
        world = self._world
        if not world.inside(x, y) or (self.rules.steers and is_vetoed(world, thing, way, cause)):
            return _STOPPED
        others = occupants(world, x, y, self._empties)
        if not others:
            return _FREE
        stopped, pushed, lock, swapped = False, list[int](), None, list[int]()
        for other in (one for one in others if one not in piece) if piece else others:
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
        if not self._may_push:
            return False
        firm = [thing for thing in ahead.pushed if not self.has(thing, "fragile") and thing not in self._deciding]
        lengths = [self._row(thing, way) for thing in firm]
        return _STUCK not in lengths and not 0 < self._limit <= max(lengths, default=0)

    def book(self, mover: int, way: Facing, ahead: Ahead, first_cause: Cause | None = None) -> None:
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
            if cause in ("towed", "brought") and not self.can_go(ahead, way):
                continue
            if cause == "towed":
                beyond = self.occupants(pos.x + 2 * way.dx, pos.y + 2 * way.dy)
                if any(self.has(other, "towed") and not self.has(other, "pushable") for other in beyond):
                    pushed = ()
            able = [other for other in pushed if self._row(other, way) != _STUCK] if pushed else ()
            if len(able) < len(pushed):
                self.broken.update((other, None) for other in pushed if other not in able)
            self._enter(thing, pos, way, ahead, cause or first_cause or self.cause)
            todo += self._following(thing, pos, way)
            if able:
                todo += [(other, "pushed") for other in reversed(able)]

    def _following(self, thing: int, pos: GridPos, way: Facing) -> list[tuple[int, Cause]]:
        following: list[tuple[int, Cause]] = []
        if self.may_tow and self.rules.dialect.steps_together:
            behind = self.occupants(pos.x - way.dx, pos.y - way.dy)
            following += [(other, "towed") for other in reversed(behind) if self.has(other, "towed")]
        if self.rules.bringing:
            along = companions(self._world, thing, way, self._causes[thing])
            following += [(other, "brought") for other in reversed(along) if other not in self.brought]
        return following

    def _enter(self, thing: int, pos: GridPos, way: Facing, ahead: Ahead, cause: Cause) -> None:
        """Write down one step, with the lock that it opens and the things that it swaps with."""
        self.booked[thing], self._causes[thing] = way, cause
        if ahead.end:
            self._ends[thing] = ahead.end
        if self.rules.bringing and cause != "pushed":
            self.brought.add(thing)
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
            end = self._ends.get(thing)
            ends[thing] = (end.x, end.y) if end else (pos.x + way.dx, pos.y + way.dy)
            if self.rules.dialect.moved_things_turn and thing not in self.unturned:
                face(world, thing, way)
        for thing, (x, y) in ends.items():
            if thing not in doomed:
                self._move(thing, GridPos(x, y))
        self._rows.clear()
        self._open()
        for thing, by in doomed.items():
            demolish(world, thing, by)
        if doomed:
            run_destruction_reactions(world)

    def _move(self, thing: int, end: GridPos) -> None:
        world, start = self._world, self._world.places.get(thing)
        if start is None:
            return
        world.put(thing, end)
        dx, dy = end.x - start.x, end.y - start.y
        world.emit(Moved(thing, dx, dy))
        if abs(dx) + abs(dy) > _LONGEST_SLIDE:
            world.emit(Teleported(thing, start))
        if self.rules.watches_steps:
            way = self.booked.get(thing) or way_between(start, end) or Facing()
            note_step(world, thing, way, self._causes.get(thing, "swapped"), start, end)

    def _is_leaving(self, thing: int, way: Facing) -> bool:
        theirs = self.booked[thing]
        return (theirs.dx, theirs.dy) != (-way.dx, -way.dy) if self.cause == "carried" else theirs == way

    def _row(self, first: int, way: Facing) -> int:
        """How many cells of things a pushed thing would push in its turn. A row may be too long to recurse along."""
        todo, length = [first], _STUCK
        while todo:
            thing = todo[-1]
            known = self._rows_at(thing, way)
            if thing not in known:
                if self._is_winding:
                    self._deciding.add(thing)
                ahead = self.ahead(thing, way, "pushed")
                firm = [] if ahead.stopped else [other for other in ahead.pushed if not self.has(other, "fragile")]
                firm = [other for other in firm if other not in self._deciding]
                unknown = [other for other in firm if other not in self._rows_at(other, way)]
                if unknown:
                    todo += unknown
                    continue
                lengths = [self._rows_at(other, way)[other] for other in firm]
                known[thing] = _STUCK if ahead.stopped or _STUCK in lengths else 1 + max(lengths, default=-1)
                self._deciding.discard(thing)
            length = known[todo.pop()]
        return length

    def _rows_at(self, thing: int, way: Facing) -> dict[int, int]:
        pos = place_of(self._world, thing)
        return self._rows.setdefault((pos.x, pos.y, way.dx, way.dy), {})

    def _note_change(self, x: int, y: int) -> None:
        """Rows that run into this cell must be walked again."""
        self.changed.append((x, y))
        if self._is_winding:
            self._rows.clear()
        for dx, dy in _WAYS if self._rows else ():
            back = 1
            while self._rows.pop((x - back * dx, y - back * dy, dx, dy), None) is not None:
                back += 1
