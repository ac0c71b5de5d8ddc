"""The hero's turn."""

from functools import partial

from tilewright import World
from tilewright.components import Controllable, Dialogue, GridPos, Heading, Health, Outcome, Score, Sight, Thing
from tilewright.grid import visible

from .floors import go_down
from .state import ITEMS, LIVES, MONSTERS, Bag, Explored, Stairs, Took, carried, find, give, is_wall, note, strike, turn

LIGHT = 5.5
"""How far the hero sees, in cells."""
PRICE = 3
"""What the sword costs, in coins."""


def greeting(world: World) -> Dialogue:
    if find(world, "sword"):
        return Dialogue("The key lies with the rats. The crown lies deeper. Bring it to me.", "Hermit")
    if world[Score].points < PRICE:
        return Dialogue(f"Bare hands will not do down there. Find me {PRICE} coins, and we shall talk.", "Hermit")
    return Dialogue(f"This sword has one more fight in it. {PRICE} coins?", "Hermit", (("Buy", "yes"), ("Leave", "no")))


def answer(world: World, hero: int) -> None:
    if "yes" in world.input.pressed:
        world.set(Score(world[Score].points - PRICE))
        give(world, hero, world.spawn(Thing("sword")))
    if "yes" in world.input.pressed or "no" in world.input.pressed:
        world.set(Dialogue())


def step(world: World, hero: int, goal: GridPos) -> None:
    """Walking into something is how it is fought, opened or talked to."""
    there = {world.name(thing): thing for thing in world.at(goal.x, goal.y)}
    monsters = [there[name] for name in MONSTERS if name in there]
    if monsters:
        strike(world, monsters[0], 3 if find(world, "sword") else 1)
    elif "hermit" in there:
        world.set(Outcome("won") if find(world, "crown") else greeting(world))
    elif "door" in there:
        unlock(world, there["door"])
    elif not is_wall(world, goal.x, goal.y):
        world.put(hero, goal)
        for name, thing in sorted(there.items()):
            step_on(world, hero, name, thing)


def unlock(world: World, door: int) -> None:
    key = find(world, "key")
    if key:
        world.destroy(key)
        world.destroy(door)
        note(world, "The key turns.")
    else:
        world.set(Dialogue("It is locked."))


def step_on(world: World, hero: int, name: str | None, thing: int) -> None:
    stairs = world.find(thing, Stairs)
    if name in ITEMS:
        give(world, hero, thing)
    elif name == "coin":
        world.destroy(thing)
        world.set(Score(world[Score].points + 1))
        world.emit(Took(world.place(hero)))
    elif stairs and stairs.map:
        world.travel(stairs.map, carry=[hero, *carried(world)], to=(stairs.x, stairs.y))
    elif stairs:
        go_down(world, hero)


def act(world: World) -> None:
    for hero, health, _ in world.each(Health, Bag):
        if world[Dialogue].choices:
            answer(world, hero)
            return
        world.set(Dialogue())
        potion = find(world, "potion")
        way = world.find(hero, Heading)
        if world.input.value == "potion" and potion and health.lives < LIVES:
            world.destroy(potion)
            world.put(hero, Health(LIVES))
            note(world, "You drink the potion, and are whole again.")
        elif way:
            pos = world.place(hero)
            turn(world, hero, way.dx)
            step(world, hero, GridPos(pos.x + way.dx, pos.y + way.dy))


def look_around(world: World) -> None:
    for _, pos, _ in world.each(GridPos, Controllable):
        seen = frozenset(visible(world, pos, LIGHT, partial(is_wall, world)))
        if not world.each(Explored):
            world.spawn(Explored())
        memory, explored = world.each(Explored)[0]
        known = explored.cells | seen
        world.put(memory, Explored(known))
        world.set(Sight(seen, known))
