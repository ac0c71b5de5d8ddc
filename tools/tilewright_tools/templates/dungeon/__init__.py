"""My game: bring the crown up from the crypt."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from tilewright import Component, Game, Placed, Ref, World
from tilewright.components import (
    FACINGS,
    Controllable,
    Dialogue,
    GridPos,
    Heading,
    Health,
    Outcome,
    Score,
    Sight,
    Thing,
)
from tilewright.events import Event
from tilewright.grid import distances, visible
from tilewright.systems import face, read_input

LIVES = 6
LIGHT = 5.5
"""How far the hero sees, in cells."""
PRICE = 3
"""What the sword costs, in coins."""
MONSTERS = {"rat": 1, "skeleton": 3}
"""The lives of each kind of monster."""
ITEMS = ("key", "potion", "sword", "crown")


class Pack(Component):
    """What the hero carries: things that have no place."""

    items: tuple[Ref, ...] = ()


class Awake(Component):
    """A monster that has seen the hero."""


class Stairs(Component):
    map: str
    x: int
    y: int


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
        return [Thing(name), Controllable(), Health(LIVES), Pack()]
    if name in ("stairs", "ladder") and "map" in given:
        return [Thing(name), Stairs(given["map"], int(given.get("x", 1)), int(given.get("y", 1)))]
    if name in MONSTERS:
        return [Thing(name), Health(MONSTERS[name])]
    return [Thing(name)]


def carried(world: World) -> list[int]:
    refs = [ref for _, pack in world.each(Pack) for ref in pack.items]
    items = [world.resolve(ref) for ref in refs]
    return [item for item in items if item is not None]  # an item that was used up is gone


def find(world: World, name: str) -> int | None:
    """An item of that name in the pack, if there is one."""
    return next((item for item in carried(world) if world.name(item) == name), None)


def give(world: World, hero: int, item: int) -> None:
    world.remove(item, GridPos)
    items = [*carried(world), item]
    world.put(hero, Pack(tuple(world.ref(one) for one in items)))
    world.emit(Took(world.place(hero)))


def strike(world: World, thing: int, blow: int) -> None:
    lives = max(0, world.get(thing, Health).lives - blow)
    world.put(thing, Health(lives))
    world.emit(Hit(world.place(thing)))
    if not lives and world.name(thing) == "hero":
        world.set(Outcome("lost"))
    elif not lives:
        world.destroy(thing)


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
    elif stairs:
        world.travel(stairs.map, carry=[hero, *carried(world)], to=(stairs.x, stairs.y))


def act(world: World) -> None:
    for hero, health, _ in world.each(Health, Pack):
        if world[Dialogue].choices:
            answer(world, hero)
            return
        world.set(Dialogue())
        potion = find(world, "potion")
        way = world.find(hero, Heading)
        if "drink" in world.input.pressed and potion and health.lives < LIVES:
            world.destroy(potion)
            world.put(hero, Health(LIVES))
        elif way:
            pos = world.place(hero)
            turn(world, hero, way.dx)
            step(world, hero, GridPos(pos.x + way.dx, pos.y + way.dy))


def turn(world: World, thing: int, dx: int) -> None:
    """The sprites face only left and right, so a step up or down leaves a thing as it faces."""
    if dx:
        face(world, thing, FACINGS["left" if dx < 0 else "right"])


def is_wall(world: World, x: int, y: int) -> bool:
    if not world.inside(x, y) or world.terrain_at(x, y):
        return True
    return any(world.name(thing) == "door" for thing in world.at(x, y))


def look_around(world: World) -> None:
    for _, pos, _ in world.each(GridPos, Controllable):
        seen = frozenset(visible(world, pos, LIGHT, partial(is_wall, world)))
        if not world.each(Explored):
            world.spawn(Explored())
        memory, explored = world.each(Explored)[0]
        known = explored.cells | seen
        world.put(memory, Explored(known))
        world.set(Sight(seen, known))


def chase(world: World) -> None:
    """A monster takes a turn to wake. Monsters move nearest first, and not while the hero talks."""
    if world[Dialogue].text:
        return
    for hero, hero_pos, _ in world.each(GridPos, Controllable):
        steps = distances(world, [hero_pos], partial(is_wall, world))
        monsters = {(pos.x, pos.y): thing for thing, pos, _ in world.each(GridPos, Health) if thing != hero}
        for distance, cell in sorted((steps[cell], cell) for cell in monsters if cell in steps):
            monster = monsters[cell]
            if not world.find(monster, Awake):
                if cell in (world[Sight].seen or ()):
                    world.put(monster, Awake())
            elif distance == 1:
                strike(world, hero, 1)
            else:
                come_nearer(world, monster, steps)


def come_nearer(world: World, monster: int, steps: Mapping[tuple[int, int], int]) -> None:
    """`steps` says how far each cell is from the hero."""
    pos = world.place(monster)
    for way in FACINGS.values():
        x, y = pos.x + way.dx, pos.y + way.dy
        is_nearer = steps.get((x, y)) == steps[pos.x, pos.y] - 1
        is_taken = any(world.find(thing, Health) for thing in world.at(x, y))
        if is_nearer and not is_taken:
            world.put(monster, GridPos(x, y))
            turn(world, monster, way.dx)
            return


def moves(world: World) -> list[str]:
    """The steps that make sense, for the solver."""
    answers = [action for _, action in world[Dialogue].choices]
    return answers or [*FACINGS, "drink"]


def lives(world: World) -> int:
    return sum(health.lives for _, health, _ in world.each(Health, Pack))


def observe(world: World) -> dict[str, list[int]]:
    """What a learning agent sees beside the board."""
    names = [world.name(item) for item in carried(world)]
    return {"pack": [names.count(name) for name in ITEMS], "lives": [lives(world)]}


GAME = Game(
    name="my-game",
    title="My game",
    about="Bring the hermit the crown from the crypt.",
    actions=(*FACINGS, "drink", "yes", "no"),
    terrain=("wall", "torch"),
    things=dict.fromkeys(["hero", "hermit", "door", "stairs", "ladder", "coin", *MONSTERS, *ITEMS], make),
    start=[look_around],
    # The hero acts first. Monsters wake by what the hero sees after that step.
    systems=[read_input, act, look_around, chase],
    arrive=[look_around],
    moves=moves,
    unread=lambda world: (Sight, Explored),
    stats=lambda world: {"lives": lives(world)},
    observe=observe,
    levels=Path(__file__).with_name("levels"),
    look=f"{__name__}.look:DungeonLook",
)
