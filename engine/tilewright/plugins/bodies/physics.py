"""Bodies with weight fall, and stop at terrain and at solid things."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor

from tilewright.core.components import Body, GridPos
from tilewright.core.schedule import TICKS_PER_SECOND, needs_grid, needs_settings
from tilewright.core.settings import setting
from tilewright.core.world import World
from tilewright.plugins.bodies.body_rules import BodyRules
from tilewright.plugins.bodies.boxes import ROUNDER, body_of, box_of
from tilewright.plugins.bodies.components import Climbing, Velocity, Weight
from tilewright.plugins.bodies.events import Landed, Struck
from tilewright.plugins.bodies.glide import Row, glide
from tilewright.plugins.bodies.push import push_ahead, shift
from tilewright.plugins.bodies.scaling import gravity_of, settings_for
from tilewright.plugins.bodies.sweep import Space

HEAD = "head"
"""The kind of a `Struck` by a body from below."""

_CORNER = 0.25
"""A head that catches a corner by no more than this slides past it."""


@dataclass(frozen=True)
class PhysicsSettings:
    """For `stride`, `jump`, `physics` and `shoot`. In cells and seconds; gravity follows from the jump."""

    run_speed: float = setting(6.5, low=0.1, high=1000)
    """The top speed of a run."""
    run_up_time: float = setting(0.07, low=0, high=10)
    """The time that it takes to reach that speed."""
    jump_height: float = setting(2.4, low=0.1, high=1000)
    """The height of a jump whose key is held."""
    jump_time: float = setting(0.36, low=0.05, high=10)
    """The time to the top of that jump."""
    air_jumps: int = setting(1, low=0, high=100)
    """How many further jumps can be made in the air."""
    coyote_time: float = setting(0.1, low=0, high=0.9)
    """How long after leaving a ledge a jump still counts as one from the ground."""
    jump_buffer: float = setting(0.12, low=0, high=1)
    """How long before a landing a press of `jump` still counts."""
    fall_speed: float = setting(24.0, low=0.1, high=10_000)
    """The top speed of a fall."""
    bullet_speed: float = setting(20.0, low=1, high=10_000)
    """The speed of a bullet."""

    @property
    def jump_speed(self) -> float:
        """The upward speed with which a jump begins."""
        return 2 * self.jump_height / self.jump_time


@needs_grid("square")
@needs_settings("jump_speed", "jump_time", "fall_speed", of=PhysicsSettings)
def physics(world: World) -> None:
    """Each body moves across, then down. A body that falls out of the map's bottom is destroyed."""
    complete_bodies(world)
    settings: PhysicsSettings = world.settings
    climbers = {thing for thing, _ in world.each(Climbing)}
    pull, fastest, down = _pull(settings), settings.fall_speed, 1
    space, bodies = Space(world), world.each(Body, Velocity, Weight)
    scaled = world.resource(BodyRules).has_factors(world)
    if space.has_solids:  # then one may stop another, so those in front go first
        bodies = sorted(bodies, key=lambda row: (-row[1].x * row[2].dx, -row[1].y, row[1].x))
    plain = not (space.has_solids or scaled or climbers)
    if plain:
        bodies = glide(space, bodies, pull, fastest)  # which moves no body off the map
    for thing, body, velocity, weight in bodies:
        if scaled:
            settings, gravity = settings_for(world, thing), gravity_of(world, thing)
            pull, fastest, down = _pull(settings) * abs(gravity), settings.fall_speed, -1 if gravity < 0 else 1
        x, y, speed = body.x, body.y, velocity.dy
        if thing not in climbers:
            falling = speed * down + pull
            velocity.dy = down * (falling if falling < fastest else fastest)
        # The mean of the two speeds, so that a jump is as high as its setting says.
        dy = (speed + velocity.dy) / (2 * TICKS_PER_SECOND) + ROUNDER - ROUNDER
        dx = velocity.dx / TICKS_PER_SECOND + ROUNDER - ROUNDER
        if dx and _move_across(space, thing, body, velocity, dx, dy if weight.aloft else None):
            dy = 0
        if dx and space.has_slopes and not weight.aloft and not speed and thing not in climbers:
            space.keep_to_ground(thing, body, dx)
        _move_down(space, thing, body, velocity, weight, dy, speed, down)
        column, row = floor(body.x + 0.5), floor(body.y + 0.5)
        if column != floor(x + 0.5) or row != floor(y + 0.5):
            world.put(thing, GridPos(column, row))
    _destroy_fallen(world, bodies)


