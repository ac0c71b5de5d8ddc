"""Belts, for free bodies."""

from tilewright.core.components import Body
from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.core.world import World
from tilewright.plugins.bodies.boxes import ROUNDER
from tilewright.plugins.bodies.components import Velocity, Weight
from tilewright.plugins.bodies.push import shift
from tilewright.plugins.bodies.scaling import underfoot
from tilewright.plugins.bodies.sweep import Space
from tilewright.plugins.words.rules.occupants import facing, in_board_order
from tilewright.plugins.words.rules.properties import with_trait

BELT_SPEED = 4.0
"""Cells a second."""


def carry(world: World) -> None:
    """A `conveying` thing moves each body with weight that stands on or in it, the way that it faces."""
    belts = with_trait(world, "conveying")
    if not belts:
        return
    space, step = Space(world), BELT_SPEED / TICKS_PER_SECOND + ROUNDER - ROUNDER
    for thing, body, velocity, _weight in sorted(
        world.each(Body, Velocity, Weight), key=lambda row: (row[1].y, row[1].x)
    ):
        for belt in in_board_order(world, belts & set(underfoot(world, thing)))[:1]:
            way = facing(world, belt)
            room, _ = space.along(thing, body, way.dx * step, way.dy * step)
            shift(space, thing, room * abs(way.dx), room * abs(way.dy))
            if way.dy < 0:
                velocity.dy = min(velocity.dy, 0.0)
