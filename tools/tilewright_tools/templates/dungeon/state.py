"""The components and events, and what several systems ask of them."""

from typing import ClassVar

from tilewright import Component, Placed, Ref, World
from tilewright.components import FACINGS, Controllable, GridPos, Health, Outcome, Thing
from tilewright.events import Event
from tilewright.systems import face

LIVES = 6
MONSTERS = {"rat": 1, "skeleton": 3}
"""The lives of each kind of monster."""
ITEMS = ("key", "potion", "sword", "crown")
LONGEST_DIARY = 50


class Bag(Component):
    """What the hero carries: things that have no place."""

    items: tuple[Ref, ...] = ()


class Awake(Component):
    """A monster that has seen the hero."""


class Stairs(Component):
    """With no `map`, they lead down to a floor that is made on arrival."""

    map: str = ""
    x: int = 1
    y: int = 1


class Depth(Component):
    """Board-wide: how many made floors the hero has gone down."""

    floor: int = 0


class Unlocks(Component):
    """The profile, which lasts from game to game."""

    highest_counts: ClassVar = ("deepest",)
    deepest: int = 0


class Diary(Component):
    """Board-wide: what has happened, for the log."""

    lines: tuple[str, ...] = ()


class Explored(Component):
    """The cells seen so far. This is on a thing of its own, which stays behind with its map."""

    cells: frozenset[tuple[int, int]] = frozenset()


class Hit(Event):
    place: GridPos


class Took(Event):
    place: GridPos


def make(placed: Placed) -> list[Component]:
    name, given = placed.name, placed.properties
    if name == "hero":
        return [Thing(name), Controllable(), Health(LIVES), Bag()]
    if name in ("stairs", "ladder"):
        return [Thing(name), Stairs(given.get("map", ""), int(given.get("x", 1)), int(given.get("y", 1)))]
    if name in MONSTERS:
        return [Thing(name), Health(MONSTERS[name])]
    return [Thing(name)]


def carried(world: World) -> list[int]:
    refs = [ref for _, bag in world.each(Bag) for ref in bag.items]
    items = [world.resolve(ref) for ref in refs]
    return [item for item in items if item is not None]  # an item that was used up is gone


def find(world: World, name: str) -> int | None:
    """An item of that name in the bag, if there is one."""
    return next((item for item in carried(world) if world.name(item) == name), None)


def give(world: World, hero: int, item: int) -> None:
    world.remove(item, GridPos)
    items = [*carried(world), item]
    world.put(hero, Bag(tuple(world.ref(one) for one in items)))
    world.emit(Took(world.place(hero)))
    note(world, f"You take the {world.name(item)}.")


def strike(world: World, thing: int, blow: int) -> None:
    lives = max(0, world.get(thing, Health).lives - blow)
    world.put(thing, Health(lives))
    world.emit(Hit(world.place(thing)))
    if world.name(thing) == "hero":
        if not lives:
            world.set(Outcome("lost"))
    elif lives:
        note(world, f"You hit the {world.name(thing)}.")
    else:
        note(world, f"You slay the {world.name(thing)}.")
        world.destroy(thing)


def note(world: World, line: str) -> None:
    world.set(Diary((*world[Diary].lines, line)[-LONGEST_DIARY:]))


def lives(world: World) -> int:
    return sum(health.lives for _, health, _ in world.each(Health, Bag))


def turn(world: World, thing: int, dx: int) -> None:
    """The sprites face only left and right, so a step up or down leaves a thing as it faces."""
    if dx:
        face(world, thing, FACINGS["left" if dx < 0 else "right"])


def is_wall(world: World, x: int, y: int) -> bool:
    if not world.inside(x, y) or world.terrain_at(x, y):
        return True
    return any(world.name(thing) == "door" for thing in world.at(x, y))
