"""What makes a fight fierce: the boss leaps between platforms, and lobs fire at the player."""

from tilewright import Component, World
from tilewright.components import Body, Controllable
from tilewright.events import Event
from tilewright.systems import Timer, box_of, demolish, move_body

LEAP_TICKS, LOB_TICKS = 40, 66
BLAST = 0.6
"""Cells from the middle of the marked one."""

_LEAP_HEIGHT, _NARROWEST_PERCH = 2.5, 3


class Leap(Component):
    stored_as = "pig.leap"
    start: tuple[float, float]
    goal: tuple[float, float]
    ticks: int = 0


class Lob(Component):
    """Fire on its way to a cell, over everything. Its `Timer` says when it lands."""

    stored_as = "pig.lob"
    x: int
    y: int
    start: tuple[float, float]


class Burnt(Event):
    """A lob has landed."""

    x: int
    y: int


def perches(world: World, left: int, right: int, floor: int) -> list[tuple[float, int]]:
    """The middle of each platform over the arena, and the row in which one stands on it."""
    found = []
    for y in range(1, floor):
        run = 0
        for x in range(left, right + 2):
            if x <= right and world.terrain_at(x, y + 1) and not (world.terrain_at(x, y) or world.terrain_at(x, y - 1)):
                run += 1
                continue
            if run >= _NARROWEST_PERCH:
                found.append((x - (run + 1) / 2, y))
            run = 0
    return found


def leap(world: World, pig: int, body: Body, x: float, row: int) -> None:
    world.put(pig, Leap((body.x, body.y), (x, standing_in(row, body))))


def standing_in(row: int, body: Body) -> float:
    return row + (1 - body.h) / 2


def fly(world: World, pig: int) -> None:
    flight = world.find(pig, Leap)
    if not flight:
        return
    if world.find(pig, Controllable):
        world.remove(pig, Leap)
        return
    (x, y), (to_x, to_y), done = flight.start, flight.goal, (flight.ticks + 1) / LEAP_TICKS
    lift = 4 * done * (1 - done) * (_LEAP_HEIGHT + abs(to_y - y) / 3)
    move_body(world, pig, x + (to_x - x) * done, max(0, y + (to_y - y) * done - lift))
    if done < 1:
        world.put(pig, Leap(flight.start, flight.goal, flight.ticks + 1))
    else:
        world.remove(pig, Leap)


def lob(world: World, body: Body, prey: Body) -> None:
    """At the place where the prey stands, or would land."""
    x, y = round(prey.x), round(prey.y)
    while y < world.height - 1 and not world.terrain_at(x, y + 1):
        y += 1
    world.spawn(Lob(x, y, (body.x, body.y)), Timer(LOB_TICKS))


def land_lobs(world: World) -> None:
    for thing, fire in world.each(Lob):
        if not world.find(thing, Timer):
            world.destroy(thing)
            world.emit(Burnt(fire.x, fire.y))
            for hero, _, _ in world.each(Controllable, Body):
                if box_of(world, hero).meets(fire.x + 0.5 - BLAST, fire.y, fire.x + 0.5 + BLAST, fire.y + 1):
                    demolish(world, hero)
