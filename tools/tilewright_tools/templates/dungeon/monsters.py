"""The monsters' turn."""

from collections.abc import Mapping
from functools import partial

from tilewright import World
from tilewright.components import FACINGS, Controllable, Dialogue, GridPos, Health, Sight
from tilewright.grid import distances

from .state import Awake, is_wall, note, strike, turn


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
                world.beat()  # so that each blow is seen on its own
                strike(world, hero, 1)
                note(world, f"The {world.name(monster)} hits you.")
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
