"""The components by which a world has several maps, of which one is in play and the others are packed away."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from tilewright.core.state import Component, Container, Kinds, StoredThing, from_stored, stored_fields
from tilewright.core.storable import check_storable

MAIN = "main"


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

    @classmethod
    def of(cls, name: str, things: Iterable[Iterable[Component]]) -> "PackedMap":
        things = [list(parts) for parts in things]
        check_storable(part for parts in things for part in parts)
        listed = [{part.stored_as: stored_fields(part) for part in parts} for parts in things]
        return cls(name, msgspec.json.encode(listed, order="sorted"))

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
