"""Floors without end. Each is dug when the hero arrives, and dropped when the hero leaves it."""

from itertools import pairwise, product

from tilewright import Placed, World
from tilewright.components import GridPos, Terrain, Thing
from tilewright.events import Travelled

from .state import Depth, Unlocks, carried, give, make, note

Cell = tuple[int, int]

PLOT = (9, 7)
"""A floor is cut into plots of this size, and each plot has one room."""
PLOTS = [(0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (0, 1)]
"""In the order in which corridors join them."""
SIZE = (3 * PLOT[0], 2 * PLOT[1])
ARRIVAL = (PLOT[0] // 2, PLOT[1] // 2)
GIFTS = {3: "potion", 5: "sword", 8: "potion"}
"""By the deepest floor that the player has ever reached, what each new descent begins with."""


def go_down(world: World, hero: int) -> None:
    floor = world[Depth].floor + 1
    if floor == 1:
        for depth, gift in GIFTS.items():
            if world[Unlocks].deepest >= depth:
                give(world, hero, world.spawn(Thing(gift)))
    world.set(Depth(floor))
    note(world, f"You go down to floor {floor}.")
    if floor > world[Unlocks].deepest:
        world.set(Unlocks(deepest=floor))
        if floor in GIFTS:
            note(world, f"Unlocked: from now on you set out with a {GIFTS[floor]}.")
    left = world.map
    world.travel(f"floor {floor}", carry=[hero, *carried(world)], to=ARRIVAL, size=SIZE)
    world.drop_map(left)


def dig_floor(world: World) -> None:
    if not world[Depth].floor or not any(event.is_first_visit for event in world.seen(Travelled)):
        return
    middles = [(x * PLOT[0] + ARRIVAL[0], y * PLOT[1] + ARRIVAL[1]) for x, y in PLOTS]
    rooms = [room_around(world, middle) for middle in middles]
    dug = {cell for room in rooms for cell in room}
    for start, end in pairwise(middles):
        dug.update(corridor(start, end))
    walls = {cell: "wall" for cell in product(range(world.width), range(world.height)) if cell not in dug}
    for room in rooms:
        above = room[0][0] + 1, room[0][1] - 1
        if above in walls:
            walls[above] = "torch"
    world.spawn(Terrain.of(world.width, world.height, walls))
    furnish(world, rooms[1:])


def room_around(world: World, middle: Cell) -> list[Cell]:
    """Its top left cell comes first."""
    left, right = (1 + world.random.below(3) for _ in range(2))
    up, down = (1 + world.random.below(2) for _ in range(2))
    return list(product(range(middle[0] - left, middle[0] + right + 1), range(middle[1] - up, middle[1] + down + 1)))


def corridor(start: Cell, end: Cell) -> list[Cell]:
    (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
    return list(product(range(left, right + 1), range(top, bottom + 1)))


def furnish(world: World, rooms: list[list[Cell]]) -> None:
    """Deeper floors have more monsters, and more of them are skeletons."""
    floor = world[Depth].floor
    stairs = world.random.choice(rooms[-1])
    spots = world.random.shuffled(cell for room in rooms for cell in room if cell != stairs)
    monsters = ["skeleton" if world.random.chance((floor - 1) / 8) else "rat" for _ in range(min(2 + floor, 12))]
    names = ["stairs", "potion", *["coin"] * 4, *monsters]
    if floor % 4 == 0:
        names.append("sword")
    for name, cell in zip(names, [stairs, *spots], strict=False):
        world.spawn(GridPos(*cell), *make(Placed(name)))
