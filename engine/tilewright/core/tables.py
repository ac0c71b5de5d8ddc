"""Where a world keeps its components, and how its queries stay up to date without being asked again.

esper forgets every cached query whenever any component is added. So it is given a *slot* for each component, and a
new value goes into the slot that is there. esper hears only when a thing gains or loses a kind of component.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import compress, repeat
from operator import attrgetter, ne
from typing import Any, ClassVar

import esper
import msgspec

from tilewright.core.state import Component, InPlace, Transient

Kinds = tuple[type[Component], ...]
Entry = tuple[int, type[Component]]
"""A thing and a kind of component."""

value_in = attrgetter("value")
_thing_of = attrgetter("thing")

_FEW = 64
"""So many notes of a change are never worth dropping."""


class Slot(msgspec.Struct, gc=False, eq=False):
    kind: ClassVar[type[Component]]
    thing: int
    value: Any
    journalled_in: int = -1
    """The number of the journal that has this slot's earlier value already."""


@cache
def _slot_class(kind: type[Component]) -> type[Slot]:
    """esper tells components apart by their class, so each kind has a class of slot."""
    return type(f"{kind.__name__}Slot", (Slot,), {"kind": kind})


class Follower:
    """Something that is worked out from tables, and wants to know which things have changed since it last was."""

    def __init__(self) -> None:
        self.changed: set[int] | None = None
        """None when it is to be worked out whole. Nothing is noted then, so one that is never asked costs nothing."""
        self.most_changes = 0
        """With more changes than this, working it out whole is quicker."""


class Table:
    """All the components of one kind."""

    def __init__(self, kind: type[Component], answers: dict[Kinds, list[Any]]) -> None:
        self.kind = kind
        self.is_transient, self.is_in_place = issubclass(kind, Transient), issubclass(kind, InPlace)
        self.new_slot = _slot_class(kind)
        self.slots: dict[int, Slot] = {}
        self.turnover = 0
        """Grows whenever a thing gains or loses this kind."""
        self.writes = 0
        """For `InPlace` kinds: grows whenever a slot gets another object."""
        self.changed: set[int] = set()
        """The things whose changes the followers have not heard of yet."""
        self.followers: list[Follower] = []
        self.index: Callable[[int, Any, Any], None] | None = None
        """Hears of every change, with the thing, the old value and the new."""
        self.answered: list[Kinds] = []
        """The queries of this kind that may have an answer in `answers`."""
        self._answers = answers

    def drop_answers(self) -> None:
        for kinds in self.answered:
            self._answers.pop(kinds, None)
        self.answered.clear()

    def tell_followers(self) -> None:
        changed = self.changed
        for follower in self.followers:
            if follower.changed is not None:
                if len(follower.changed) + len(changed) > follower.most_changes:
                    follower.changed = None
                else:
                    follower.changed |= changed
        changed.clear()

    def add(self, thing: int, value: Component) -> Slot:
        slot = self.slots[thing] = self.new_slot(thing, value)
        self.turnover += 1
        return slot

    def drop(self, thing: int) -> None:
        del self.slots[thing]
        self.turnover += 1
        if len(self.changed) > len(self.slots) + _FEW:  # or the ids of things that are gone would pile up
            self.tell_followers()


class Query(Follower):
    """The rows of one `World.each`. A few changes are patched into them, and after many they are made anew."""

    def __init__(self, tables: Sequence[Table]) -> None:
        super().__init__()
        self.tables = tables
        self._rows: list[Any] = []
        self._rows_by_thing: dict[int, Any] = {}
        """Filled only for patching."""
        self._turnover = -1
        self._things: list[int] = []
        self._columns: list[Sequence[Slot]] = []
        for table in tables:
            table.followers.append(self)

    def rows(self, enter_esper: Callable[[], None]) -> list[Any]:
        """A new list. An earlier one is never changed, since a system may still be walking it."""
        for table in self.tables:
            if table.changed:
                table.tell_followers()
        if self.changed is None:
            self._remake(enter_esper)
        else:
            self._patch(self.changed)
        self.most_changes = len(self._rows) // 2
        self.changed = set() if self.most_changes > 2 else None  # a few rows are always made anew
        return self._rows

    def _remake(self, enter_esper: Callable[[], None]) -> None:
        turnover = 0
        for table in self.tables:
            turnover += table.turnover
        if turnover != self._turnover:
            self._turnover = turnover
            enter_esper()
            self._things, self._columns = members_of(self.tables)
        values = map(map, repeat(value_in), self._columns)
        self._rows = list(zip(self._things, *values))  # noqa: B905 (the keyword would double the cost for a few rows)
        self._rows_by_thing = {}

    def _patch(self, changed: set[int]) -> None:
        rows = self._rows_by_thing = self._rows_by_thing or {row[0]: row for row in self._rows}
        newest = self._rows[-1][0]
        members = changed.copy()
        for table in self.tables:
            members = table.slots.keys() & members
        for thing in changed - members:
            rows.pop(thing, None)
        things = sorted(members)
        is_in_order = all(thing > newest or thing in rows for thing in things)
        values = [map(value_in, map(table.slots.__getitem__, things)) for table in self.tables]
        rows.update(zip(things, zip(things, *values, strict=True), strict=True))
        if not is_in_order:
            rows = self._rows_by_thing = dict(sorted(rows.items()))
        self._rows = list(rows.values())


def members_of(tables: Sequence[Table]) -> tuple[list[int], list[Sequence[Slot]]]:
    """The things that have all these kinds, oldest first, and for each kind their slots. esper finds them."""
    if not all(table.slots for table in tables):
        return [], [[] for _ in tables]
    if len(tables) == 1:
        slots = sorted([slot for _, slot in esper.get_component(tables[0].new_slot)], key=_thing_of)
        return list(map(_thing_of, slots)), [slots]
    found = esper.get_components(*[table.new_slot for table in tables])
    things = sorted([slots[0].thing for _, slots in found])
    return things, [list(map(table.slots.__getitem__, things)) for table in tables]


class Baseline:
    """Copies of a table's `InPlace` components as they were at the last undo point. An assignment leaves no note."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._turnover = self._writes = -1
        self._copy = attrgetter("__copy__")(table.kind)
        self._entries: list[Entry] = []
        self._place_of: dict[int, int] = {}
        self._originals: list[Component] = []
        self._copies: list[Component] = []

    def renew(self) -> None:
        table = self._table
        if table.turnover != self._turnover:
            self._turnover = table.turnover
            self._entries = [(thing, table.kind) for thing in table.slots]
            self._place_of = {thing: place for place, thing in enumerate(table.slots)}
        if table.writes != self._writes:
            self._writes = table.writes
            self._originals = list(map(value_in, table.slots.values()))
        self._copies = list(map(self._copy, self._originals))

    def value_for(self, thing: int) -> Component | None:
        place = self._place_of.get(thing)
        return None if place is None else self._copies[place]

    def assigned(self) -> Iterator[tuple[Entry, Component]]:
        """The earlier value of each component that has been assigned to since."""
        differs: Iterable[bool] = map(ne, self._copies, self._originals)
        return compress(zip(self._entries, self._copies, strict=True), differs)