def _destroy_fallen(world: World, bodies: Sequence[Row]) -> None:
    height = world.height
    for thing, body, _, _ in bodies:
        if body.y >= height or (body.y <= -1 and gravity_of(world, thing) < 0):
            world.resource(BodyRules).destroy(world, thing)


def _pull(settings: PhysicsSettings) -> float:
    """The speed that gravity adds in one tick."""
    return settings.jump_speed / settings.jump_time / TICKS_PER_SECOND


def _move_across(space: Space, thing: int, body: Body, velocity: Velocity, dx: float, dy: float | None) -> bool:
    """`dy` is None for a body on the ground. Returns whether the body slipped into a gap, which uses up `dy`."""
    room, stoppers = space.across(thing, body, dx)
    if stoppers:
        push_ahead(space, thing, body, dx)
        room = space.over_slopes(thing, body, dx)[0]
    slipped = room != dx and dy is not None and _slip_into_gap(space, thing, body, dx, dy)
    if slipped:
        room = space.across(thing, body, dx)[0]
    if not room:
        velocity.dx = 0.0
    if space.has_solids:
        shift(space, thing, room, 0)
    else:
        body.x += room
    return slipped


def _move_down(
    space: Space, thing: int, body: Body, velocity: Velocity, weight: Weight, dy: float, speed: float, down: int
) -> None:
    """`speed` is the body's downward speed at the start of the tick. `down` is -1 for one that falls up."""
    room, stoppers = space.down(thing, body, dy)
    if room != dy and dy * down < 0 and _round_corner(space, thing, body, velocity.dx, dy):
        room = dy
    body.y += room
    if room == dy:
        weight.aloft = min(weight.aloft + 1, TICKS_PER_SECOND)
    elif dy * down > 0:
        if weight.aloft:
            space.world.emit(Landed(thing, speed * down))
        velocity.dy, weight.aloft = 0.0, 0
    else:
        _bump(space, thing, body, stoppers, down)
        velocity.dy, weight.aloft = 0.0, weight.aloft or 1


def complete_bodies(world: World) -> None:
    """A `Weight` is all that a thing needs to fall."""
    weighty = world.each(Weight)
    if len(weighty) != len(world.each(Body, Velocity, Weight)):
        for thing, _ in weighty:
            body_of(world, thing)
            world.put(thing, world.find(thing, Velocity) or Velocity())


def _slip_into_gap(space: Space, thing: int, body: Body, dx: float, dy: float) -> bool:
    """Stop at an opening in the wall that this tick's rise or fall would carry the body clean past."""

    def opens(y: float) -> bool:
        return space.across(thing, Body(body.x, y, body.w, body.h), dx)[0] == dx

    end, rest = body.y + space.down(thing, body, dy)[0], (1 - body.h) / 2
    rows = range(ceil(min(body.y, end) - rest), floor(max(body.y, end) - rest) + 1)
    for row in rows if dy > 0 else reversed(rows):
        if opens(row + rest) and (row + rest == end or not opens(end)):
            body.y = row + rest
            return True
    return False


def _round_corner(space: Space, thing: int, body: Body, heading: float, dy: float) -> bool:
    """Shift a rising body into the middle column's span, if only its shoulder is caught and it is not heading there."""
    column, play = floor(body.x + 0.5), (1 - body.w) / 2
    dx = min(max(body.x, column - play), column + play) - body.x
    if play < 0 or not 0 < abs(dx) <= _CORNER or dx * heading < 0 or space.across(thing, body, dx)[0] != dx:
        return False
    if space.down(thing, Body(body.x + dx, body.y, body.w, body.h), dy)[0] != dy:
        return False
    body.x += dx
    return True


def _bump(space: Space, thing: int, body: Body, stoppers: tuple[int, ...], down: int) -> None:
    """The head strikes what is most squarely over it."""
    world, mine = space.world, box_of(space.world, thing)
    boxes = [(box_of(world, other), other) for other in stoppers]
    overlaps = [(min(box.right, mine.right) - max(box.left, mine.left), box, other) for box, other in boxes]
    best = max(overlaps, default=None)
    if best and best[0] >= _CORNER:
        world.emit(Struck(HEAD, best[2], body.x + 0.5, mine.top if down > 0 else mine.bottom, 0, -down))
