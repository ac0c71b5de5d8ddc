"""My game: open every cell that hides no mine."""

from dataclasses import dataclass
from itertools import product
from pathlib import Path

from tilewright import Component, Game, Undo, World, setting
from tilewright.components import GridPos, Outcome, Score, Thing


@dataclass(frozen=True)
class Settings:
    width: int = setting(9, low=4, high=40)
    height: int = setting(9, low=4, high=30)
    mines: int = setting(10, low=1, high=999)


class Mines(Component):
    """Board-wide. They are no things, so no report or observation gives them away."""

    cells: frozenset[tuple[int, int]] = frozenset()


Cell = tuple[int, int]
NUMBERS = "012345678"


def cells(world: World, *names: str) -> set[Cell]:
    """The cells that hold a thing with one of these names."""
    return {(pos.x, pos.y) for thing, pos in world.each(GridPos) if world.name(thing) in names}


def around(cell: Cell) -> set[Cell]:
    """A cell and its eight neighbours."""
    x, y = cell
    return set(product(range(x - 1, x + 2), range(y - 1, y + 2)))


def name_at(world: World, cell: Cell) -> str | None:
    things = world.at(*cell)
    return world.name(things[0]) if things else None


def show(world: World, cell: Cell, name: str) -> None:
    world.put(world.at(*cell)[0], Thing(name))


def cover(world: World) -> None:
    """A level with no map is a full rectangle."""
    if world.occupied:
        return
    for x, y in product(range(world.width), range(world.height)):
        world.spawn(GridPos(x, y), Thing("cover"))


def flag(world: World) -> None:
    cell = world.input.cell
    if "flag" not in world.input.pressed or cell is None:
        return
    if name_at(world, cell) == "cover":
        show(world, cell, "flag")
    elif name_at(world, cell) == "flag":
        show(world, cell, "cover")


def lay_mines(world: World) -> None:
    """The mines are laid at the first dig, and away from it."""
    cell = world.input.cell
    if "dig" not in world.input.pressed or cell is None:
        return
    if name_at(world, cell) == "cover" and not world[Mines].cells:
        spots = world.random.shuffled(sorted(cells(world, "cover", "flag") - around(cell)))
        world.set(Mines(frozenset(spots[: world.settings.mines])))


def dig(world: World) -> None:
    """Digging at a number that has all its flags opens its other neighbours."""
    cell = world.input.cell
    if "dig" not in world.input.pressed or cell is None:
        return
    mines = world[Mines].cells
    flags_near = len(around(cell) & cells(world, "flag"))
    dug = around(cell) if name_at(world, cell) == str(flags_near) else {cell}
    covered_mines = cells(world, "cover") & mines
    if dug & covered_mines:
        for mine in covered_mines:
            show(world, mine, "blast" if mine in dug else "mine")
        world.set(Outcome("lost"))
        return
    uncover(world, dug)
    world.set(Score(len(cells(world, *NUMBERS))))
    if cells(world, "cover", "flag") == mines:
        world.set(Outcome("won"))


def uncover(world: World, waiting: set[Cell]) -> None:
    """Show the numbers of these cells. A zero uncovers its neighbours in turn."""
    while waiting:
        cell = waiting.pop()
        if name_at(world, cell) == "cover":
            mines_near = len(around(cell) & world[Mines].cells)
            show(world, cell, str(mines_near))
            if mines_near == 0:
                waiting |= around(cell)


def stats(world: World) -> dict[str, int]:
    mines = len(world[Mines].cells) or world.settings.mines
    return {"mines_left": mines - len(world.named("flag"))}


GAME = Game(
    name="my-game",
    title="My game",
    about="Open every cell that hides no mine. A number counts the mines around it.",
    settings=Settings,
    actions=("dig", "flag"),
    on_cell=("dig", "flag"),
    things={"cover": lambda placed: [Thing("cover")]},
    start=[cover],
    # The mines must be there before the first dig can count them.
    systems=[flag, lay_mines, dig],
    moves=lambda world: [f"dig@{x},{y}" for x, y in sorted(cells(world, "cover"))],
    stats=stats,
    undo=Undo(forfeits_record=True),
    levels=Path(__file__).with_name("levels"),
    look=f"{__name__}.look:MinesLook",
)
