"""Things that move each other: by pushing, by being stood on, and by getting in the way."""

from collections import deque

from tilewright.core.components import Body, GridPos
from tilewright.core.world import World
from tilewright.plugins.bodies.body_rules import BodyRules
from tilewright.plugins.bodies.boxes import HAIR, Box, around, box_of, is_block, move_body, shape_of
from tilewright.plugins.bodies.components import Solid, Weight
from tilewright.plugins.bodies.sweep import Space, is_solid

LONGEST_ROW = 64
"""A longer row of things is too heavy to push."""


def push_ahead(space: Space, thing: int, body: Body, dx: float, depth: int = 0) -> None:
    """Push the `pushable` things that are in a body's way, but no block."""
    world = space.world
    room, stoppers = space.across(thing, space.raised(thing, body, dx), dx)
    if room == dx or not stoppers or depth == LONGEST_ROW:
        return
    if any(is_block(world, other) or not _is_pushable(world, other) for other in stoppers):
        return
    for other in sorted(stoppers, key=lambda other: box_of(world, other)):
        push_ahead(space, other, shape_of(world, other), dx - room, depth + 1)
        _slide(space, other, dx - room)


def _slide(space: Space, thing: int, dx: float) -> None:
    """Move a pushed thing as far as there is room. One with weight keeps to slopes, as a body that walks does."""
    world = space.world
    weight = world.find(thing, Weight) if space.has_slopes else None
    if weight:
        shape = shape_of(world, thing)
        uphill = Body(shape.x, shape.y, shape.w, shape.h)
        space.over_slopes(thing, uphill, dx)
        if uphill.y < shape.y:
            force_move(space, thing, 0, uphill.y - shape.y)
    room = space.across(thing, shape_of(world, thing), dx)[0]
    if room:
        shift(space, thing, room, 0)
    if weight and not weight.aloft:
        drop = space.drop_to_ground(thing, shape_of(world, thing), dx)
        if drop:
            shift(space, thing, 0, drop)


def force_move(space: Space, thing: int, dx: float, dy: float, depth: int = 0) -> bool:
    """Move a solid thing all of this way, with its load and the loose things in its path; or, if any is stuck, not.

    A block clears every thing out of its path, since any may come alive later. Others clear only what falls.
    """
    if dx and dy:
        return _force_slantwise(space, thing, dx, dy)
    world, box, way = space.world, box_of(space.world, thing), dx + dy
    if dy < 0 and not is_block(world, thing):
        _raise_load(space, thing, dy, depth)
    if space.along(thing, shape_of(world, thing), dx, dy)[0] != way:
        return False
    path = Box(box.left + min(dx, 0), box.top + min(dy, 0), box.right + max(dx, 0), box.bottom + max(dy, 0))
    axis, moves = int(not dx), []
    front, near = (axis + 2, axis) if way > 0 else (axis, axis + 2)
    lets_through = (world.find(thing, Solid) or Solid()).one_way and dy >= 0
    for other in () if lets_through else around(world, *path):
        theirs = box_of(world, other)
        loose = not is_solid(world, other) and (is_block(world, thing) or world.find(other, Weight))
        if loose and theirs.meets(*path) and not theirs.meets(*box):
            need = box[front] + way - theirs[near]
            move = (0.0, need) if axis else (need, 0.0)
            if space.along(other, shape_of(world, other), *move)[0] != need:
                return False
            moves.append((other, move))
    for other, move in moves:
        shift(space, other, *move)
    shift(space, thing, dx, dy)
    return True


def _force_slantwise(space: Space, thing: int, dx: float, dy: float) -> bool:
    if not force_move(space, thing, dx, 0):
        return False
    if force_move(space, thing, 0, dy):
        return True
    force_move(space, thing, -dx, 0)
    return False


def _raise_load(space: Space, thing: int, dy: float, depth: int) -> None:
    """Lift the solid things with weight that are in the way up, each with what stands on it in turn."""
    world = space.world
    room, stoppers = space.down(thing, shape_of(world, thing), dy)
    if room != dy and depth < LONGEST_ROW and all(world.find(other, Weight) for other in stoppers):
        for other in sorted(stoppers, key=lambda other: box_of(world, other)):
            force_move(space, other, 0, dy - room, depth + 1)


def shift(space: Space, thing: int, dx: float, dy: float) -> None:
    """Move a thing whose way is clear. What stands on it goes along, as far as there is room, and so on upward."""
    world = space.world
    waiting = deque([thing])
    while waiting:
        mover, way = waiting.popleft(), dx + dy
        if mover != thing:
            ride = space.rides[mover, bool(dx)]
            way = space.along(mover, shape_of(world, mover), *_along(dx, ride.due))[0] if ride.due else 0
            ride.gone += way
        carries = way and dy >= 0 and space.has_solids and is_solid(world, mover)
        riders = _riders(world, mover) if carries else []
        shape, (across, down) = shape_of(world, mover), _along(dx, way)
        if mover == thing and is_block(world, thing):
            world.put(thing, GridPos(round(shape.x + across), round(shape.y + down)))
        else:
            move_body(world, mover, shape.x + across, shape.y + down)
        for rider in sorted(riders, key=lambda one: (-shape_of(world, one).x * dx, box_of(world, one))):  # front first
            space.rides[rider, bool(dx)].carriers[mover] += way
            waiting.append(rider)


def _along(dx: float, way: float) -> tuple[float, float]:
    """A distance on the axis of a move that has this `dx`."""
    return (way, 0.0) if dx else (0.0, way)


def _is_pushable(world: World, thing: int) -> bool:
    return world.resource(BodyRules).is_pushable(world, thing) or (world.find(thing, Solid) or Solid()).pushable


def _riders(world: World, thing: int) -> list[int]:
    box = box_of(world, thing)
    above = box.left, box.top - 0.25, box.right, box.top
    return [
        other
        for other in around(world, *above)
        if world.find(other, Weight)
        and (theirs := box_of(world, other)).meets(*above)
        and abs(theirs.bottom - box.top) <= HAIR
    ]
