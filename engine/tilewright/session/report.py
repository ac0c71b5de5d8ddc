"""Every named thing of a world with its place, as reports list them."""

from collections.abc import Iterator, Mapping
from itertools import compress, count
from typing import Any, NamedTuple

import msgspec

from tilewright.core.components import Body, GridPos
from tilewright.core.state import Packed
from tilewright.core.world import World


class NamedPlace(NamedTuple):
    """A body's place is fractional."""

    y: float
    x: float
    name: str
    thing: int
    """For a cell of terrain, which is no thing, 0."""


def list_things(world: World) -> Iterator[NamedPlace]:
    """In no order. Terrain is listed cell by cell."""
    places: dict[int, GridPos | Body] = {**dict(world.each(GridPos)), **dict(world.each(Body))}
    for thing, place in places.items():
        name = world.name(thing)
        if name:
            yield NamedPlace(place.y, place.x, name, thing)
    terrain = world.terrain
    if terrain:
        for index in compress(count(), terrain.cells):
            yield NamedPlace(*divmod(index, world.width), terrain.names[terrain.cells[index] - 1], 0)


def dumped(world: World, thing: int) -> dict[str, Any]:
    """A thing's components as plain data: all the fields of each, by the name of its class."""
    found = {}
    for part in sorted(world.components(thing), key=lambda part: type(part).__name__):
        fields = part.packed() if isinstance(part, Packed) else msgspec.structs.asdict(part)
        found[type(part).__name__] = msgspec.json.decode(msgspec.json.encode(fields, order="sorted", enc_hook=repr))
    return found


def as_call(kind: str, fields: Mapping[str, object]) -> str:
    """A component or an event as one would write it: `Facing(dx=1, dy=0)`."""
    return f"{kind}({', '.join(f'{name}={value!r:.200}' for name, value in fields.items())})"
