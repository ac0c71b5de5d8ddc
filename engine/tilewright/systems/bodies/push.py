"""Things that move each other: by pushing, by being stood on, and by getting in the way."""

from tilewright.components import Body, GridPos
from tilewright.core.world import World
from tilewright.state import InPlace
from tilewright.systems.bodies.boxes import HAIR, Box, around, box_of, is_block, move_body, shape_of
from tilewright.systems.bodies.surfaces import Solid
from tilewright.systems.bodies.sweep import Space, is_solid
from tilewright.systems.rules.properties import properties

LONGEST_ROW = 64
"""A longer row of things is too heavy to push."""


class Weight(InPlace):
    """The body falls."""

    stored_as = "weight"
    aloft: int = 0
    """Ticks since it last stood on something, up to a second's worth."""


def push_ahead(space: Space, thing: int, body: Body, dx: float, depth: int = 0) -> float:
    """Push the `pushable` things that are in a body's way, but no word block. Returns how far it can then go."""
    world = space.world
    room, stoppers = space.across(thing, body, dx)
    if room == dx or not stoppers or depth == LONGEST_ROW:
        return room
    if any(is_block(world, other) or not _is_pushable(world, other) for other in stoppers):
        return room
    for other in sorted(stoppers, key=lambda other: box_of(world, other)):
        if way := push_ahead(space, other, shape_of(world, other), dx - room, depth + 1):
            shift(space, other, way, 0)
    return space.across(thing, body, dx)[0]


def force_move(space: Space, thing: int, dx: float, dy: float) -> bool:
    """Move a solid thing all of this way along one axis, with the loose things in its path; or, if any is stuck, not.

    A word block clears every thing out of its path, since any may come alive later. Others clear only what falls.
    """
    world, box, way = space.world, box_of(space.world, thing), dx + dy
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


def shift(space: Space, thing: int, dx: float, dy: float) -> None:
    """Move a thing whose way is clear. What stands on it goes along, as far as there is room."""
    world = space.world
    riders = _riders(world, thing) if dy >= 0 and space.has_solids and is_solid(world, thing) else []
    shape = shape_of(world, thing)
    if is_block(world, thing):
        world.put(thing, GridPos(round(shape.x + dx), round(shape.y + dy)))
    else:
        move_body(world, thing, shape.x + dx, shape.y + dy)
    for rider in riders:
        body = shape_of(world, rider)
        room, _ = space.along(rider, body, dx, dy)
        move_body(world, rider, body.x + room * bool(dx), body.y + room * (not dx))


def _is_pushable(world: World, thing: int) -> bool:
    return "pushable" in properties(world, thing).traits or (world.find(thing, Solid) or Solid()).pushable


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
