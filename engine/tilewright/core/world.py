"""One esper world, behind the single write path that keeps its journal, indexes and hash."""

import copy
import itertools
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator, KeysView, Mapping
from collections.abc import Set as AbstractSet
from contextlib import contextmanager
from functools import cache
from math import inf
from operator import itemgetter
from typing import Any, TypeVar, overload

import esper
import msgspec

from tilewright.components import Body, Facing, GridPos, Properties, Terrain
from tilewright.core.dice import Dice, DiceState
from tilewright.core.hashing import WorldHash
from tilewright.core.indexes import Indexes, Key, LastKey
from tilewright.core.input import MOST_PLAYERS, WAIT, Input
from tilewright.core.maps import MAIN, CurrentMap, Journey, Maps
from tilewright.errors import InputError, quote, suggest
from tilewright.events import Event
from tilewright.state import UNHASHED, Component, InPlace, Naming, Ref, Transient

A = TypeVar("A", bound=Component)
B = TypeVar("B", bound=Component)
C = TypeVar("C", bound=Component)
E = TypeVar("E", bound=Event)
R = TypeVar("R")

BOARD = 0
"""The id of the entity that holds the board-wide components."""

Changes = dict[tuple[int, type[Component]], Component | None]
"""Values by thing and kind; None stands for "it has none"."""

ESPER_LOCK = threading.RLock()
"""esper's current world is global to the process, so only one thread at a time may use any world."""

_FIRST = itemgetter(0)
_NOTHING: frozenset[int] = frozenset()
_serial = itertools.count(1)
_abandoned: set[str] = set()


class Glossary(dict[str, Any]):
    """A resource: what a game says of each of its names."""

    def __deepcopy__(self, memo: object) -> "Glossary":
        return self


