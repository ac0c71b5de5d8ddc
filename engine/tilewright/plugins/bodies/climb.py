"""`up` and `down`, for controllable bodies: on ladders, and through one-way platforms."""

from math import floor, inf

from tilewright.core.components import Body, Controllable
from tilewright.core.input import Input
from tilewright.core.schedule import TICKS_PER_SECOND, needs_grid
from tilewright.core.world import World
from tilewright.plugins.bodies.boxes import HAIR, Box
from tilewright.plugins.bodies.components import Climbing, Ladder, Solid, Velocity, Weight
from tilewright.plugins.bodies.physics import complete_bodies
from tilewright.plugins.bodies.sweep import Space

_WAYS = {"up": -1, "down": 1}
_STEP_OFF = 1 / 64
"""A body this far into a one-way surface is no longer held by it."""
_CENTRING = 8.0
"""Cells a second, for each cell that a climber is off the ladder's middle."""


@needs_grid("square")
def climb(world: World) -> None:
    """Run it between `stride` and `jump`. A jump lets go."""
    complete_bodies(world)
    for thing, control, weight in world.each(Controllable, Weight):
        body, velocity, given = world.get(thing, Body), world.get(thing, Velocity), world.input_of(control.player)
        way = next((_WAYS[key] for key in reversed(given.held) if key in _WAYS), 0)
        stands = way > 0 and _step_down(world, thing, body, given)
        ladder = None if stands or "jump" in given.pressed else _ladder(world, body)
        grabs = way and (velocity.dy >= 0 or "up" in given.pressed)
        if ladder and (grabs or world.find(thing, Climbing)):
            world.put(thing, Climbing())
            velocity.dy, weight.aloft = max(way * ladder.speed, -_way_to_top(world, body) * TICKS_PER_SECOND), 0
            if way:
                _centre(body, velocity, given)
        elif world.find(thing, Climbing):
            world.remove(thing, Climbing)
            velocity.dy, weight.aloft = 0.0, 0


def _step_down(world: World, thing: int, body: Body, given: Input) -> bool:
    """Takes a body off the top of a ladder or a one-way platform. Returns whether it still stands."""
    space = Space(world)
    room, below = space.down(thing, body, _STEP_OFF)
    if room >= HAIR:
        return False
    ladders = [other for other in below if world.find(other, Ladder)]
    on_ladder = bool(ladders) and _ladder(world, body, _STEP_OFF) is not None
    if not on_ladder and not (below and not ladders and "down" in given.pressed):
        return True
    lowered = Body(body.x, body.y + _STEP_OFF, body.w, body.h)
    firm = any(not (world.find(other, Solid) or Solid()).one_way for other in below if other not in ladders)
    if not firm and not space.overlaps_terrain(lowered):
        body.y = lowered.y
        return False
    if on_ladder:  # the edge of the shaft holds it, until it is over the middle
        _centre(body, world.get(thing, Velocity), given)
    return True


def _centre(body: Body, velocity: Velocity, given: Input) -> None:
    if "left" not in given.held and "right" not in given.held:
        gap = floor(body.x + 0.5) - body.x
        # The last bit goes in one step, since a body as wide as its shaft must be in the very middle.
        velocity.dx = gap * (TICKS_PER_SECOND if abs(gap) < _STEP_OFF else _CENTRING)


def _way_to_top(world: World, body: Body) -> float:
    """How far a climber's feet are below the top of the ladder, if they are on its last cell."""
    bottom, column = Box.of(body).bottom, floor(body.x + 0.5)
    row = floor(bottom - HAIR)
    goes_on = any(world.find(thing, Ladder) for thing in world.occupied.get((column, row - 1), ()))
    is_on_it = any(world.find(thing, Ladder) for thing in world.occupied.get((column, row), ()))
    return bottom - row if is_on_it and not goes_on else inf


def _ladder(world: World, body: Body, lower: float = 0) -> Ladder | None:
    """The one behind the body's middle, nearest to its feet."""
    box, column = Box.of(body), floor(body.x + 0.5)
    rows = range(floor(box.bottom + lower - HAIR), floor(box.top + HAIR) - 1, -1)
    ladders = (world.find(thing, Ladder) for row in rows for thing in world.occupied.get((column, row), ()))
    return next(filter(None, ladders), None)
