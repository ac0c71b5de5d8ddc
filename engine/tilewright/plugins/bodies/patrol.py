"""Things that go to and fro."""

from tilewright.core.components import Body, Controllable, Facing
from tilewright.core.facing import face, facing
from tilewright.core.schedule import TICKS_PER_SECOND, needs_grid
from tilewright.core.state import Component
from tilewright.core.world import World
from tilewright.plugins.bodies.body_rules import BodyRules
from tilewright.plugins.bodies.boxes import HAIR, ROUNDER, body_of
from tilewright.plugins.bodies.components import Weight
from tilewright.plugins.bodies.push import force_move, shift
from tilewright.plugins.bodies.sweep import Space, is_solid

_PROBE = 0.125


class Patrol(Component):
    """The thing goes to and fro by itself, moved by `patrol`."""

    stored_as = "patrol"
    speed: float = 2.0
    """Cells a second."""
    reach: float = 0.0
    """If not 0, the cells after which it turns. With `Solid`, it is a moving platform."""
    gone: float = 0.0
    """How much of that it has behind it."""


@needs_grid("square")
def patrol(world: World) -> None:
    """A patroller goes the way it faces. It turns at anything solid, and at its `reach` or else a floor's edge."""
    beats = world.each(Patrol)
    if not beats:
        return
    space, walkers = Space(world), [(thing, body_of(world, thing), beat) for thing, beat in beats]
    for thing, body, beat in sorted(walkers, key=lambda row: _front_first(world, row[0], row[1])):
        if world.find(thing, Controllable):
            continue
        speed = beat.speed * world.resource(BodyRules).factors(world, thing, footing=False).get("run_speed", 1)
        way, step = facing(world, thing), speed / TICKS_PER_SECOND + ROUNDER - ROUNDER
        step = min(step, beat.reach - beat.gone) if beat.reach else step
        dx, dy = way.dx * step, way.dy * step
        must_turn = not step if beat.reach else dx and _at_edge(space, thing, body, dx)
        moved = not must_turn and _advance(space, thing, body, dx, dy)
        if not moved:
            face(world, thing, Facing(-way.dx, -way.dy))
        if beat.reach:
            world.put(thing, Patrol(beat.speed, beat.reach, beat.gone + step if moved else beat.reach - beat.gone))


def _front_first(world: World, thing: int, body: Body) -> tuple[float, ...]:
    """The order of moving. Otherwise the back tile of a wide platform would run into the front one, and turn."""
    way = facing(world, thing)
    return -(body.x * way.dx + body.y * way.dy), body.y, body.x


def _at_edge(space: Space, thing: int, body: Body, dx: float) -> bool:
    toes = body.x + dx + (body.w - _PROBE) / 2 * (1 if dx > 0 else -1)
    if space.across(thing, body, dx)[0] != dx:
        return False
    ahead = Body(toes, body.y, _PROBE, body.h)
    depth = body.w + _PROBE if space.has_slopes else _PROBE  # going downhill, it stands on its heel
    return space.down(thing, ahead, depth)[0] == depth and space.down(thing, body, _PROBE)[0] == 0


def _advance(space: Space, thing: int, body: Body, dx: float, dy: float) -> bool:
    """Move the body the whole way, or not at all. Returns whether it moved."""
    if is_solid(space.world, thing):
        return force_move(space, thing, dx, dy)
    if dx and space.has_slopes and space.world.find(thing, Weight):
        if abs(space.over_slopes(thing, body, dx)[0] - dx) >= HAIR:
            return False
        shift(space, thing, dx, 0)
        space.keep_to_ground(thing, body, dx)
        return True
    if space.along(thing, body, dx, dy)[0] != dx + dy:
        return False
    shift(space, thing, dx, dy)
    return True
