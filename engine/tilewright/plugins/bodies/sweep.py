"""How far a box can go along one axis. All of the way is looked at, so no speed carries it through a wall."""

from collections import defaultdict
from functools import lru_cache
from math import ceil, floor

from tilewright.core.components import Body, Facing
from tilewright.core.world import World
from tilewright.plugins.bodies.body_rules import BodyRules
from tilewright.plugins.bodies.boxes import HAIR, Box, around, box_of
from tilewright.plugins.bodies.components import Ladder, Slope, Solid

Sweep = tuple[float, tuple[int, ...]]
"""The distance that is free, and the things that end it. Terrain and the map's sides are not listed."""


def is_solid(world: World, thing: int) -> bool:
    return world.resource(BodyRules).is_solid(world, thing) or world.find(thing, Solid) is not None


@lru_cache(maxsize=4)
def _no_terrain(cells: int) -> bytes:
    return bytes(cells)


class Ride:
    """How far a body has been carried along one axis, and how far each thing that it stands on has gone."""

    def __init__(self) -> None:
        self.gone = 0.0
        self.carriers: dict[int, float] = defaultdict(float)

    @property
    def due(self) -> float:
        """Things that go one way carry it as far as the fastest of them, and not as far as all together."""
        return max(0.0, *self.carriers.values()) + min(0.0, *self.carriers.values()) - self.gone


