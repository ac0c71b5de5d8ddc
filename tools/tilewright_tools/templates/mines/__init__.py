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


def cells(world: World, *names: str) -> set[tuple[int, int]]:
    return {(pos.x, pos.y) for thing, pos in world.each(GridPos) if world.name(thing) in names}


def around(x: int, y: int) -> set[tuple[int, int]]:
    return set(product(range(x - 1, x + 2), range(y - 1, y + 2)))


def cover(world: World) -> None:
    """A level with no map is a full rectangle."""
    for x, y in product(range(world.width), range(world.height)) if not world.occupied else ():
        world.spawn(GridPos(x, y), Thing("cover"))


def flag(world: World) -> None:
    if "flag" in world.input.pressed and (cell := world.input.cell) and cell in cells(world, "cover", "flag"):
        world.put(thing := world.at(*cell)[0], Thing("flag" if world.name(thing) == "cover" else "cover"))


def dig(world: World) -> None:
    """The mines are laid away from the first dig. Digging at a number with all its flags opens its other neighbours."""
    if "dig" not in world.input.pressed or not (cell := world.input.cell):
        return
    covered, flags = cells(world, "cover"), cells(world, "flag")
    if cell in covered and not world[Mines].cells:
        spots = world.random.shuffled(sorted((covered | flags) - around(*cell)))
        world.set(Mines(frozenset(spots[: world.settings.mines])))
    mines, flagged = world[Mines].cells, cells(world, str(len(around(*cell) & flags)))
    waiting = around(*cell) if cell in flagged else {cell}
    if waiting & covered & mines:
        for spot in mines & covered:
            world.put(world.at(*spot)[0], Thing("blast" if spot in waiting else "mine"))
        return world.set(Outcome("lost"))
    while waiting := waiting & covered:
        covered.remove(spot := waiting.pop())
        world.put(world.at(*spot)[0], Thing(str(near := len(around(*spot) & mines))))
        waiting |= set() if near else around(*spot)
    world.set(Score(len(cells(world, *"012345678"))))
    world.set(Outcome("won" if covered | flags == mines else "playing"))


GAME = Game(
    name="my-game",
    title="My game",
    about="Open every cell that hides no mine. A number counts the mines around it.",
    settings=Settings,
    actions=("dig", "flag"),
    on_cell=("dig", "flag"),
    things={"cover": lambda placed: [Thing("cover")]},
    start=[cover],
    systems=[flag, dig],
    moves=lambda world: [f"dig@{x},{y}" for x, y in sorted(cells(world, "cover"))],
    stats=lambda world: {"mines_left": (len(world[Mines].cells) or world.settings.mines) - len(world.named("flag"))},
    undo=Undo(forfeits_record=True),
    levels=Path(__file__).with_name("levels"),
    look=f"{__name__}.look:MinesLook",
)
