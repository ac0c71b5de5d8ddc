"""One esper world, behind the single write path that keeps its journal, indexes and hash."""

import copy
import itertools
import threading
import weakref
from collections.abc import Iterator, Mapping
from functools import cache
from operator import itemgetter
from typing import Any, TypeVar, overload

import esper
import msgspec

from tilewright.components import GridPos
from tilewright.core.dice import Dice, DiceState
from tilewright.core.digest import Digest
from tilewright.core.script import WAIT, Input
from tilewright.events import Event
from tilewright.state import Component, InPlace, Naming, Transient

A = TypeVar("A", bound=Component)
B = TypeVar("B", bound=Component)
C = TypeVar("C", bound=Component)
E = TypeVar("E", bound=Event)

BOARD = 0
"""The id of the entity that holds the board-wide components."""

Changes = dict[tuple[int, type[Component]], Component | None]
"""Values by thing and kind; None stands for "it has none"."""

ESPER_LOCK = threading.RLock()
"""esper's current world is global to the process, so only one thread at a time may use any world."""

_serial = itertools.count(1)
_abandoned: set[str] = set()


class World:
    """All the state of one game. A thing is an id with components; the id survives undo and saves."""

    def __init__(self, width: int, height: int, *, settings: Any = None, seed: int = 0) -> None:
        self.width = width
        self.height = height
        self.settings = settings
        self.input: Input = WAIT
        self.events: list[Event] = []
        self.writes = 0
        self.next_id = BOARD + 1
        self.journal: Changes = {}
        """What each component that has changed was before. It grows with what changed, not with time."""

        self._context = f"tilewright-{next(_serial)}"
        self._entities: dict[int, int] = {}
        self._cells: dict[tuple[int, int], tuple[int, ...]] = {}
        self._names: dict[int, str] = {}
        self._named: dict[str, set[int]] = {}
        self._things: dict[int, int] = {}
        self._in_place: set[tuple[int, type[Component]]] = set()
        self._transient: set[tuple[int, type[Component]]] = set()
        # esper drops all its cached queries at any write; these go only when a kind that they ask for is written.
        self._queries: dict[tuple[type[Component], ...], list[Any]] = {}
        self._queries_of: dict[type[Component], set[tuple[type[Component], ...]]] = {}
        self._digest = Digest()
        weakref.finalize(self, _free, self._context)
        self.set(DiceState(seed % 2**64))

    # Reading

    def __getitem__(self, kind: type[A]) -> A:
        """A board-wide component; one that was never set has its defaults."""
        found = self.find(BOARD, kind)
        if found is None and (found := _blank(kind)) is None:
            raise KeyError(f"the board has no {kind.__name__}")
        return found

    def __contains__(self, thing: int) -> bool:
        return thing in self._entities

    def find(self, thing: int, kind: type[A]) -> A | None:
        if esper.current_world != self._context:
            self._enter()
        return esper.try_component(self._entities.get(thing, 0), kind)

    def get(self, thing: int, kind: type[A]) -> A:
        found = self.find(thing, kind)
        if found is None:
            raise KeyError(f"thing {thing} has no {kind.__name__}")
        return found

    @overload
    def each(self, a: type[A], /) -> list[tuple[int, A]]: ...
    @overload
    def each(self, a: type[A], b: type[B], /) -> list[tuple[int, A, B]]: ...
    @overload
    def each(self, a: type[A], b: type[B], c: type[C], /) -> list[tuple[int, A, B, C]]: ...
    def each(self, *kinds: type[Component]) -> list[Any]:
        """`(thing, component, ...)` for each thing that has all these kinds, oldest first.

        The list is a snapshot: the world may be changed while it is walked, and the list itself must not be.
        Age is no part of the hash, so sort by position wherever order decides an outcome.
        """
        rows = self._queries.get(kinds)
        if rows is None:
            self._enter()
            found = esper.get_components(*kinds)
            rows = sorted([(self._things[entity], *parts) for entity, parts in found], key=itemgetter(0))
            self._queries[kinds] = rows
            for kind in kinds:
                self._queries_of.setdefault(kind, set()).add(kinds)
        return rows

    def at(self, x: int, y: int) -> tuple[int, ...]:
        """The things in a cell, oldest first."""
        return self._cells.get((x, y), ())

    def inside(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def name(self, thing: int) -> str | None:
        return self._names.get(thing)

    def named(self, name: str) -> list[int]:
        """The things of that name, oldest first."""
        return sorted(self._named.get(name, ()))

    def seen(self, kind: type[E]) -> list[E]:
        """This tick's events of one kind, so far."""
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def random(self) -> Dice:
        return Dice(lambda: self[DiceState], self.set)

    # Writing

    def spawn(self, first: Component, *others: Component) -> int:
        thing = self.next_id
        self.next_id += 1
        for component in (first, *others):
            self._write(thing, type(component), component)
        return thing

    def put(self, thing: int, component: Component) -> None:
        """Give a thing a component, in place of any of that kind."""
        if thing not in self._entities:
            raise KeyError(f"there is no thing {thing}")
        self._write(thing, type(component), component)

    def set(self, component: Component) -> None:
        """Set a board-wide component."""
        kind = type(component)
        # One at its defaults is not kept, so that "never set" and "set back" have the same hash.
        self._write(BOARD, kind, None if component == _blank(kind) else component)

    def remove(self, thing: int, kind: type[Component]) -> None:
        self._write(thing, kind, None)

    def destroy(self, thing: int) -> None:
        for component in self.components(thing):
            self._write(thing, type(component), None)

    def emit(self, event: Event) -> None:
        self.events.append(event)

    # For the engine: ticks, the journal, the hash

    def begin_tick(self, given: Input) -> None:
        self.input = given
        self.events = []

    def end_tick(self) -> None:
        while self._transient:
            self._write(*self._transient.pop(), None)

    def things(self) -> Iterator[int]:
        return iter(sorted(self._entities))

    def components(self, thing: int) -> tuple[Component, ...]:
        self._enter()
        return esper.components_for_entity(self._entities[thing]) if thing in self._entities else ()

    def cut_journal(self) -> Changes:
        """Hand over the changes so far, as the values that would undo them, and start afresh."""
        changes = {key: old for key, old in self.journal.items() if old != self.find(*key)}
        self.journal = {key: copy.copy(self.find(*key)) for key in self._in_place}
        return changes

    def apply(self, changes: Mapping[tuple[int, type[Component]], Component | None]) -> None:
        # Removals go first: a thing that changes from one kind of name to another must end up named.
        for (thing, kind), value in sorted(changes.items(), key=lambda change: change[1] is not None):
            self._write(thing, kind, value)

    def digest(self) -> int:
        self._digest.stale.update(thing for thing, _ in self._in_place)
        return self._digest.total(self.components)

    def _enter(self) -> None:
        if esper.current_world != self._context:
            esper.switch_world(self._context)
            while _abandoned:
                esper.delete_world(_abandoned.pop())

    def _write(self, thing: int, kind: type[Component], new: Component | None) -> None:
        old = self.find(thing, kind)
        if old is new or (old == new and not isinstance(new, InPlace)):
            return
        entity = self._entities.get(thing)
        if entity is None:
            entity = self._entities[thing] = esper.create_entity()
            self._things[entity] = thing
        if new is None:
            esper.remove_component(entity, kind)
        else:
            esper.add_component(entity, new)

        for query in self._queries_of.pop(kind, ()):
            self._queries.pop(query, None)
        if issubclass(kind, Transient):
            self._transient.add((thing, kind))
            if new is None:
                self._transient.discard((thing, kind))
        else:
            self.writes += 1
            self.journal.setdefault((thing, kind), old)
            self._digest.stale.add(thing)
            self._index(thing, kind, old, new)

        if new is None and not esper.components_for_entity(entity):
            esper.delete_entity(entity, immediate=True)
            del self._entities[thing], self._things[entity]
            self._digest.forget(thing)
        if new is None and self.journal.get((thing, kind), True) is None:
            del self.journal[thing, kind]  # it came and went between two undo points

    def _index(self, thing: int, kind: type[Component], old: Any, new: Any) -> None:
        if kind is GridPos:
            if old is not None:
                sharing = self._cells.pop((old.x, old.y))
                if len(sharing) > 1:
                    self._cells[old.x, old.y] = tuple(other for other in sharing if other != thing)
            if new is not None:
                sharing = self._cells.get((new.x, new.y), ())
                self._cells[new.x, new.y] = tuple(sorted((*sharing, thing))) if sharing else (thing,)
        elif issubclass(kind, Naming):
            if thing in self._names:
                self._named[self._names.pop(thing)].discard(thing)
            if new is not None:
                self._names[thing] = new.name
                self._named.setdefault(new.name, set()).add(thing)
        elif issubclass(kind, InPlace):
            (self._in_place.discard if new is None else self._in_place.add)((thing, kind))


@cache
def _blank(kind: type[Component]) -> Any:
    """The component with every field at its default, if there is such a thing and it can be shared."""
    if issubclass(kind, InPlace) or any(field.required for field in msgspec.structs.fields(kind)):
        return None
    return kind()


def _free(context: str) -> None:
    # The collector may call this in the middle of any esper call, so it never switches worlds. esper will not
    # delete the current one; that waits for the next switch.
    if esper.current_world == context:
        _abandoned.add(context)
    else:
        esper.delete_world(context)
