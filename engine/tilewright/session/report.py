"""Every named thing of a world with its place, as reports list them."""

from collections.abc import Iterator
from itertools import compress, count

from tilewright.core.components import Body, GridPos
from tilewright.core.world import World


def list_things(world: World) -> Iterator[tuple[float, float, str]]:
    """`(y, x, name)`, in no order. A body's place is fractional; terrain is listed cell by cell."""
    places: dict[int, GridPos | Body] = {**dict(world.each(GridPos)), **dict(world.each(Body))}
    for thing, place in places.items():
        name = world.name(thing)
        if name:
            yield place.y, place.x, name
    terrain = world.terrain
    if terrain:
        for index in compress(count(), terrain.cells):
            yield *divmod(index, world.width), terrain.names[terrain.cells[index] - 1]
