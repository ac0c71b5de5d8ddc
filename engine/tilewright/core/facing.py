"""The way that a thing faces."""

from tilewright.core.components import Facing
from tilewright.core.world import World

_RIGHT = Facing()


def facing(world: World, thing: int) -> Facing:
    return world.find(thing, Facing) or _RIGHT


def face(world: World, thing: int, way: Facing) -> None:
    if way == _RIGHT:
        world.remove(thing, Facing)  # so that a thing which never turned and one which turned back are alike
    else:
        world.put(thing, way)