class World:
    """All the state of one game. A thing is an id with components; the id survives undo and saves."""

    def __init__(
        self, width: int, height: int, *, settings: Any = None, seed: int = 0, resources: Iterable[object] = ()
    ) -> None:
        self.width = width
        self.height = height
        self._first_size = width, height
        self._journey: Journey | None = None
        self.settings = settings
        self._resources: dict[type, Any] = {type(resource): resource for resource in resources}
        self.input: Input = WAIT
        self.events: list[Event] = []
        self.in_tick = False
        """False while the systems that start a game run."""
        self._scratch: dict[type, Any] = {}
        self.writes = 0
        self.next_id = BOARD + 1
        self.journal: Changes = {}
        """What each component that has changed was before. It grows with what changed, not with time."""

        self._context = f"tilewright-{next(_serial)}"
        self._entities: dict[int, int] = {}
        self._board: dict[type[Component], Any] = {}  # read many times a tick, so kept at hand
        self._index = Indexes()
        self.occupied: Mapping[tuple[int, int], tuple[int, ...]] = self._index.cells
        """The things in each cell that has any, terrain aside."""
        self.places: Mapping[int, GridPos] = self._index.places
        self.revisions: Mapping[str | None, int] = self._index.revisions
        """By name, a count that grows whenever such a thing comes, goes or moves."""
        self.crowded: AbstractSet[tuple[int, int]] = self._index.crowded
        """The cells with more than one thing."""
        self._things: dict[int, int] = {}
        self._in_place: set[tuple[int, type[Component]]] = set()
        self._transient: set[tuple[int, type[Component]]] = set()
        # esper drops all its cached queries at any write; these go only when a kind that they ask for is written.
        self._queries: dict[tuple[type[Component], ...], list[Any]] = {}
        self._queries_of: dict[type[Component], set[tuple[type[Component], ...]]] = {}
        self._digest = WorldHash()
        weakref.finalize(self, _free, self._context)
        self.set(DiceState(seed % 2**64))

    def __getstate__(self) -> dict[str, Any]:
        """A copy must have an esper context of its own, so it is built anew from the components."""
        kept = ("_first_size", "settings", "_resources", "next_id", "journal", "input", "events")
        with ESPER_LOCK:
            return {name: getattr(self, name) for name in kept} | {"state": self.state()}

    def __setstate__(self, values: dict[str, Any]) -> None:
        with ESPER_LOCK:
            World.__init__(self, *values["_first_size"])
            self.become(values.pop("state"), values["next_id"])
        vars(self).update(values, journal=dict(values["journal"]))

    # Reading

    def __getitem__(self, kind: type[A]) -> A:
        """A board-wide component; one that was never set has its defaults."""
        try:
            found: A = self._board[kind]
        except KeyError:
            if (blank := _blank(kind)) is None:
                raise KeyError(f"the board has no {kind.__name__}") from None
            found = self._board[kind] = blank
        return found

    def __contains__(self, thing: int) -> bool:
        return thing in self._entities

    @property
    def population(self) -> int:
        return len(self._entities)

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
            things = self._things
            if len(kinds) == 1:
                rows = [(things[entity], part) for entity, part in esper.get_component(kinds[0])]
            else:
                rows = [(things[entity], *parts) for entity, parts in esper.get_components(*kinds)]
            rows.sort(key=_FIRST)
            self._queries[kinds] = rows
            for kind in kinds:
                self._queries_of.setdefault(kind, set()).add(kinds)
        return rows

    def at(self, x: int, y: int) -> tuple[int, ...]:
        """The things in a cell, oldest first. If it is terrain, the thing that has the `Terrain` is one."""
        things, terrain = self._index.cells.get((x, y), ()), self._index.terrain
        return (terrain[0], *things) if terrain and self.terrain_at(x, y) else things

    def terrain_at(self, x: int, y: int) -> str | None:
        """The name of the terrain in a cell."""
        terrain = self.terrain
        entry = terrain.cells[y * self.width + x] if terrain and self.inside(x, y) else 0
        return terrain.names[entry - 1] if terrain and entry else None

    @property
    def terrain(self) -> Terrain | None:
        return self._index.terrain[1] if self._index.terrain else None

    def inside(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def name(self, thing: int) -> str | None:
        return self._index.names.get(thing)

    def named(self, name: str) -> list[int]:
        """The things of that name, oldest first."""
        return sorted(self.all_named(name))

    def place(self, thing: int) -> GridPos:
        return self._index.places[thing]

    def names(self) -> KeysView[str]:
        """The names that things have. This and the next two are live views, in no order."""
        return self._index.named.keys()

    def all_named(self, name: str) -> AbstractSet[int]:
        return self._index.named.get(name, _NOTHING)

    def having(self, word: str) -> AbstractSet[int]:
        """The things with that property."""
        return self._index.having.get(word, _NOTHING)

    def word(self, spelling: str) -> Any:
        """The game's entry for a name. That of a rule word has a `kind` and a `color`."""
        return self.resource(Glossary)[spelling]

    def resource(self, kind: type[R]) -> R:
        """Data that a game is set up with and that never changes, by its class. If it was given none, `kind()`."""
        try:
            found: R = self._resources[kind]
        except KeyError:
            found = self._resources[kind] = kind()
        return found

    def scratch(self, kind: type[R]) -> R:
        """Working memory that systems share within one tick: a `kind()`, made when it is first asked for."""
        found: R = self._scratch.get(kind) or self._scratch.setdefault(kind, kind())
        return found

    def seen(self, kind: type[E]) -> list[E]:
        """This tick's events of one kind, so far."""
        return [event for event in self.events if isinstance(event, kind)] if self.events else []

    def input_of(self, player: int) -> Input:
        """Players count from 1."""
        if not 1 <= player <= MOST_PLAYERS:
            raise ValueError(f"input_of({player!r}): players count from 1 to {MOST_PLAYERS}")
        others = self.input.others
        return self.input if player == 1 else others[player - 2] if player - 2 < len(others) else WAIT

    def resolve(self, ref: Ref | None) -> int | None:
        """Its thing; None once that is gone, or while it is on another map."""
        return None if ref is None else min(self._index.keyed.get(ref.key, ()), default=None)

    @property
    def map(self) -> str:
        """The name of the map in play."""
        return str(self._board[CurrentMap].name) if CurrentMap in self._board else MAIN

    @property
    def random(self) -> Dice:
        return Dice(lambda: self[DiceState], self.set)

    # Writing

    def spawn(self, first: Component, *others: Component) -> int:
        thing = self.next_id
        self.next_id += 1
        parts = {type(part): part for part in (first, *others)}
        self._enter()
        entity = self._entities[thing] = esper.create_entity(*parts.values())
        self._things[entity] = thing
        for kind, part in parts.items():
            self._note(thing, kind, None, part)
        return thing

    def put(self, thing: int, component: Component) -> None:
        """Give a thing a component, in place of any of that kind."""
        if (entity := self._entities.get(thing)) is None:
            raise KeyError(f"there is no thing {thing}")
        if esper.current_world != self._context:
            self._enter()
        old = esper.try_component(entity, kind := type(component))
        if old != component or (old is not component and isinstance(old, InPlace)):
            esper.add_component(entity, component)
            self._note(thing, kind, old, component)

    def set(self, component: Component) -> None:
        """Set a board-wide component."""
        if component == self._board.get(kind := type(component)) and not isinstance(component, InPlace):
            return
        # One at its defaults is not kept, so that "never set" and "set back" have the same hash.
        self._write(BOARD, kind, None if component == _blank(kind) else component)

    def remove(self, thing: int, kind: type[Component]) -> None:
        self._write(thing, kind, None)

    def destroy(self, thing: int) -> None:
        if parts := self.components(thing):
            for part in parts:
                self._note(thing, type(part), part, None)
            self._delete(thing)

    def ref(self, thing: int) -> Ref:
        """For a component's field, which must hold no id."""
        if (key := self.find(thing, Key)) is None:
            self.put(thing, key := Key(self[LastKey].key + 1))
            self.set(LastKey(key.key))
        return Ref(key.key)

    def travel(self, name: str, carry: Iterable[int] = (), to: tuple[int, int] | None = None) -> None:
        """At the end of the tick, go to that map with these things. Those that have a place arrive at `to`."""
        sizes = self.resource(Maps).sizes or {MAIN: self._first_size}
        if name not in sizes:
            raise InputError(f"travel: there is no map {quote(name)}; {suggest(str(name), sizes)}")
        if to is not None and not (0 <= to[0] < sizes[name][0] and 0 <= to[1] < sizes[name][1]):
            raise InputError(f"travel: {to} is off the map {quote(name)}, which is {sizes[name][0]} x {sizes[name][1]}")
        self._journey = Journey(name, tuple(carry), to)

    def emit(self, event: Event) -> None:
        self.events.append(event)

    # For the engine: ticks, the journal, the hash

    def begin_tick(self, given: Input) -> None:
        self.input, self.in_tick = given, True
        self.events, self._scratch, self._journey = [], {}, None

    def take_journey(self) -> Journey | None:
        journey, self._journey = self._journey, None
        return journey

    def end_tick(self) -> None:
        while self._transient:
            self._write(*self._transient.pop(), None)
        self._index.disturbed.clear()

    def take_disturbed(self) -> dict[int, tuple[str | None, GridPos | None]]:
        """The earlier name and place of each thing that has come, gone, moved, turned or been renamed meanwhile."""
        disturbed, self._index.disturbed = self._index.disturbed, {}
        return disturbed

    def things(self) -> Iterator[int]:
        return iter(sorted(self._entities))

    def components(self, thing: int) -> tuple[Component, ...]:
        self._enter()
        return esper.components_for_entity(self._entities[thing]) if thing in self._entities else ()

    def state(self) -> Changes:
        return {(thing, type(part)): copy.copy(part) for thing in self.things() for part in self.components(thing)}

    def pause_journal(self) -> None:
        """Until it is next cut. While a large map is placed, it would take as much memory as the map."""
        self.journal = _Unrecorded()

    def cut_journal(self) -> Changes:
        """Hand over the changes so far, as the values that would undo them, and start afresh."""
        self._enter()
        entity, now = self._entities.get, esper.try_component
        changes = {key: old for key, old in self.journal.items() if old != now(entity(key[0], 0), key[1])}
        self._open_journal()
        return changes

    def apply(self, changes: Mapping[tuple[int, type[Component]], Component | None]) -> None:
        """Go to another state that the world has been in."""
        # Removals go first: a thing that changes from one kind of name to another must end up named.
        for (thing, kind), value in changes.items():
            if value is None:
                self._write(thing, kind, None)
        for (thing, kind), value in changes.items():
            if value is not None:
                self._write(thing, kind, value)
        self._index.disturbed.clear()

    def become(self, state: Changes, next_id: int) -> None:
        """Take on another world's whole state."""
        for thing in self.things():
            self.destroy(thing)
        self.apply(state)
        self.next_id = next_id

    def would_change(self, given: Input, tick: Callable[["World"], None]) -> bool:
        """Whether one more tick would change anything that is hashed. It is played, and taken back without a trace."""
        kept = {name: getattr(self, name) for name in ("journal", "events", "input", "next_id", "_scratch", "_journey")}
        self.end_tick()
        self._open_journal()
        self.begin_tick(given)
        try:
            tick(self)
        finally:
            self.end_tick()
            self.apply(changes := self.cut_journal())
            vars(self).update(kept)
        return any(not issubclass(kind, UNHASHED) for _, kind in changes)

    def roll_back(self) -> None:
        """Take back all that is in the journal."""
        self.end_tick()
        changes, self.journal = self.journal, {}
        self.apply_and_forget(changes)

    def apply_and_forget(self, changes: Changes) -> None:
        """As `apply`, with no way back: the journal starts afresh."""
        self.apply(changes)
        self._open_journal()

    def digest(self) -> int:
        self._digest.stale.update(thing for thing, _ in self._in_place)
        return self._digest.total(self.components)

    def _open_journal(self) -> None:
        self.journal = {key: copy.copy(self.find(*key)) for key in self._in_place} if self._in_place else {}

    def _enter(self) -> None:
        if esper.current_world != self._context:
            esper.switch_world(self._context)
            while _abandoned:
                esper.delete_world(_abandoned.pop())

    def _write(self, thing: int, kind: type[Component], new: Component | None) -> None:
        """Add, replace or remove. The entity comes with its first component, and goes with its last."""
        if esper.current_world != self._context:
            self._enter()
        entity = self._entities.get(thing, 0)
        old = esper.try_component(entity, kind)
        if old is new or (old == new and not isinstance(old, InPlace)):
            return
        self._note(thing, kind, old, new)
        if new is None:
            esper.remove_component(entity, kind)
            if not esper.components_for_entity(entity):
                self._delete(thing)
        elif entity:
            esper.add_component(entity, new)
        else:
            entity = self._entities[thing] = esper.create_entity(new)
            self._things[entity] = thing

    def _delete(self, thing: int) -> None:
        esper.delete_entity(entity := self._entities.pop(thing), immediate=True)
        del self._things[entity]
        self._digest.forget(thing)

    def _note(self, thing: int, kind: type[Component], old: Component | None, new: Component | None) -> None:
        """Every change comes through here."""
        index, transient, in_place = _HANDLING[kind]
        key = thing, kind
        if thing == BOARD:
            if new is None:
                del self._board[kind]
            else:
                self._board[kind] = new
            if kind is CurrentMap:
                self.width, self.height = (new.width, new.height) if isinstance(new, CurrentMap) else self._first_size
        if kind in self._queries_of:
            for query in self._queries_of.pop(kind):
                self._queries.pop(query, None)
        if transient or in_place:
            members = self._transient if transient else self._in_place
            (members.discard if new is None else members.add)(key)
            if transient:
                return
            if type(new) is Body and new.x == inf:
                pos = self.get(thing, GridPos)
                new.x, new.y = pos.x + max(0, new.w - 1) / 2, pos.y + (1 - new.h) / 2
        self.writes += 1
        if self.journal.setdefault(key, old) is None and new is None:
            del self.journal[key]  # it came and went between two undo points
        self._digest.stale.add(thing)
        if index:
            index(self._index, thing, old, new)


class _Unrecorded(Changes):
    def setdefault(self, *_: Any) -> Any:
        return True


class _Handling(dict[type[Component], tuple[Any, bool, bool]]):
    """By kind: the index that it is kept in, if any; whether it is transient; and whether it changes in place."""

    def __missing__(self, kind: type[Component]) -> tuple[Any, bool, bool]:
        indexes = {
            GridPos: Indexes.place,
            Facing: Indexes.turn,
            Key: Indexes.set_key,
            Naming: Indexes.name,
            Properties: Indexes.set_properties,
            Terrain: Indexes.set_terrain,
        }
        index = next((index for base, index in indexes.items() if issubclass(kind, base)), None)
        self[kind] = index, issubclass(kind, Transient), issubclass(kind, InPlace)
        return self[kind]


_HANDLING = _Handling()


@cache
def _blank(kind: type[Component]) -> Any:
    """The component with every field at its default, if there is such a thing and it can be shared."""
    if issubclass(kind, InPlace) or any(field.required for field in msgspec.structs.fields(kind)):
        return None
    return kind()


@contextmanager
def stepping_aside() -> Iterator[None]:
    """For work on another world in the middle of one world's own call, which expects esper to be as it left it."""
    context = esper.current_world
    alive = context not in _abandoned
    try:
        yield
    finally:
        if alive:
            esper.switch_world(context)


def _free(context: str) -> None:
    # The collector may call this in the middle of any esper call, so it never switches worlds. esper will not
    # delete the current one; that waits for the next switch.
    if esper.current_world == context:
        _abandoned.add(context)
    else:
        esper.delete_world(context)
