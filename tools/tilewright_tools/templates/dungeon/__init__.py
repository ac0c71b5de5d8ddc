"""My game: bring the crown up from the crypt."""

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
from tilewright.systems import face, facing, read_input

LIVES, LIGHT, PRICE = 6, 5.5, 3
MONSTERS = {"rat": 1, "skeleton": 3}
"""With their lives."""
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
    """On a thing of its own, which stays behind with its map."""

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
    return [Thing(name), Health(MONSTERS[name])] if name in MONSTERS else [Thing(name)]


def carried(world: World) -> list[int]:
    return [item for _, pack in world.each(Pack) for ref in pack.items if (item := world.resolve(ref))]


def find(world: World, name: str) -> int | None:
    return next((item for item in carried(world) if world.name(item) == name), None)


def give(world: World, hero: int, item: int) -> None:
    world.remove(item, GridPos)
    world.put(hero, Pack(tuple(map(world.ref, [*carried(world), item]))))
    world.emit(Took(world.place(hero)))


def strike(world: World, thing: int, blow: int) -> None:
    world.put(thing, Health(lives := max(0, world.get(thing, Health).lives - blow)))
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
    if {"yes", "no"} & {*world.input.pressed}:
        world.set(Dialogue())


def step(world: World, hero: int, goal: GridPos) -> None:
    """Walking into something is how it is fought, opened or talked to."""
    there = {world.name(thing): thing for thing in world.at(goal.x, goal.y)}
    if monsters := [there[name] for name in MONSTERS if name in there]:
        strike(world, monsters[0], 3 if find(world, "sword") else 1)
    elif "hermit" in there:
        world.set(Outcome("won") if find(world, "crown") else greeting(world))
    elif "door" in there and (key := find(world, "key")):
        world.destroy(key)
        world.destroy(there["door"])
    elif "door" in there:
        world.set(Dialogue("It is locked."))
    elif not is_wall(world, goal.x, goal.y):
        world.put(hero, goal)
        for name, thing in sorted(there.items()):
            if name in ITEMS:
                give(world, hero, thing)
            elif name == "coin":
                world.destroy(thing)
                world.set(Score(world[Score].points + 1))
                world.emit(Took(goal))
            elif stairs := world.find(thing, Stairs):
                world.travel(stairs.map, carry=[hero, *carried(world)], to=(stairs.x, stairs.y))


def act(world: World) -> None:
    for hero, health, _ in world.each(Health, Pack):
        if world[Dialogue].choices:
            return answer(world, hero)
        world.set(Dialogue())
        if "drink" in world.input.pressed and health.lives < LIVES and (potion := find(world, "potion")):
            world.destroy(potion)
            world.put(hero, Health(LIVES))
        elif way := world.find(hero, Heading):
            pos = world.place(hero)
            face(world, hero, FACINGS["left" if way.dx < 0 else "right"] if way.dx else facing(world, hero))
            step(world, hero, GridPos(pos.x + way.dx, pos.y + way.dy))


def is_wall(world: World, x: int, y: int) -> bool:
    return not world.inside(x, y) or any(world.name(thing) in (None, "door") for thing in world.at(x, y))


def look_around(world: World) -> None:
    for _, pos, _ in world.each(GridPos, Controllable):
        seen = frozenset(visible(world, pos, LIGHT, lambda x, y: is_wall(world, x, y)))
        memory = next((thing for thing, _ in world.each(Explored)), None) or world.spawn(Explored())
        world.put(memory, Explored(known := world.get(memory, Explored).cells | seen))
        world.set(Sight(seen, known))


def chase(world: World) -> None:
    """A monster takes a turn to wake. They move nearest first, and not while the hero talks."""
    for hero, pos, _ in world.each(GridPos, Controllable) if not world[Dialogue].text else ():
        steps = distances(world, [pos], lambda x, y: is_wall(world, x, y))
        near = {(at.x, at.y): thing for thing, at, _ in world.each(GridPos, Health) if thing != hero}
        for far, (x, y) in sorted((steps[cell], cell) for cell in near if cell in steps):
            ways = [way for way in FACINGS.values() if steps.get((x + way.dx, y + way.dy)) == far - 1]
            free = [way for way in ways if not any(world.find(one, Health) for one in world.at(x + way.dx, y + way.dy))]
            if not world.find(monster := near[x, y], Awake):
                if (x, y) in (world[Sight].seen or ()):
                    world.put(monster, Awake())
            elif far == 1:
                strike(world, hero, 1)
            elif free:
                world.put(monster, GridPos(x + free[0].dx, y + free[0].dy))
                face(world, monster, free[0] if free[0].dx else facing(world, monster))


GAME: Game = Game(
    name="my-game",
    title="My game",
    about="Bring the hermit the crown from the crypt.",
    actions=(*FACINGS, "drink", "yes", "no"),
    terrain=("wall", "torch"),
    things=dict.fromkeys(["hero", "hermit", "door", "stairs", "ladder", "coin", *MONSTERS, *ITEMS], make),
    start=[look_around],
    systems=[read_input, act, look_around, chase],
    arrive=[look_around],
    moves=lambda world: [action for _, action in world[Dialogue].choices] or [*FACINGS, "drink"],
    unread=lambda world: (Sight, Explored),
    stats=lambda world: {"lives": sum(health.lives for _, health, _ in world.each(Health, Pack))},
    observe=lambda world: {
        "pack": [[*map(world.name, carried(world))].count(name) for name in ITEMS],
        "lives": [GAME.stats(world)["lives"]],
    },
    levels=Path(__file__).with_name("levels"),
    look=f"{__name__}.look:DungeonLook",
)
