"""Tiny games that each use one capability, as an outside author would."""

from tilewright import Component, Game, Ref, Ticks
from tilewright import systems as use
from tilewright.components import Body, Controllable, GridPos, Heading, Outcome, Scores, Thing


def named(placed):
    return [Thing(placed.name)]


def touch(world):
    given = world.input
    if "light" in given.pressed and not world.at(*given.cell):
        world.spawn(GridPos(*given.cell), Thing("lamp"))
    for thing in world.at(*given.cell) if given.cell else ():
        if "douse" in given.pressed:
            world.destroy(thing)
        elif "carry" in given.pressed:
            world.put(thing, GridPos(*given.to_cell))
    if len(world.occupied) == world.width * world.height:
        world.set(Outcome("won"))


LAMPS = Game(
    name="lamps",
    actions=("light", "douse", "carry"),
    on_cell=("light", "douse"),
    between_cells=("carry",),
    things={"lamp": named},
    size=lambda level, settings: (3, 2),
    systems=[touch],
)


def quick_draw(world):
    for player in range(1, 5):
        if "fire" in world.input_of(player).pressed:
            world.set(world[Scores].plus(player))
    winners = [player for player in range(1, 5) if world[Scores].of(player) == 2]
    if winners:
        world.set(Outcome("won", winners[0] if len(winners) == 1 else 0))


def showdown(clock=None, **more):
    fields = {
        "actions": ("fire", "left"),
        "players": 4,
        "size": lambda level, settings: (1, 1),
        "systems": [quick_draw],
    }
    return Game(name="showdown", clock=clock or Ticks(), **fields | more)


class Bag(Component):
    items: tuple[Ref, ...] = ()


class Door(Component):
    to: str


def roam(world):
    for hero, pos, way in world.each(GridPos, Heading):
        if world.inside(pos.x + way.dx, pos.y + way.dy) and not world.terrain_at(pos.x + way.dx, pos.y + way.dy):
            pos = GridPos(pos.x + way.dx, pos.y + way.dy)
            world.put(hero, pos)
        for thing in world.at(pos.x, pos.y):
            items = world.get(hero, Bag).items
            if world.name(thing) == "gem":
                world.remove(thing, GridPos)
                world.put(hero, Bag((*items, world.ref(thing))))
            elif world.name(thing) == "altar" and items:
                world.set(Outcome("won"))
            elif door := world.find(thing, Door):
                world.travel(door.to, carry=[hero, *map(world.resolve, items)], to=(0, 0))


ROOMS = Game(
    name="rooms",
    actions=("left", "right", "up", "down"),
    terrain=("wall",),
    things={
        "hero": lambda placed: [Thing("hero"), Controllable(), Bag()],
        "door": lambda placed: [Thing("door"), Door(placed.properties.get("to", "main"))],
        **dict.fromkeys(["gem", "altar", "rock"], named),
    },
    systems=[use.read_input, roam],
)
CELLAR = {"legend": {"g": "gem", "d": "door", "#": "wall"}, "map": [".#", "g#", "d#"]}
HOUSE = {
    "game": "rooms",
    "map": [["hero", "altar", {"name": "door", "to": "cellar"}, "rock"]],
    "maps": {"cellar": CELLAR},
}
TOUR = "right*2 down*2 right"

_PARTS = {
    "hero": lambda: [Controllable(), use.Weight(), use.Jumper()],
    "giant": lambda: [Controllable(), use.Weight(), use.Jumper(), Body(w=2, h=3)],
    "ball": lambda: [use.Weight()],
    "block": lambda: [use.Solid()],
    "crate": lambda: [use.Solid(pushable=True), use.Weight()],
    "plank": lambda: [use.Solid(one_way=True)],
    "lift": lambda: [use.Solid(), use.Patrol(reach=2)],
    "raft": lambda: [use.Solid(one_way=True), use.Patrol(reach=2)],
    "ladder": lambda: [use.Ladder()],
    "up": lambda: [use.Slope(0, 1)],
    "down": lambda: [use.Slope(1, 0)],
}
HILLS = Game(
    name="hills",
    actions=("left", "right", "up", "down", "jump"),
    clock=Ticks(),
    settings=use.PhysicsSettings,
    terrain=("wall",),
    things=dict.fromkeys(_PARTS, lambda placed: [Thing(placed.name), placed.facing, *_PARTS[placed.name]()]),
    systems=[use.stride, use.climb, use.jump, use.patrol, use.physics],
)
