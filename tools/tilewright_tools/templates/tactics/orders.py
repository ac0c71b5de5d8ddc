"""The player's turn. An order that is not possible does nothing."""

from tilewright import World, replace
from tilewright.components import Outcome

from .units import Cell, Orders, cell_of, kind_of, reachable, side, strike, targets, unit_at, walk


def steps_for(world: World, unit: int) -> list[Cell]:
    """The cells that one of ours may still go to in this turn."""
    if not world.get(unit, Orders).may_move:
        return []
    return [cell for cell in reachable(world, unit) if cell != cell_of(world, unit)]


def blows_for(world: World, unit: int) -> list[Cell]:
    """The cells of those whom it may still strike."""
    if not world.get(unit, Orders).may_attack:
        return []
    return [cell_of(world, foe) for foe in targets(world, unit, cell_of(world, unit))]


def as_step(action: str, start: Cell, end: Cell) -> str:
    return f"{action}@{start[0]},{start[1]}:{end[0]},{end[1]}"


def possible(world: World) -> list[str]:
    """Every order that can be given now, for the solver and for learning agents."""
    found = []
    for unit in side(world, is_ours=True):
        found += [as_step("attack", cell_of(world, unit), cell) for cell in blows_for(world, unit)]
        found += [as_step("move", cell_of(world, unit), cell) for cell in steps_for(world, unit)]
    return [*found, "end"]


def ordered(world: World, action: str) -> int | None:
    """The unit of ours that this tick's input gives that order to, if it does."""
    if action not in world.input.pressed or world.input.cell is None:
        return None
    unit = unit_at(world, world.input.cell)
    return unit if unit is not None and kind_of(world, unit).is_ours else None


def move(world: World) -> None:
    unit, goal = ordered(world, "move"), world.input.to_cell
    if unit is not None and goal in steps_for(world, unit):
        walk(world, unit, goal)
        world.put(unit, replace(world.get(unit, Orders), may_move=False))


def attack(world: World) -> None:
    """A blow ends the unit's turn."""
    unit, cell = ordered(world, "attack"), world.input.to_cell
    if unit is None or cell not in blows_for(world, unit):
        return
    target = unit_at(world, cell)
    if target is not None:
        world.put(unit, Orders(may_move=False, may_attack=False))
        strike(world, unit, target)


def judge(world: World) -> None:
    if not side(world, is_ours=False):
        world.set(Outcome("won"))
    elif not side(world, is_ours=True):
        world.set(Outcome("lost"))
