"""The hash of a world: a sum over its things, so it ignores ids and order and costs only what changed."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from hashlib import blake2b, sha256
from itertools import repeat
from operator import add, attrgetter, itemgetter
from typing import Any

import msgspec

from tilewright.core.state import UNHASHED, Component, InPlace, Packed, defaults_of, stored_fields
from tilewright.core.storable import check_storable
from tilewright.core.tables import Follower, Table

BYTES = 16

ComponentsOf = Callable[[int], Iterable[Component]]

_64_BITS = 2**64 - 1
_FEW = 64
_pack = msgspec.msgpack.Encoder().encode
_encode = msgspec.json.Encoder(order="sorted").encode
_NEEDLESS = re.compile(rb"-(?=0\.0[,\]}])|\.0(?=[,\]}])")


def fingerprint(value: object) -> int:
    """A number for any JSON-like value, the same in every process and release."""
    data = _encode(value)
    if b".0" in data:
        data = _NEEDLESS.sub(b"", data)  # 2 equals 2.0, and a save turns the one into the other
    return int.from_bytes(blake2b(data, digest_size=BYTES).digest())


def as_text(number: int) -> str:
    return f"{number % 256**BYTES:0{2 * BYTES}x}"


def digest_of(components: Iterable[Component]) -> int:
    """A fingerprint of these components of one thing."""
    hashed = [one for one in components if not isinstance(one, UNHASHED)]
    try:
        return fingerprint({one.stored_as: stored_fields(one) for one in hashed}) if hashed else 0
    except TypeError:
        check_storable(hashed)  # which names the field
        raise


class WorldHash(Follower):
    """Each thing's frozen components have a digest, which is kept until one of them changes.

    An assignment to an `InPlace` component leaves no note, so those are all hashed every time, in bulk.
    """

    def __init__(self) -> None:
        super().__init__()
        self._frozen_tables: list[Table] = []
        self._in_place_tables: list[Table] = []
        self._digests: dict[int, int] = {}
        self._sum = 0
        self._groups: list[_Group] = []
        self._writes = 0

    def follow(self, table: Table) -> None:
        if table.is_in_place:
            self._in_place_tables.append(table)
        elif not issubclass(table.kind, UNHASHED):
            self._frozen_tables.append(table)
            table.followers.append(self)

    def total(self, things: Collection[int], components_of: ComponentsOf) -> int:
        stale = self._catch_up(things, components_of)
        if not self._in_place_tables:
            return self._sum
        return self._sum + sum(group.digest(self._digests, stale) for group in self._current_groups())

    def total_thing_by_thing(self, things: Collection[int], components_of: ComponentsOf) -> int:
        """With each `InPlace` component in the digest of its own thing."""
        self._catch_up(things, components_of)
        self._writes = -1  # the groups have not heard of these changes
        holders = {thing for table in self._in_place_tables for thing in table.slots}
        return self._sum + sum(digest_of(components_of(thing)) - self._digests.get(thing, 0) for thing in holders)

    def _catch_up(self, things: Collection[int], components_of: ComponentsOf) -> set[int]:
        """Returns the things whose digests have been worked out anew."""
        for table in self._frozen_tables:
            if table.changed:
                table.tell_followers()
        stale = {*things, *self._digests} if self.changed is None else self.changed
        for thing in stale:
            digest = digest_of(part for part in components_of(thing) if not isinstance(part, InPlace))
            self._sum += digest - self._digests.pop(thing, 0)
            if digest:
                self._digests[thing] = digest
        self.changed, self.most_changes = set(), 2 * len(things) + _FEW
        return stale

    def _current_groups(self) -> list["_Group"]:
        writes = sum(table.writes for table in self._in_place_tables)
        if writes != self._writes:
            tables_of: dict[int, list[Table]] = defaultdict(list)
            for table in sorted(self._in_place_tables, key=lambda table: table.kind.stored_as):
                for thing in table.slots:
                    tables_of[thing].append(table)
            things_with: dict[tuple[Table, ...], list[int]] = defaultdict(list)
            for thing, tables in tables_of.items():
                things_with[tuple(tables)].append(thing)
            self._groups = [_Group(tables, things) for tables, things in things_with.items()]
            self._writes = writes
        return self._groups


class _Group:
    """The things that have the same kinds of `InPlace` component.

    Each is one row of numbers. The rows are sorted, so that ids and order do not count. A row ends with part of the
    digest of its thing's frozen components, so that it matters which thing is where.
    """

    def __init__(self, tables: Sequence[Table], things: list[int]) -> None:
        self._things = things
        self._parts = {table.kind: [table.slots[thing].value for thing in things] for table in tables}
        self._ties: list[int] = []

    def digest(self, frozen_digests: Mapping[int, int], stale: set[int]) -> int:
        if not self._ties or (stale and not stale.isdisjoint(self._things)):
            self._ties = [frozen_digests.get(thing, 0) & _64_BITS for thing in self._things]
        heading = []
        columns: list[Sequence[float]] = []
        for kind, parts in self._parts.items():
            try:
                own = dict(_columns_of(kind, parts))
            except TypeError:
                check_storable(parts)  # which names the field
                raise
            heading.append((kind.stored_as, list(own)))
            columns += own.values()
        rows = sorted(zip(*columns, self._ties, strict=True), key=itemgetter(0))  # quick, and nearly all of the work
        rows.sort()
        return int.from_bytes(sha256(_pack((heading, rows))).digest()[:BYTES])


def _columns_of(kind: type[Component], parts: list[Any]) -> Iterator[tuple[str, Sequence[float]]]:
    """A field that all have at its default is left out, so that adding a field changes no hash."""
    if issubclass(kind, Packed):
        yield "", [fingerprint(part.hashed()) & _64_BITS for part in parts]
        return
    for name, default in _defaults_by_name(kind):
        values = list(map(attrgetter(name), parts))
        if values[0] != default or values.count(default) < len(values):
            yield name, _as_numbers(values)


@cache
def _defaults_by_name(kind: type[Component]) -> list[tuple[str, object]]:
    """In order of name, so that moving a field within its class changes no hash."""
    return sorted(defaults_of(kind), key=itemgetter(0))


def _as_numbers(values: list[Any]) -> Sequence[float]:
    """Equal values give equal numbers: adding 0.0 turns 2 into 2.0, and -0.0 into 0.0."""
    with suppress(TypeError, OverflowError):
        numbers = list(map(add, values, repeat(0.0)))
        if numbers == values:
            return numbers
    return [fingerprint(value) & _64_BITS for value in values]
