"""`up` and `down`, for controllable bodies: on ladders, and through one-way platforms."""

from math import floor

from tilewright.components import Body, Controllable, Velocity
from tilewright.core.world import World
from tilewright.systems.bodies.boxes import HAIR, Box
from tilewright.systems.bodies.physics import Weight, complete_bodies
from tilewright.systems.bodies.surfaces import Climbing, Ladder, Solid
from tilewright.systems.bodies.sweep import Space

_WAYS = {"up": -1, "down": 1}
_STEP_OFF = 1 / 64
"""A body this far into a one-way surface is no longer held by it."""
_CENTRING = 8.0
"""Cells a second, for each cell that a climber is off the ladder's middle."""


def climb(world: World) -> None:
    """Run it between `stride` and `jump`. A jump lets go."""
    complete_bodies(world)
    for thing, control, weight in world.each(Controllable, Weight):
        body, velocity, given = world.get(thing, Body), world.get(thing, Velocity), world.input_of(control.player)
        way = next((_WAYS[key] for key in reversed(given.held) if key in _WAYS), 0)
        stands = False
        if way > 0:
            room, below = Space(world).down(thing, body, _STEP_OFF)
            on_ladder = _ladder(world, body, _STEP_OFF) and any(world.find(other, Ladder) for other in below)
            one_way = below and all((world.find(other, Solid) or Solid()).one_way for other in below)
            if (stands := room < HAIR) and (on_ladder or (one_way and "down" in given.pressed)):
                body.y += _STEP_OFF
                if stands := Space(world).overlaps_terrain(body):
                    body.y -= _STEP_OFF
        ladder = None if stands or "jump" in given.pressed else _ladder(world, body)
        grabs = way and (velocity.dy >= 0 or "up" in given.pressed)
        if ladder and (grabs or world.find(thing, Climbing)):
            world.put(thing, Climbing())
            velocity.dy, weight.aloft = way * ladder.speed, 0
            if way and not {"left", "right"} & {*given.held}:
                velocity.dx = (floor(body.x + 0.5) - body.x) * _CENTRING
        elif world.find(thing, Climbing):
            world.remove(thing, Climbing)
            velocity.dy, weight.aloft = 0.0, 0


def _ladder(world: World, body: Body, lower: float = 0) -> Ladder | None:
    """The one behind the body's middle, nearest to its feet."""
    box, column = Box.of(body), floor(body.x + 0.5)
    rows = range(floor(box.bottom + lower - HAIR), floor(box.top + HAIR) - 1, -1)
    ladders = (world.find(thing, Ladder) for row in rows for thing in world.occupied.get((column, row), ()))
    return next(filter(None, ladders), None)
