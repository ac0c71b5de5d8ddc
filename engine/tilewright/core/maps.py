"""The components by which a world has several maps, of which one is in play and the others are packed away."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from tilewright.core.errors import InputError, quote, suggest
from tilewright.core.state import Component, Container, Kinds, StoredThing, from_stored, stored_fields
from tilewright.core.storable import check_storable

MAIN = "main"
MAX_SIDE = 4096
"""Of any map, in cells."""


class CurrentMap(Component):
    """Board-wide, from the first journey on."""

    stored_as = "map"
    name: str
    width: int
    height: int


class PackedMap(Component, Container):
    """A map that was left. Its things are no entities meanwhile, so that no system sees them."""

    stored_as = "packed_map"
    name: str
    things: bytes
    size: tuple[int, int] | None = None
    """For a map that was made in play. The level has the size of each of its own."""

    @classmethod
    def of(cls, name: str, things: Iterable[Iterable[Component]], size: tuple[int, int] | None) -> "PackedMap":
        things = [list(parts) for parts in things]
        check_storable(part for parts in things for part in parts)
        listed = [{part.stored_as: stored_fields(part) for part in parts} for parts in things]
        return cls(name, msgspec.json.encode(listed, order="sorted"), size)

    def unpacked(self) -> list[list[Component]]:
        kinds, listed = Kinds(), msgspec.json.decode(self.things)
        return [[from_stored(kinds[name], fields) for name, fields in thing.items()] for thing in listed]

    def kinds_within(self) -> Iterable[type[Component]]:
        return _kinds_in(self.things)

    @classmethod
    def rewritten(cls, fields: dict[str, Any], rewrite: Callable[[StoredThing], StoredThing]) -> dict[str, Any]:
        things = msgspec.json.decode(msgspec.convert(fields, cls).things, type=list[StoredThing])
        kept = [thing for thing in map(rewrite, things) if thing]
        return fields | {"things": msgspec.json.encode(kept, order="sorted")}


@lru_cache(maxsize=512)
def _kinds_in(things: bytes) -> frozenset[type[Component]]:
    """Cached, since every autosave asks."""
    kinds = Kinds()
    listed = msgspec.json.decode(things, type=list[dict[str, msgspec.Raw]])
    return frozenset(kinds[name] for thing in listed for name in thing)


class Maps(NamedTuple):
    """A resource: a level's maps."""

    sizes: Mapping[str, tuple[int, int]] = {}
    place: Callable[[Any, str], None] | None = None
    """Puts a map's things into a world, on the first visit."""
    arrive: Callable[[Any], None] | None = None

    def __deepcopy__(self, memo: object) -> "Maps":
        return self


class Journey(NamedTuple):
    name: str
    carried: tuple[int, ...]
    to: tuple[int, int] | None
    size: tuple[int, int]


def planned_journey(
    name: str,
    carried: tuple[int, ...],
    to: tuple[int, int] | None,
    new_size: tuple[int, int] | None,
    sizes: Mapping[str, tuple[int, int]],
) -> Journey:
    """`sizes` has the maps that exist. Any other is made with `new_size`."""
    if not isinstance(name, str) or (name not in sizes and new_size is None):
        raise InputError(
            f"travel: there is no map {quote(name)}; {suggest(str(name), sizes)}, or give a size to make it"
        )
    width, height = sizes.get(name) or _checked_size(new_size)
    if to is not None and not (0 <= to[0] < width and 0 <= to[1] < height):
        raise InputError(f"travel: {to} is off the map {quote(name)}, which is {width} x {height}")
    return Journey(name, carried, to, (width, height))


def _checked_size(size: object) -> tuple[int, int]:
    match size:
        case int(width), int(height) if 1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE:
            return width, height
    raise InputError(f"travel: size: {quote(size)} is not a width and a height, each from 1 to {MAX_SIDE}")
