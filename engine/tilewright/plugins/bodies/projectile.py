"""Things that fly straight, and end in the first thing in their way."""

from collections.abc import Iterator
from math import ceil, floor, inf

from tilewright.core.components import Body, Controllable
from tilewright.core.facing import facing
from tilewright.core.schedule import TICKS_PER_SECOND, needs_grid, needs_settings
from tilewright.core.state import Component
from tilewright.core.world import World
from tilewright.plugins.bodies.boxes import Box, around, box_of, shape_of
from tilewright.plugins.bodies.components import Velocity
from tilewright.plugins.bodies.events import Fired, Shot, Struck
from tilewright.plugins.bodies.physics import PhysicsSettings
from tilewright.plugins.bodies.scaling import settings_for

BULLET = "bullet"


class Projectile(Component):
    """A projectile is a point, at its body's middle. It has no name, so no rule speaks of it."""

    stored_as = "projectile"
    kind: str = BULLET
    """What the projectile is, such as `bullet`."""
    source: str = ""
    """The name of what launched it. It flies out of such a thing unharmed."""


@needs_settings("bullet_speed", of=PhysicsSettings)
def shoot(world: World) -> None:
    """`shoot` sends a bullet from each controllable body, the way that it faces."""
    for thing, _, control in world.each(Body, Controllable):
        if "shoot" in world.input_of(control.player).pressed:
            launch(world, thing, (facing(world, thing).dx or 1) * settings_for(world, thing).bullet_speed, 0)


def launch(world: World, thing: int, dx: float, dy: float, kind: str = BULLET) -> None:
    """A projectile from the middle of a thing, at this many cells a second."""
    start = shape_of(world, thing)
    world.spawn(Body(start.x, start.y, 0.25, 0.25), Velocity(dx, dy), Projectile(kind, world.name(thing) or ""))
    world.emit(Fired(thing))


@needs_grid("square")
def projectile(world: World) -> None:
    """A projectile emits `Struck` where it ends, and a bullet `Shot` too. It is gone if it leaves the map."""
    for thing, body, velocity, shot in world.each(Body, Velocity, Projectile):
        x, y = body.x + 0.5, body.y + 0.5
        # In stretches of at most a cell, so that a fast one looks only at what lies along its line.
        stretches = max(1, ceil(max(abs(velocity.dx), abs(velocity.dy)) / TICKS_PER_SECOND))
        dx, dy = (speed / TICKS_PER_SECOND / stretches for speed in (velocity.dx, velocity.dy))
        for _ in range(stretches):
            hit = min(_hits(world, shot, x, y, dx, dy), key=lambda hit: hit[:3], default=None)
            if hit:
                share, _, _, target = hit
                world.emit(Struck(shot.kind, target, x + dx * share, y + dy * share, velocity.dx, velocity.dy))
                if target is not None and shot.kind == BULLET:
                    world.emit(Shot(target, _shooter(world, shot.source, x, y)))
            x, y = x + dx, y + dy
            if hit or not (0 <= x <= world.width and y <= world.height and (y >= 0 or not dy)):
                world.destroy(thing)
                break
        else:
            body.x, body.y = x - 0.5, y - 0.5


def _hits(
    world: World, shot: Projectile, x: float, y: float, dx: float, dy: float
) -> Iterator[tuple[float, Box, str, int | None]]:
    left, top, right, bottom = min(x, x + dx), min(y, y + dy), max(x, x + dx), max(y, y + dy)
    targets: list[tuple[Box, int | None]] = [
        (box_of(world, one), one) for one in around(world, left, top, right, bottom)
    ]
    for column in range(floor(left), floor(right) + 1):
        rows = (row for row in range(floor(top), floor(bottom) + 1) if world.terrain_at(column, row))
        targets += [(Box(column, row, column + 1, row + 1), None) for row in rows]
    for box, target in targets:
        name = "" if target is None else world.name(target) or ""
        (enters_x, leaves_x), (enters_y, leaves_y) = (
            _span(x, dx, box.left, box.right),
            _span(y, dy, box.top, box.bottom),
        )
        enters, leaves = max(enters_x, enters_y), min(leaves_x, leaves_y)
        if enters < leaves and enters <= 1 and leaves > 0 and not (enters < 0 and name and name == shot.source):
            yield max(0.0, enters), box, name, target


def _span(start: float, step: float, low: float, high: float) -> tuple[float, float]:
    """The shares of a step between which a point is from `low` to `high`."""
    if not step:
        return (-inf, inf) if low <= start < high else (inf, -inf)
    one, other = (low - start) / step, (high - start) / step
    return min(one, other), max(one, other)


def _shooter(world: World, name: str, x: float, y: float) -> int | None:
    """State holds no ids, so of several things with the shooter's name it is the nearest."""

    def distance(thing: int) -> tuple[float, Box]:
        box = box_of(world, thing)
        return abs(box.left - x) + abs(box.top - y), box

    return min(world.all_named(name), key=distance, default=None)
