"""Things that go to and fro."""

from tilewright.components import Body, Controllable, Facing
from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.core.world import World
from tilewright.state import Component
from tilewright.systems.bodies.boxes import HAIR, ROUNDER, body_of
from tilewright.systems.bodies.push import Weight, force_move, shift
from tilewright.systems.bodies.scaling import factors_for
from tilewright.systems.bodies.sweep import Space, is_solid
from tilewright.systems.rules.occupants import face, facing

_PROBE = 0.125


class Patrol(Component):
    stored_as = "patrol"
    speed: float = 2.0
    """Cells a second."""
    reach: float = 0.0
    """If not 0, the cells after which it turns. With `Solid`, it is a moving platform."""
    gone: float = 0.0
    """How much of that it has behind it."""


def patrol(world: World) -> None:
    """Each goes the way it faces, and turns at anything solid; at the end of its `reach`, or else at a floor's edge."""
    if not (beats := world.each(Patrol)):
        return
    space, walkers = Space(world), [(thing, body_of(world, thing), beat) for thing, beat in beats]
    for thing, body, beat in sorted(walkers, key=lambda row: (row[1].y, row[1].x)):
        if world.find(thing, Controllable):
            continue
        speed = beat.speed * factors_for(world, thing).get("run_speed", 1)
        way, step = facing(world, thing), speed / TICKS_PER_SECOND + ROUNDER - ROUNDER
        step = min(step, beat.reach - beat.gone) if beat.reach else step
        dx, dy = way.dx * step, way.dy * step
        if (not step) if beat.reach else (dx and _at_edge(space, thing, body, dx)):
            moved = False
        elif is_solid(world, thing):
            moved = force_move(space, thing, dx, dy)
        elif dx and space.has_slopes and world.find(thing, Weight):
            if moved := abs(space.over_slopes(thing, body, dx)[0] - dx) < HAIR:
                shift(space, thing, dx, 0)
                space.keep_to_ground(thing, body, dx)
        elif moved := space.along(thing, body, dx, dy)[0] == dx + dy:
            shift(space, thing, dx, dy)
        if not moved:
            face(world, thing, Facing(-way.dx, -way.dy))
        if beat.reach:
            world.put(thing, Patrol(beat.speed, beat.reach, beat.gone + step if moved else beat.reach - beat.gone))


def _at_edge(space: Space, thing: int, body: Body, dx: float) -> bool:
    toes = body.x + dx + (body.w - _PROBE) / 2 * (1 if dx > 0 else -1)
    if space.across(thing, body, dx)[0] != dx:
        return False
    ahead = Body(toes, body.y, _PROBE, body.h)
    depth = body.w + _PROBE if space.has_slopes else _PROBE  # going downhill, it stands on its heel
    return space.down(thing, ahead, depth)[0] == depth and space.down(thing, body, _PROBE)[0] == 0
