"""Moves one world about between the states that a search has found, by its journal, and tells states apart."""

import random
from collections.abc import Iterable

from tilewright.core.components import Outcome
from tilewright.core.input import Input
from tilewright.core.plans import Made
from tilewright.core.schedule import run
from tilewright.core.state import Component, Derived, InPlace, Tally, Transient, own_copy
from tilewright.core.world import BOARD, Changes, World
from tilewright.search.tallies import Tallies
from tilewright.session.game import Game

_BYTES_A_STATE, _BYTES_AN_ENTRY, _BYTES_A_MARK = 900, 80, 600


class State:
    """A state, as how it differs from the one that the search began in."""

    __slots__ = ("changes", "given", "key", "marks", "parent", "taken")

    def __init__(
        self, parent: "State | None", given: Input | Made, key: int, changes: Changes, marks: dict[int, int]
    ) -> None:
        self.parent = parent
        self.given = given
        self.taken = False
        self.key = key
        self.changes = changes
        self.marks = marks
        """For each thing that differs, a number for what it is now."""

    def steps(self) -> list[Input]:
        steps, state = list[Input](), self
        while state.parent:
            steps += reversed(state.given.steps()) if isinstance(state.given, Made) else [state.given]
            state = state.parent
        return steps[::-1]


class _Counted(dict[type[Component], bool]):
    """By kind of component, whether it tells states apart."""

    def __init__(self, unread: Iterable[type[Component]], read: Iterable[type[Component]]) -> None:
        super().__init__(dict.fromkeys(unread, False) | dict.fromkeys(read, True))

    def __missing__(self, kind: type[Component]) -> bool:
        return self.setdefault(kind, not issubclass(kind, Tally | Transient))


class StateSpace:
    """A state's key is a sum of random 128-bit marks, one for each thing, so it ignores ids as the hash does.

    Unlike the hash, it covers what is derived: a word's condition may have been judged by the last turn's input.
    """

    def __init__(self, game: Game, world: World, tallies: Tallies | None = None) -> None:
        self.world = world
        self._tallies = tallies or Tallies()
        self._hide_tallies()
        self._systems = game.systems
        self._counts = _Counted(game.unread(world), self._tallies.counted)
        self._random = random.Random(0)
        self._marks: dict[object, int] = {frozenset(): 0}
        self._original: Changes = {}
        self._entries = 0
        self._in_place = False
        """Some state holds a component that changes in place."""
        self._first_marks = {thing: self._mark(world.components(thing)) for thing in world.things()}
        self.start = self._current = State(None, Input(), 0, {}, {})
        world.cut_journal()

    def bytes_used(self, states: int) -> int:
        return _BYTES_A_STATE * states + _BYTES_AN_ENTRY * self._entries + _BYTES_A_MARK * len(self._marks)

    def go_to(self, state: State) -> None:
        here, original = self._current.changes, self._original
        changes = {key: original[key] for key in here if key not in state.changes}
        changes.update([(key, value) for key, value in state.changes.items() if here.get(key, here) is not value])
        self.world.apply_and_forget(
            {key: own_copy(value) for key, value in changes.items()} if self._in_place else changes
        )
        self._current = state

    def play(self, *steps: Input) -> tuple[int, dict[int, int]]:
        """Play turns from the current state. Returns the key of the result, and the new marks of what changed."""
        world, state = self.world, self._current
        for given in steps:
            world.begin_tick(given)
            run(world, self._systems)
            if world[Outcome].status != "playing":
                break
        key, marks = state.key, dict[int, int]()
        for thing, kind in world.journal:
            if thing not in marks and self._counts[kind]:
                mark = marks[thing] = self._mark(world.components(thing))
                key += mark - state.marks.get(thing, self._first_marks.get(thing, 0))
        return key, marks

    def keep(self, given: Input | Made, key: int, marks: dict[int, int]) -> State:
        """The state that `play` has just led to."""
        world, parent = self.world, self._current
        changes, marks = dict(parent.changes), parent.marks | marks
        for entry, old in world.journal.items():
            kind, new = entry[1], own_copy(world.find(*entry))
            if issubclass(kind, Tally) and new is not None:
                new = self._tallies.unknown.get(kind, new)
            self._in_place |= issubclass(kind, InPlace)
            changes[entry] = new
            if self._original.setdefault(entry, own_copy(old)) == new:
                del changes[entry]
        first = self._first_marks
        self._entries += len(changes) + len(marks)
        return State(parent, given, key, changes, {t: mark for t, mark in marks.items() if mark != first.get(t, 0)})

    def stay_in(self, state: State) -> None:
        """The one that has just been kept."""
        self.world.apply_and_forget({})
        self._current = state

    def take_back(self) -> None:
        self.world.roll_back()

    def setting(self) -> object:
        """What is worked out for the whole board, such as the rules in force."""
        return frozenset([part for part in self.world.components(BOARD) if isinstance(part, Derived)])

    def _hide_tallies(self) -> None:
        for kind, unknown in self._tallies.unknown.items():
            holders = {thing for thing, _ in self.world.each(kind)}
            if kind in self._tallies.on_board:
                holders.add(BOARD)
            self.world.apply_and_forget({(thing, kind): None for thing in holders})  # so that none is compared with it
            self.world.apply_and_forget({(thing, kind): unknown for thing in holders})

    def _mark(self, components: Iterable[Component]) -> int:
        counts = self._counts
        parts = [repr(part) if isinstance(part, InPlace) else part for part in components if counts[type(part)]]
        try:
            what = frozenset(parts)
        except TypeError:  # a field holds a list or a dict
            what = frozenset(map(repr, parts))
        mark = self._marks.get(what)
        if mark is None:
            mark = self._marks[what] = self._random.getrandbits(128)
        return mark
