"""Takes a world from one map to another, by ordinary writes, so that undo, saves and the solver follow."""

from tilewright.core.components import Body, GridPos
from tilewright.core.events import Travelled
from tilewright.core.maps import MAIN, CurrentMap, Journey, Maps, PackedMap
from tilewright.core.state import Transient
from tilewright.core.world import BOARD, World


def make_journey(world: World, journey: Journey) -> None:
    maps, start = world.resource(Maps), world.map
    carried = [thing for thing in journey.carried if thing in world]
    is_first_visit = False
    if journey.name != start:
        packed = {one.name: (thing, one) for thing, one in world.each(PackedMap)}
        _pack_up(world, staying={BOARD, *carried, *(thing for thing, _ in packed.values())})
        world.set(CurrentMap(journey.name, *journey.size))
        is_first_visit = journey.name not in packed
        if not is_first_visit:
            world.destroy(packed[journey.name][0])
            for parts in packed[journey.name][1].unpacked():
                world.spawn(*parts)
        elif maps.place and journey.name in maps.sizes:
            maps.place(world, journey.name)
    for thing in carried if journey.to else ():
        x, y = journey.to or (0, 0)
        if thing in world.places:
            world.put(thing, GridPos(x, y))
        body = world.find(thing, Body)
        if body:
            body.x, body.y = x + max(0, body.w - 1) / 2, y + (1 - body.h) / 2
    world.emit(Travelled(start, is_first_visit))
    if maps.arrive:
        maps.arrive(world)


def drop_maps(world: World) -> None:
    for thing, packed in world.each(PackedMap):
        if packed.name in world.dropped_maps:
            world.destroy(thing)
    world.dropped_maps = ()


def _pack_up(world: World, staying: set[int]) -> None:
    left = [thing for thing in world.things() if thing not in staying]
    lasting = ([part for part in world.components(thing) if not isinstance(part, Transient)] for thing in left)
    is_made = world.map != MAIN and world.map not in world.resource(Maps).sizes
    world.spawn(PackedMap.of(world.map, filter(None, lasting), (world.width, world.height) if is_made else None))
    for thing in left:
        world.destroy(thing)
