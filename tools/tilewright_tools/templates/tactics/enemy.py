"""The enemy's turn. Its units act one after another, and each step and blow is a stage that the player sees."""

from functools import partial
from math import inf

from tilewright import World
from tilewright.components import Health, Outcome
from tilewright.grid import distances

from .units import Cell, Orders, Turn, cell_of, cost, is_impassable, note, reachable, side, strike, targets, walk


def enemy_turn(world: World) -> None:
    if "end" not in world.input.pressed or world[Outcome].status != "playing":
        return
    for unit in side(world, is_ours=False):
        if side(world, is_ours=True):
            act(world, unit)
    for unit in side(world, is_ours=True):
        world.put(unit, Orders())
    world.set(Turn(world[Turn].number + 1))
    note(world, f"Turn {world[Turn].number}.")


def act(world: World, unit: int) -> None:
    """Go where the weakest of ours can be struck, or else come nearer."""
    ours = [cell_of(world, one) for one in side(world, is_ours=True)]
    far = distances(world, ours, partial(is_impassable, world), partial(cost, world))

    def lives(one: int) -> int:
        return world.get(one, Health).lives

    def merit(cell: Cell) -> tuple[float, float, bool]:
        """Lower is better. A unit that can strike keeps as far off as it can."""
        in_reach = targets(world, unit, cell)
        distance, has_moved = far.get(cell, inf), cell != cell_of(world, unit)
        return (min(map(lives, in_reach)), -distance, has_moved) if in_reach else (inf, distance, has_moved)

    walk(world, unit, min(reachable(world, unit), key=merit))
    in_reach = targets(world, unit, cell_of(world, unit))
    if in_reach:
        strike(world, unit, min(in_reach, key=lives))
