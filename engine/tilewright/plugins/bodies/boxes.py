"""The room that things take up, off the grid.

A body keeps the cell under its middle as its `GridPos`, so the index by cell finds its neighbours, and rules that go
by cells reach it. A thing needs no `Body` until it first moves, and so costs nothing while it is idle.
"""

from math import floor
from typing import NamedTuple

from tilewright.core.components import Body, GridPos
from tilewright.core.world import World
from tilewright.plugins.bodies.body_rules import BodyRules
from tilewright.plugins.bodies.components import Slope, Solid

HAIR = 1e-9
"""Boxes that overlap by no more than this only meet."""

ROUNDER = 1.5 * 2**36
"""Adding this and taking it away rounds to 1/65,536 of a cell. Sums of such steps are exact, so edges meet exactly."""

_USUAL = Body(0, 0)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, body: Body) -> "Box":
        left, top = body.x + (1 - body.w) / 2, body.y + (1 - body.h) / 2
        return cls(left, top, left + body.w, top + body.h)

    def meets(self, left: float, top: float, right: float, bottom: float) -> bool:
        """Whether they overlap; touching edges do not."""
        return (
            self.left < right - HAIR
            and left < self.right - HAIR
            and self.top < bottom - HAIR
            and top < self.bottom - HAIR
        )


def shape_of(world: World, thing: int) -> Body:
    """A thing's body or, if it has none, a body that stands for it. A block or a surface fills its cell."""
    body = world.find(thing, Body)
    if body:
        return body
    pos = world.place(thing)
    fills = is_block(world, thing) or world.find(thing, Solid) or world.find(thing, Slope)
    return Body(float(pos.x), float(pos.y), 1.0 if fills else _USUAL.w)


def box_of(world: World, thing: int) -> Box:
    """The room that a thing takes up: its `left`, `top`, `right` and `bottom`, in cells."""
    return Box.of(shape_of(world, thing))


def body_of(world: World, thing: int) -> Body:
    """A thing's body. A thing that has none is given one now."""
    body = world.find(thing, Body)
    if body is None:
        body = shape_of(world, thing)
        world.put(thing, body)
    return body


def move_body(world: World, thing: int, x: float, y: float) -> None:
    """Put a thing there, whatever is in the way."""
    body = body_of(world, thing)
    body.x, body.y = x, y
    world.put(thing, GridPos(floor(x + 0.5), floor(y + 0.5)))


def is_block(world: World, thing: int) -> bool:
    return world.resource(BodyRules).is_block(world, thing)


def around(world: World, left: float, top: float, right: float, bottom: float) -> list[int]:
    """The named things that may reach into this box."""
    name, occupied, columns = world.name, world.occupied, range(floor(left - 0.5), floor(right + 0.5) + 1)
    near = [
        thing
        for y in range(floor(top - 0.5), floor(bottom + 0.5) + 1)
        for x in columns
        if (x, y) in occupied
        for thing in occupied[x, y]
        if name(thing)
    ]
    large = world.scratch(_LargeBodies).of(world)
    return [*near, *(thing for thing in large if thing not in near)] if large else near


class _LargeBodies:
    """The index by cell cannot find these. They are looked for once a tick, and again when a body comes or goes."""

    def __init__(self) -> None:
        self._among: object = None
        self._things: list[int] = []

    def of(self, world: World) -> list[int]:
        bodies = world.each(Body)
        if bodies is not self._among:
            self._among = bodies
            self._things = [thing for thing, body in bodies if (body.w > 1 or body.h > 1) and world.name(thing)]
        return self._things
