"""The state of one game: its components, and the journal, indexes and hash that follow every change to them."""

import itertools
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator, KeysView, Mapping
from collections.abc import Set as AbstractSet
from contextlib import contextmanager
from functools import cache
from math import inf
from typing import Any, TypeVar, overload

import esper
import msgspec

from tilewright.core.components import Body, GridPos, Terrain
from tilewright.core.dice import Dice, DiceState
from tilewright.core.errors import MissingError, WorldError, quote
from tilewright.core.events import Event
from tilewright.core.geometry import Grid
from tilewright.core.hashing import WorldHash
from tilewright.core.indexes import Indexes, Key, LastKey
from tilewright.core.input import MOST_PLAYERS, WAIT, Input
from tilewright.core.maps import MAIN, CurrentMap, Journey, Maps, PackedMap, planned_journey
from tilewright.core.settings import PlayerSettings
from tilewright.core.stages import StageLog
from tilewright.core.state import UNHASHED, Component, InPlace, Ref, Transient, own_copy, speed_up_assignment
from tilewright.core.tables import Baseline, Kinds, Query, Slot, Table, value_in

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

_NOTHING: frozenset[int] = frozenset()
_serial = itertools.count(1)
_abandoned: set[str] = set()


class Glossary(dict[str, Any]):
    """A resource: what a game says of each of its names."""

    def __deepcopy__(self, memo: object) -> "Glossary":
        return self


class Watcher:
    """A base for a resource. A world that has such a resource keeps the notes that `take_disturbed` hands over."""


