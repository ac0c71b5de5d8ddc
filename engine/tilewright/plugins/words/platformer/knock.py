"""Word blocks stay on the grid, and move a whole cell when they are struck."""

from tilewright.core.components import Facing
from tilewright.core.events import Moved
from tilewright.core.world import World
from tilewright.plugins.bodies.boxes import is_block, shape_of
from tilewright.plugins.bodies.events import Struck
from tilewright.plugins.bodies.physics import HEAD
from tilewright.plugins.bodies.projectile import BULLET
from tilewright.plugins.bodies.push import force_move, shift
from tilewright.plugins.bodies.sweep import Space


def knock_blocks(world: World) -> None:
    """A bullet or a head moves the block that it struck. Struck twice in one tick, a block still moves once."""
    blows = [blow for blow in world.seen(Struck) if blow.kind in (BULLET, HEAD)]
    moved = set()
    for blow in sorted(blows, key=lambda blow: (blow.y, blow.x, blow.dx, blow.dy)):
        if blow.thing is not None and blow.thing not in moved and is_block(world, blow.thing):
            moved.add(blow.thing)
            across = abs(blow.dx) >= abs(blow.dy)
            way = 1 if (blow.dx if across else blow.dy) > 0 else -1
            nudge(world, blow.thing, Facing(way, 0) if across else Facing(0, way))


def nudge(world: World, thing: int, way: Facing) -> None:
    """Move a thing one cell. A block goes all the way or stays; a body goes as far as there is room."""
    space, shape = Space(world), shape_of(world, thing)
    if not is_block(world, thing):
        room, _ = space.along(thing, shape, way.dx, way.dy)
        shift(space, thing, room * abs(way.dx), room * abs(way.dy))
    elif world.inside(round(shape.x) + way.dx, round(shape.y) + way.dy) and force_move(space, thing, way.dx, way.dy):
        world.emit(Moved(thing, way.dx, way.dy))
