"""Things that go to and fro."""

from tilewright.components import Body, Controllable, Facing
from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.core.world import World
from tilewright.state import Component
from tilewright.systems.bodies.boxes import ROUNDER
from tilewright.systems.bodies.push import force_move, shift
from tilewright.systems.bodies.scaling import factors_for
from tilewright.systems.bodies.sweep import Space, is_solid
from tilewright.systems.rules.occupants import face, facing

_PROBE = 0.125


class Patrol(Component):
    stored_as = "patrol"
    speed: float = 2.0
    """Cells a second."""


def patrol(world: World) -> None:
    """Each goes the way it faces. It turns at anything solid and, if it walks on something, at the edge."""
    if not (walkers := world.each(Body, Patrol)):
        return
    space = Space(world)
    for thing, body, beat in sorted(walkers, key=lambda row: (row[1].y, row[1].x)):
        if world.find(thing, Controllable):
            continue
        speed = beat.speed * factors_for(world, thing).get("run_speed", 1)
        way, step = facing(world, thing), speed / TICKS_PER_SECOND + ROUNDER - ROUNDER
        dx, dy = way.dx * step, way.dy * step
        if dx and _at_edge(space, thing, body, dx):
            moved = False
        elif is_solid(world, thing):
            moved = force_move(space, thing, dx, dy)
        elif moved := space.along(thing, body, dx, dy)[0] == dx + dy:
            shift(space, thing, dx, dy)
        if not moved:
            face(world, thing, Facing(-way.dx, -way.dy))


def _at_edge(space: Space, thing: int, body: Body, dx: float) -> bool:
    toes = body.x + dx + (body.w - _PROBE) / 2 * (1 if dx > 0 else -1)
    if space.across(thing, body, dx)[0] != dx:
        return False
    ahead = Body(toes, body.y, _PROBE, body.h)
    return space.down(thing, ahead, _PROBE)[0] == _PROBE and space.down(thing, body, _PROBE)[0] == 0