class Space:
    """What stops bodies in this tick. The map's sides do; its top and bottom are open."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.rides: dict[tuple[int, bool], Ride] = defaultdict(Ride)
        """By rider, and by whether the way is across."""
        self._width, self._height = world.width, world.height
        self.cells = world.terrain.cells if world.terrain else _no_terrain(world.width * world.height)
        self._rules = world.resource(BodyRules)
        self._may_let_in = self._rules.may_let_in(world)
        self.has_slopes = bool(world.each(Slope))
        self._has_surfaces = self.has_slopes or bool(world.each(Solid) or world.each(Ladder))
        self.has_solids = self._has_surfaces or self._rules.has_solids(world)

    def is_terrain(self, x: int, y: int) -> bool:
        return not 0 <= x < self._width or (0 <= y < self._height and self.cells[y * self._width + x] != 0)

    def overlaps_terrain(self, body: Body) -> bool:
        left, top, right, bottom = Box.of(body)
        columns, rows = range(floor(left + HAIR), ceil(right - HAIR)), range(floor(top + HAIR), ceil(bottom - HAIR))
        return any(self.is_terrain(x, y) for x in columns for y in rows)

    def across(self, thing: int, body: Body, dx: float) -> Sweep:
        if dx > 0:
            edge = body.x + 0.5 + body.w / 2
            column, end, way = ceil(edge - HAIR), ceil(edge + dx), 1
        else:
            edge = body.x + 0.5 - body.w / 2
            column, end, way = floor(edge + HAIR) - 1, floor(edge + dx) - 1, -1
        while (end - column) * way > 0:
            upper, lower = floor(body.y + 0.5 - body.h / 2 + HAIR), floor(body.y + 0.5 + body.h / 2 - HAIR)
            between = lower - upper > 1 and any(self.is_terrain(column, row) for row in range(upper + 1, lower))
            if between or self.is_terrain(column, upper) or self.is_terrain(column, lower):
                dx = column + (way < 0) - edge
                break
            column += way
        return self._to_things(thing, body, 0, way, dx) if self.has_solids else (dx, ())

    def down(self, thing: int, body: Body, dy: float) -> Sweep:
        if dy > 0:
            edge = body.y + 0.5 + body.h / 2
            row, end, way = ceil(edge - HAIR), ceil(edge + dy), 1
        else:
            edge = body.y + 0.5 - body.h / 2
            row, end, way = floor(edge + HAIR) - 1, floor(edge + dy) - 1, -1
        while (end - row) * way > 0:
            if 0 <= row < self._height:
                middle, half, start = body.x + 0.5, body.w / 2 - HAIR, row * self._width
                if any(self.cells[start + max(0, int(middle - half)) : start + int(middle + half) + 1]):
                    dy = row + (way < 0) - edge
                    break
            row += way
        return self._to_things(thing, body, 1, way, dy) if self.has_solids else (dy, ())

    def over_slopes(self, thing: int, body: Body, dx: float) -> Sweep:
        """Like `across`, but first the body is raised as far as a slope in its way calls for."""
        probe = self.raised(thing, body, dx)
        if probe is not body:
            rise = probe.y - body.y
            probe.x += self.across(thing, probe, dx)[0]
            body.y = probe.y + (self.down(thing, probe, -rise)[0] if rise else 0)
        return self.across(thing, body, dx)

    def raised(self, thing: int, body: Body, dx: float) -> Body:
        """If a slope is in its way, a copy that is as much higher as the steepest slope would take it. Else itself."""
        if not self.has_slopes or not any(self.world.find(one, Slope) for one in self.across(thing, body, dx)[1]):
            return body
        return Body(body.x, body.y + self.down(thing, body, -min(abs(dx), 1))[0], body.w, body.h)

    def keep_to_ground(self, thing: int, body: Body, dx: float) -> None:
        """A body that has walked this far down a slope stays on it."""
        body.y += self.drop_to_ground(thing, body, dx)

    def drop_to_ground(self, thing: int, body: Body, dx: float) -> float:
        """How far the ground has fallen away under a body that has gone this far; 0 if more than a slope could."""
        reach = min(abs(dx), 1) + 4 * HAIR
        drop = self.down(thing, body, reach)[0]
        return drop if drop < reach else 0.0

    def along(self, thing: int, body: Body, dx: float, dy: float) -> Sweep:
        """For a move in which one of the two is 0."""
        return self.across(thing, body, dx) if dx else self.down(thing, body, dy)

    def _lets_in(self, thing: int, other: int, axis: int, way: int) -> bool:
        heading = Facing(0, way) if axis else Facing(way, 0)
        return self._may_let_in and self._rules.lets_in(self.world, thing, other, heading)

    def _obstacle(self, other: int, mover: Box, axis: int, way: int) -> Box | None:
        """What of a thing is in the way of a box that moves along this axis."""
        world = self.world
        if self._has_surfaces:
            coming_down = axis and way > 0
            slope = world.find(other, Slope)
            if slope:
                pos = world.place(other)
                left, right = (pos.x, pos.x + 1) if axis else slope.span(pos, mover.bottom)
                top = slope.top(pos, mover.left, mover.right) if axis else slope.top(pos, left, right)
                return Box(left, top, right, pos.y + 1) if left < right else None
            if world.find(other, Ladder):
                pos = world.place(other)
                goes_on = any(world.find(above, Ladder) for above in world.at(pos.x, pos.y - 1))
                return Box(pos.x, pos.y, pos.x + 1, pos.y + 1) if coming_down and not goes_on else None
            solid = world.find(other, Solid)
            if solid and solid.one_way and not coming_down:
                return None
        return box_of(world, other) if is_solid(world, other) else None

    def _to_things(self, thing: int, body: Body, axis: int, way: int, distance: float) -> Sweep:
        box = Box.of(body)
        front, near = (axis + 2, axis) if way > 0 else (axis, axis + 2)
        path = list(box)
        path[front] += distance + 2 * HAIR * way
        room, stoppers = distance * way, list[int]()
        for other in around(self.world, *path):
            if other != thing and (theirs := self._obstacle(other, box, axis, way)) and theirs.meets(*path):
                gap = (theirs[near] - box[front]) * way
                # One that it is inside of already, having just turned solid, lets it out.
                if -HAIR <= gap <= room + HAIR and not self._lets_in(thing, other, axis, way):
                    room, stoppers = max(0.0, min(gap, room)), [other] if gap < room - HAIR else [*stoppers, other]
        return room * way, tuple(stoppers)
