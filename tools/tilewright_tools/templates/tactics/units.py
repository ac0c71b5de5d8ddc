"""The units and the ground: where a unit can go, whom it can strike, and what a step and a blow do."""

from functools import partial
from typing import NamedTuple

from tilewright import Component, Placed, World
from tilewright.components import FACINGS, GridPos, Health, Score, Thing
from tilewright.events import Event, Moved
from tilewright.grid import distances, path, steps_between, visible

Cell = tuple[int, int]


class Kind(NamedTuple):
    is_ours: bool
    lives: int
    pace: int
    """How far it moves in a turn."""
    blow: int
    reach: int


KINDS = {
    "knight": Kind(is_ours=True, lives=7, pace=3, blow=3, reach=1),
    "archer": Kind(is_ours=True, lives=4, pace=3, blow=2, reach=3),
    "goblin": Kind(is_ours=False, lives=4, pace=3, blow=2, reach=1),
    "slinger": Kind(is_ours=False, lives=3, pace=2, blow=2, reach=2),
    "ogre": Kind(is_ours=False, lives=9, pace=2, blow=4, reach=1),
}
FOREST_COST, FOREST_COVER = 2, 1
POINTS_A_LIFE = 10
LONGEST_CHRONICLE = 40


class Orders(Component):
    """What a unit may still do in this turn."""

    may_move: bool = True
    may_attack: bool = True


class Turn(Component):
    number: int = 1


class Chronicle(Component):
    """Board-wide: what has happened, for the log."""

    lines: tuple[str, ...] = ()


class Struck(Event):
    place: GridPos
    blow: int


class Fell(Event):
    place: GridPos


def make_unit(placed: Placed) -> list[Component]:
    kind = KINDS[placed.name]
    return [Thing(placed.name), Health(kind.lives), Orders(), FACINGS["right" if kind.is_ours else "left"]]


def kind_of(world: World, unit: int) -> Kind:
    return KINDS[world.name(unit) or ""]


def cell_of(world: World, unit: int) -> Cell:
    return world.place(unit).x, world.place(unit).y


def unit_at(world: World, cell: Cell) -> int | None:
    return next((thing for thing in world.at(*cell) if world.find(thing, Health)), None)


def side(world: World, is_ours: bool) -> list[int]:
    """One side's units, in the order of their cells."""
    units = [unit for unit, _ in world.each(Health) if kind_of(world, unit).is_ours == is_ours]
    return sorted(units, key=partial(cell_of, world))


def is_impassable(world: World, x: int, y: int) -> bool:
    return world.terrain_at(x, y) in ("water", "mountain")


def is_blocked(world: World, x: int, y: int) -> bool:
    return is_impassable(world, x, y) or unit_at(world, (x, y)) is not None


def cost(world: World, x: int, y: int) -> int:
    return FOREST_COST if world.terrain_at(x, y) == "forest" else 1


def reachable(world: World, unit: int) -> list[Cell]:
    """The cells that a unit can stand in after its move, its own among them."""
    start, pace = cell_of(world, unit), kind_of(world, unit).pace
    return sorted(distances(world, [start], partial(is_blocked, world), partial(cost, world), limit=pace))


def targets(world: World, unit: int, standing_in: Cell) -> list[int]:
    """The other side's units that this one could strike from a cell. Nothing shoots through a mountain."""
    kind = kind_of(world, unit)
    near = [
        foe
        for foe in side(world, not kind.is_ours)
        if steps_between(world, standing_in, world.place(foe)) <= kind.reach
    ]
    if not near:
        return []
    seen = visible(world, standing_in, kind.reach, lambda x, y: world.terrain_at(x, y) == "mountain")
    return [foe for foe in near if cell_of(world, foe) in seen]


def blow_on(world: World, attacker: int, target: int) -> int:
    cover = FOREST_COVER if world.terrain_at(*cell_of(world, target)) == "forest" else 0
    return max(1, kind_of(world, attacker).blow - cover)


def walk(world: World, unit: int, goal: Cell) -> None:
    """Each step is a stage, so that the player sees the way that the unit takes."""
    for x, y in path(world, world.place(unit), goal, partial(is_blocked, world), partial(cost, world)) or ():
        here = world.place(unit)
        turn_towards(world, unit, (x, y))
        world.put(unit, GridPos(x, y))
        world.emit(Moved(unit, x - here.x, y - here.y))
        world.beat()


def strike(world: World, attacker: int, target: int) -> None:
    blow, place = blow_on(world, attacker, target), world.place(target)
    lives = world.get(target, Health).lives - blow
    turn_towards(world, attacker, cell_of(world, target))
    world.emit(Struck(place, blow))
    who, whom = world.name(attacker), world.name(target)
    if lives > 0:
        world.put(target, Health(lives))
        note(world, f"The {who} hits the {whom} for {blow}.")
    else:
        if kind_of(world, attacker).is_ours:
            world.set(Score(world[Score].points + POINTS_A_LIFE * kind_of(world, target).lives))
        world.destroy(target)
        world.emit(Fell(place))
        note(world, f"The {who} fells the {whom}.")
    world.beat()


def turn_towards(world: World, unit: int, cell: Cell) -> None:
    """The sprites face only left and right."""
    across = world.grid.middle(*cell)[0] - world.grid.middle(*cell_of(world, unit))[0]
    if across:
        world.put(unit, FACINGS["right" if across > 0 else "left"])


def note(world: World, line: str) -> None:
    world.set(Chronicle((*world[Chronicle].lines, line)[-LONGEST_CHRONICLE:]))