class World:
    """All the state of one game. A thing is an id with components; the id survives undo and saves."""

    def __init__(
        self, width: int, height: int, *, settings: Any = None, seed: int = 0, resources: Iterable[object] = ()
    ) -> None:
        self.width = width
        self.height = height
        self._first_size = width, height
        self._journey: Journey | None = None
        self.dropped_maps: tuple[str, ...] = ()
        """The maps to forget at the end of this tick."""
        self.stage_log: StageLog | None = None
        self.settings = settings
        self._resources: dict[type, Any] = {kind: one for one in resources for kind in type(one).__mro__}
        self.input: Input = WAIT
        self.events: list[Event] = []
        self._events_of_tick: int | None = 0
        """How many of the events the last tick had emitted when it ended. None while a tick runs."""
        self._lingering: list[tuple[int, Component]] = []
        self.in_tick = False
        """False while the systems that start a game run."""
        self._scratch: dict[type, Any] = {}
        self.writes = 0
        self.next_id = BOARD + 1
        self._written: Changes = {}
        """The journal, but for assignments to `InPlace` components, which are found by comparing with a baseline."""
        self._journal_number = 0
        self._baselines: dict[type[Component], Baseline] = {}

        self._context = f"tilewright-{next(_serial)}"
        self._entities: dict[int, int] = {}
        """For each thing, its entity in esper."""
        self._board: dict[type[Component], Any] = {}  # read many times a tick, so kept at hand
        self.board_kinds: set[type[Component]] = set()
        """The board-wide kinds that have been read or set. A save needs them, since one at its defaults is not kept."""
        self._index = Indexes()
        self._index.is_watched = Watcher in self._resources
        self.occupied: Mapping[tuple[int, int], tuple[int, ...]] = self._index.cells
        """The things in each cell that has any, terrain aside."""
        self.places: Mapping[int, GridPos] = self._index.places
        self.revisions: Mapping[str | None, int] = self._index.revisions
        """By name, a count that grows whenever such a thing comes, goes or moves."""
        self.crowded: AbstractSet[tuple[int, int]] = self._index.crowded
        """The cells with more than one thing."""
        self._tables: dict[type[Component], Table] = {}
        self._frozen_tables: dict[type[Component], Table] = {}
        """The tables whose components are replaced whole, and last."""
        self._transient_tables: list[Table] = []
        self._queries: dict[Kinds, Query] = {}
        self._answers: dict[Kinds, list[Any]] = {}
        """The rows of each query whose tables have not changed since it was last asked."""
        self._hash = WorldHash()
        self._enter()  # which makes the context
        weakref.finalize(self, _free, self._context)
        self.set(DiceState(seed % 2**64))

    def __getstate__(self) -> dict[str, Any]:
        """A copy must have an esper context of its own, so it is built anew from the components."""
        kept = ("_first_size", "settings", "_resources", "next_id", "journal", "input", "events", "board_kinds")
        with ESPER_LOCK:
            return {name: getattr(self, name) for name in kept} | {"state": self.state()}

    def __setstate__(self, values: dict[str, Any]) -> None:
        with ESPER_LOCK:
            World.__init__(self, *values["_first_size"], resources=values["_resources"].values())
            self.become(values.pop("state"), values["next_id"])
            self.journal = dict(values.pop("journal"))
        vars(self).update(values, _events_of_tick=None)

    # Reading

    def __getitem__(self, kind: type[A]) -> A:
        """A board-wide component; one that was never set has its defaults."""
        try:
            found: A = self._board[kind]
        except KeyError:
            blank = blank_of(kind)
            if blank is None:
                raise MissingError(
                    f"the board has no {kind.__name__}; set one first, or give each of its fields a default"
                ) from None
            self.board_kinds.add(kind)
            found = self._board[kind] = blank
        return found

    def __contains__(self, thing: int) -> bool:
        """Whether the thing exists."""
        return thing in self._entities

    @property
    def population(self) -> int:
        return len(self._entities)

    def find(self, thing: int, kind: type[A]) -> A | None:
        """A thing's component of this kind, or None if it has none."""
        table = self._tables.get(kind)
        if table is None or thing not in table.slots:
            return None
        found: A = table.slots[thing].value
        return found

    def get(self, thing: int, kind: type[A]) -> A:
        """A thing's component of this kind. It is an error if the thing has none."""
        found = self.find(thing, kind)
        if found is None:
            raise self._missing(thing, kind)
        return found

    @overload
    def each(self, a: type[A], /) -> list[tuple[int, A]]: ...
    @overload
    def each(self, a: type[A], b: type[B], /) -> list[tuple[int, A, B]]: ...
    @overload
    def each(self, a: type[A], b: type[B], c: type[C], /) -> list[tuple[int, A, B, C]]: ...
    @overload
    def each(self, *kinds: type[Component]) -> list[Any]: ...
    def each(self, *kinds: type[Component]) -> list[Any]:
        """`(thing, component, ...)` for each thing that has all these kinds, oldest first.

        The list is a snapshot: the world may be changed while it is walked, and the list itself must not be.
        Age is no part of the hash, so sort by position wherever order decides an outcome.
        """
        rows = self._answers.get(kinds)
        return self._answer(kinds) if rows is None else rows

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
        """The map's terrain, or None if it has none."""
        return self._index.terrain[1] if self._index.terrain else None

    def inside(self, x: int, y: int) -> bool:
        """Whether this cell is on the board."""
        return 0 <= x < self.width and 0 <= y < self.height

    def name(self, thing: int) -> str | None:
        """A thing's name, or None if it has none."""
        return self._index.names.get(thing)

    def named(self, name: str) -> list[int]:
        """The things of that name, oldest first."""
        return sorted(self.all_named(name))

    def place(self, thing: int) -> GridPos:
        """The cell that a thing is in. It is an error if the thing has no place."""
        try:
            return self._index.places[thing]
        except KeyError:
            raise self._missing(thing, GridPos) from None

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
        """Data that a game is set up with and never changes, by its class or a base of it; or else `kind()`."""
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
        if player == 1:
            return self.input
        return others[player - 2] if player - 2 < len(others) else WAIT

    def resolve(self, ref: Ref | None) -> int | None:
        """The thing that a `Ref` stands for; None once the thing is gone, or while it is on another map."""
        return None if ref is None else min(self._index.keyed.get(ref.key, ()), default=None)

    @property
    def map(self) -> str:
        """The name of the map in play."""
        return str(self._board[CurrentMap].name) if CurrentMap in self._board else MAIN

    @property
    def grid(self) -> Grid:
        """The shape of the level's cells."""
        return self.resource(Grid)

    def settings_of(self, player: int) -> Any:
        """`settings` with this player's own handling, which online may differ from the first player's."""
        return self.resource(PlayerSettings).get(player, self.settings)

    def settings_as(self, kind: type[R]) -> R:
        """`settings`, with its type made known to a type checker."""
        if not isinstance(self.settings, kind):
            raise WorldError(f"settings_as: this game's settings are no {kind.__name__}; let them derive from it")
        return self.settings

    @property
    def random(self) -> Dice:
        """The game's dice. A system must draw its random numbers from these, and never from Python's."""
        return Dice(lambda: self[DiceState], self.set)

    # Writing

    def spawn(self, first: Component, *others: Component) -> int:
        """Make a new thing with these components, and return its id."""
        thing = self.next_id
        parts = {type(part): part for part in (first, *others)}
        tables = [self._tables.get(kind) or self._new_table(kind, part) for kind, part in parts.items()]
        self.next_id += 1
        self._enter()
        self._entities[thing] = esper.create_entity(*[table.add(thing, parts[table.kind]) for table in tables])
        for table in tables:
            self._note(table, thing, None, parts[table.kind])
        return thing

    def put(self, thing: int, component: Component) -> None:
        """Give a thing a component, in place of any of that kind."""
        try:
            table = self._frozen_tables[type(component)]
            slot = table.slots[thing]
        except KeyError:
            slot = None
        if slot is None or thing == BOARD:
            if thing not in self._entities:
                raise self._missing(thing, type(component))
            self._write(thing, type(component), component)
            return
        # Replacing a frozen component is the commonest write by far, so its part of `_note` is repeated here.
        old = slot.value
        if old != component:
            slot.value = component
            self.writes += 1
            if slot.journalled_in != self._journal_number:
                slot.journalled_in = self._journal_number
                self._written.setdefault((thing, table.kind), old)
            table.changed.add(thing)
            if table.answered:
                table.drop_answers()
            if table.index:
                table.index(thing, old, component)

    def set(self, component: Component) -> None:
        """Set a board-wide component."""
        kind = type(component)
        if component == self._board.get(kind) and not isinstance(component, InPlace):
            return
        self.board_kinds.add(kind)
        # One at its defaults is not kept, so that "never set" and "set back" have the same hash.
        self._write(BOARD, kind, None if component == blank_of(kind) else component)

    def remove(self, thing: int, kind: type[Component]) -> None:
        """Take a component from a thing. A thing that loses its last component is gone."""
        self._write(thing, kind, None)

    def destroy(self, thing: int) -> None:
        """Remove a thing and all its components. Nothing happens if it is gone already."""
        if thing not in self._entities:
            return
        self._enter()
        slots: tuple[Slot, ...] = esper.components_for_entity(self._entities[thing])
        for slot in slots:
            table = self._tables[slot.kind]
            table.drop(thing)
            self._note(table, thing, slot.value, None)
        esper.delete_entity(self._entities.pop(thing), immediate=True)

    def ref(self, thing: int) -> Ref:
        """For a component's field, which must hold no id."""
        key = self.find(thing, Key)
        if key is None:
            key = Key(self[LastKey].key + 1)
            self.put(thing, key)
            self.set(LastKey(key.key))
        return Ref(key.key)

    def travel(
        self,
        name: str,
        carry: Iterable[int] = (),
        to: tuple[int, int] | None = None,
        size: tuple[int, int] | None = None,
    ) -> None:
        """At the end of the tick, go to that map with these things. Those that have a place arrive at `to`.

        With `size`, a map that does not exist yet is made empty, for `Game.arrive` to fill.
        """
        made = {packed.name: packed.size for _, packed in self.each(PackedMap) if packed.size}
        sizes = {**made, **(self.resource(Maps).sizes or {MAIN: self._first_size}), self.map: (self.width, self.height)}
        self._journey = planned_journey(name, tuple(carry), to, size, sizes)

    def drop_map(self, name: str) -> None:
        """At the end of the tick, forget a map that has been left, so that it takes no room in saves.

        That may be the map which this tick's `travel` leaves. One of the level's own maps is placed afresh on a return.
        """
        in_play = self._journey.name if self._journey else self.map
        if name == in_play:
            raise WorldError(f"drop_map: {quote(name)} is the map in play; travel to another first")
        self.dropped_maps += (name,)

    def beat(self) -> None:
        """End a stage of this tick, for the look to show before the next. It changes no state."""
        if self.stage_log and self.in_tick:
            self.stage_log.beat(self.journal, self.find, self.events)

    def emit(self, event: Event) -> None:
        """Tell the later systems of this tick, and the look, that something has happened."""
        self.events.append(event)

    # For the engine: ticks, the journal, the hash

    def share_setup_of(self, other: "World") -> None:
        self.settings, self._resources = other.settings, other._resources
        self._index.is_watched = other._index.is_watched

    def begin_tick(self, given: Input) -> None:
        if self._lingering:
            self._drop_lingering()
        self.input, self.in_tick, self._events_of_tick = given, True, None
        self.events, self._scratch, self._journey, self.dropped_maps = [], {}, None, ()
        if self.stage_log:
            self.stage_log.begin_tick()

    def take_journey(self) -> Journey | None:
        journey, self._journey = self._journey, None
        return journey

    def end_tick(self, *, linger: bool = False) -> None:
        """With `linger`, transient components stay until the next tick begins, so that a test can read them."""
        for table in self._transient_tables:
            if linger:
                self._lingering += [(thing, slot.value) for thing, slot in table.slots.items()]
            while table.slots and not linger:
                self._write(next(reversed(table.slots)), table.kind, None)
        self._index.disturbed.clear()
        self._events_of_tick = len(self.events)
        if self.stage_log and self.stage_log.has_beats:
            self.stage_log.end_tick(self.journal, self.find, self.events)

    def events_between_ticks(self) -> list[Event]:
        """The events that were emitted after the last tick had ended, as only a test does."""
        return [] if self._events_of_tick is None else self.events[self._events_of_tick :]

    def take_disturbed(self) -> dict[int, tuple[str | None, GridPos | None]]:
        """The earlier name and place of each thing that has come, gone, moved, turned or been renamed meanwhile."""
        disturbed, self._index.disturbed = self._index.disturbed, {}
        return disturbed

    def things(self) -> Iterator[int]:
        return iter(sorted(self._entities))

    def components(self, thing: int) -> tuple[Component, ...]:
        if thing not in self._entities:
            return ()
        self._enter()
        return tuple(map(value_in, esper.components_for_entity(self._entities[thing])))

    def state(self) -> Changes:
        return {
            (thing, type(part)): own_copy(part)
            for thing in self.things()
            for part in self.components(thing)
            if not isinstance(part, Transient)
        }

    @property
    def journal(self) -> Changes:
        """What each component that has been changed was before. It grows with what changed, not with time."""
        return self._with_assignments(self._written) if self._baselines else self._written

    @journal.setter
    def journal(self, changes: Changes) -> None:
        self._open_journal()
        self._written = changes

    def pause_journal(self) -> None:
        """Until it is next cut. While a large map is placed, it would take as much memory as the map."""
        self._written = _Unrecorded()

    def net_changes(self) -> Changes:
        """The journal, less what has been changed back."""
        changes = self._with_assignments({}) if self._baselines else {}
        for entry, old in self._written.items():
            if old != self.find(*entry):
                changes[entry] = old
            elif changes:
                changes.pop(entry, None)
        return changes

    def cut_journal(self) -> Changes:
        """Hand over the changes so far, as the values that would undo them, and start afresh."""
        changes = self.net_changes()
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

    def would_change(self, given: Input, tick: Callable[["World"], None], but: type[Component] = Transient) -> bool:
        """Whether one more tick would change anything hashed `but` one kind. It is taken back without a trace."""
        of_this_tick = ("events", "input", "next_id", "_scratch", "_journey", "dropped_maps", "stage_log")
        kept = {name: getattr(self, name) for name in of_this_tick}
        journal, self.stage_log = self.journal, None
        self.end_tick()
        self._open_journal()
        self.begin_tick(given)
        try:
            tick(self)
        finally:
            self.end_tick()
            changes = self.cut_journal()
            self.apply(changes)
            vars(self).update(kept)
            self.journal = journal
        return any(not issubclass(kind, (*UNHASHED, but)) for _, kind in changes)

    def roll_back(self) -> None:
        """Take back all that is in the journal."""
        self.end_tick()
        changes, self._written = self.journal, {}
        self.apply_and_forget(changes)

    def apply_and_forget(self, changes: Changes) -> None:
        """Like `apply`, with no way back: the journal starts afresh."""
        self.apply(changes)
        self._open_journal()

    def digest(self) -> int:
        return self._hash.total(self._entities, self.components)

    def digest_thing_by_thing(self) -> int:
        """The slower digest that early saves and replays were made with."""
        return self._hash.total_thing_by_thing(self._entities, self.components)

    def _missing(self, thing: int, kind: type[Component]) -> MissingError:
        if thing not in self:
            return MissingError(
                f"there is no thing {thing}, and so no {kind.__name__} of it; it may have been destroyed"
            )
        name = f" ({quote(self.name(thing))})" if self.name(thing) else ""
        return MissingError(
            f"thing {thing}{name} has no {kind.__name__}; world.find gives None where there may be none"
        )

    def _drop_lingering(self) -> None:
        for thing, part in self._lingering:
            if self.find(thing, type(part)) is part:
                self.remove(thing, type(part))
        self._lingering.clear()

    def _open_journal(self) -> None:
        self._written = {}
        self._journal_number += 1
        for baseline in self._baselines.values():
            baseline.renew()

    def _with_assignments(self, written: Changes) -> Changes:
        changes: Changes = {}
        for baseline in self._baselines.values():
            changes.update(baseline.assigned())
        changes.update(written)
        return changes

    def _answer(self, kinds: Kinds) -> list[Any]:
        query = self._queries.get(kinds)
        if query is None:
            tables = [self._tables.get(kind) or self._new_table(kind, kind) for kind in kinds]
            query = self._queries[kinds] = Query(tables)
        rows = self._answers[kinds] = query.rows(self._enter)
        for table in query.tables:
            if kinds not in table.answered:
                table.answered.append(kinds)
        return rows

    def _new_table(self, kind: type[Component], given: object) -> Table:
        if not (isinstance(kind, type) and issubclass(kind, Component)):
            raise _not_a_component(given)
        table = self._tables[kind] = Table(kind, self._answers)
        table.index = self._index.keeper_of(kind)
        self._hash.follow(table)
        if table.is_transient:
            self._transient_tables.append(table)
        elif issubclass(kind, InPlace):
            speed_up_assignment(kind)
            self._baselines[kind] = Baseline(table)
        else:
            self._frozen_tables[kind] = table
        return table

    def _enter(self) -> None:
        if esper.current_world != self._context:
            esper.switch_world(self._context)
            while _abandoned:
                esper.delete_world(_abandoned.pop())

    def _write(self, thing: int, kind: type[Component], new: Component | None) -> None:
        """Add, replace or remove. The entity comes with its first component, and goes with its last."""
        table = self._tables.get(kind) or self._new_table(kind, new)
        slot = table.slots.get(thing)
        old = None if slot is None else slot.value
        if old is new or (not table.is_in_place and old == new):
            return
        if new is None:
            self._take_from(thing, table)
        elif slot is None:
            self._give_to(thing, table.add(thing, new))
        else:
            slot.value = new
        self._note(table, thing, old, new)

    def _give_to(self, thing: int, slot: Slot) -> None:
        self._enter()
        if thing in self._entities:
            esper.add_component(self._entities[thing], slot)
        else:
            self._entities[thing] = esper.create_entity(slot)

    def _take_from(self, thing: int, table: Table) -> None:
        self._enter()
        table.drop(thing)
        entity = self._entities[thing]
        esper.remove_component(entity, table.new_slot)
        if not esper.components_for_entity(entity):
            esper.delete_entity(self._entities.pop(thing), immediate=True)

    def _note(self, table: Table, thing: int, old: Component | None, new: Component | None) -> None:
        """Tell the queries, the hash, the journal and the indexes of a change."""
        table.changed.add(thing)
        if table.answered:
            table.drop_answers()
        if thing == BOARD:
            self._note_on_board(table.kind, new)
        if table.is_transient:
            return
        self.writes += 1
        if table.index:
            table.index(thing, old, new)
        if table.is_in_place:
            table.writes += 1
            old = self._baselines[table.kind].value_for(thing)
            if type(new) is Body and new.x == inf:
                pos = self.get(thing, GridPos)
                new.x, new.y = pos.x + max(0, new.w - 1) / 2, pos.y + (1 - new.h) / 2
        entry = thing, table.kind
        if self._written.setdefault(entry, old) is None and new is None:
            del self._written[entry]  # it came and went between two undo points

    def _note_on_board(self, kind: type[Component], new: Component | None) -> None:
        if new is None:
            del self._board[kind]
        else:
            self._board[kind] = new
            self.board_kinds.add(kind)
        if kind is CurrentMap:
            self.width, self.height = (new.width, new.height) if isinstance(new, CurrentMap) else self._first_size


class _Unrecorded(Changes):
    def setdefault(self, *_: Any) -> Any:
        return True


def _not_a_component(value: object) -> WorldError:
    if isinstance(value, type):
        return WorldError(f"{value.__name__} is a class, and a thing holds instances; write {value.__name__}(...)")
    return WorldError(f"{value!r:.60} is not a component; its class must derive from Component")


@cache
def blank_of(kind: type[Component]) -> Any:
    """The component with every field at its default, if there is such a thing and it can be shared."""
    if not issubclass(kind, Component) or issubclass(kind, InPlace):
        return None
    if any(field.required for field in msgspec.structs.fields(kind)):
        return None
    return kind()


@contextmanager
def preserving_esper_world() -> Iterator[None]:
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
