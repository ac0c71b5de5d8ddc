"""A turn: the swap, and the cascade that follows it. Each `world.beat()` ends a stage that the player sees."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tilewright import Component, World
from tilewright.components import GridPos, Outcome, Score, Thing
from tilewright.events import Event

from .board import (
    COLORS,
    ICE,
    Cell,
    Line,
    Power,
    Settings,
    colors,
    gems,
    is_in_line,
    lines_in,
    open_cells,
    possible_swaps,
)

POINTS_A_GEM = 10
MOST_DEALS = 200


class Progress(Component):
    """Board-wide."""

    moves_made: int = 0
    collected: tuple[int, ...] = (0,) * len(COLORS)
    """Of each colour."""


class Swapped(Event):
    cells: tuple[Cell, Cell]


class Refused(Event):
    """The swap would make no line."""


class Cleared(Event):
    place: GridPos
    name: str
    round: int
    """Of the cascade, from 1."""


class Blast(Event):
    """A special gem has gone off."""

    place: GridPos


def moves_left(world: World) -> int:
    return world.settings_as(Settings).moves - world[Progress].moves_made


def still_wanted(world: World) -> dict[str, int]:
    """What is left of each goal."""
    settings, collected = world.settings_as(Settings), dict(zip(COLORS, world[Progress].collected, strict=True))
    wanted: dict[str, int] = {color: max(0, settings.each - collected[color]) for color in settings.collect}
    return wanted | {ICE: len(world.named(ICE))}


def random_color(world: World) -> str:
    return world.random.choice(COLORS[: world.settings_as(Settings).colors])


def deal(world: World) -> None:
    """Fill the cells that the level leaves empty, with no line ready-made and at least one swap."""
    if not set(world.settings.collect) <= set(COLORS[: world.settings.colors]):
        raise ValueError('"collect" names a colour that is not dealt; raise "colors"')
    empty = [cell for cell in open_cells(world) if cell not in gems(world)]
    for _ in range(MOST_DEALS):
        board, dealt = colors(world), []
        for cell in empty:
            board[cell] = random_color(world)
            while is_in_line(board, cell):
                board[cell] = random_color(world)
            dealt.append(world.spawn(GridPos(*cell), Thing(board[cell])))
        if possible_swaps(world) or not empty:
            return
        for gem in dealt:
            world.destroy(gem)
    raise ValueError("no three open cells are in a line with a fourth beside them")


def swap(world: World) -> None:
    one, other = world.input.cell, world.input.to_cell
    if one is None or other is None:
        return
    if (min(one, other), max(one, other)) not in possible_swaps(world):
        world.emit(Refused())
        return
    board = gems(world)
    world.put(board[one], GridPos(*other))
    world.put(board[other], GridPos(*one))
    world.set(Progress(world[Progress].moves_made + 1, world[Progress].collected))
    world.emit(Swapped((one, other)))
    world.beat()


def cascade(world: World) -> None:
    """Lines go, the gems above them fall, and that may make new lines. Each round scores more than the one before."""
    for swapped in world.seen(Swapped):
        round_number = 1
        while lines := list(lines_in(colors(world), world.width, world.height)):
            clear(world, lines, swapped.cells, round_number)
            world.beat()
            fall(world)
            world.beat()
            round_number += 1


def clear(world: World, lines: Sequence[Line], swapped: Sequence[Cell], round_number: int) -> None:
    board, earned = gems(world), powers_earned(lines, swapped)
    going = with_blasts(world, [cell for line in lines for cell in line.cells])
    for cell in going:
        for thing in world.at(*cell):
            world.emit(Cleared(GridPos(*cell), world.name(thing) or "", round_number))
            if cell in earned and thing == board[cell]:
                world.put(thing, Power(earned[cell]))
            else:
                world.destroy(thing)
    counts = Counter(event.name for event in world.seen(Cleared) if event.round == round_number)
    collected = tuple(count + counts[color] for color, count in zip(COLORS, world[Progress].collected, strict=True))
    world.set(Progress(world[Progress].moves_made, collected))
    world.set(Score(world[Score].points + POINTS_A_GEM * len(going) * round_number))
    line_up_new_gems(world)


def powers_earned(lines: Sequence[Line], swapped: Sequence[Cell]) -> dict[Cell, str]:
    """Four in a line leave a striped gem, two lines that cross a bomb, and five a star."""
    crossings = Counter(cell for line in lines for cell in line.cells)
    earned = {}
    for line in lines:
        moved = [cell for cell in line.cells if cell in swapped]
        crossed = [cell for cell in line.cells if crossings[cell] > 1]
        cell = [*crossed, *moved, line.cells[1]][0]
        if len(line.cells) >= 5:
            earned[cell] = "star"
        elif crossed:
            earned.setdefault(cell, "bomb")
        elif len(line.cells) == 4:
            earned[cell] = "row" if line.is_across else "column"
    return earned


def with_blasts(world: World, matched: Iterable[Cell]) -> list[Cell]:
    """These cells, and all that the special gems among them reach. One blast can set off the next."""
    board = gems(world)
    going = list(dict.fromkeys(matched))
    for cell in going:
        power = world.find(board[cell], Power)
        if power:
            world.emit(Blast(GridPos(*cell)))
            going += [other for other in board if other not in going and reaches(world, power, cell, other)]
    return going


def reaches(world: World, power: Power, cell: Cell, other: Cell) -> bool:
    across, down = abs(other[0] - cell[0]), abs(other[1] - cell[1])
    if power.kind == "row":
        return down == 0
    if power.kind == "column":
        return across == 0
    if power.kind == "bomb":
        return across + down <= 2
    return colors(world)[other] == colors(world)[cell]


def line_up_new_gems(world: World) -> None:
    """New gems wait above the board, out of sight, so that the next stage shows them falling in."""
    board = gems(world)
    gaps = Counter(x for x, y in open_cells(world) if (x, y) not in board)
    for x, count in sorted(gaps.items()):
        for height in range(1, count + 1):
            world.spawn(GridPos(x, -height), Thing(random_color(world)))


def fall(world: World) -> None:
    """Gems drop to the lowest open cells of their column. They pass behind stones."""
    for column in range(world.width):
        rows = [y for x, y in open_cells(world) if x == column]
        falling = [(pos.y, gem) for gem, pos in world.each(GridPos) if pos.x == column and world.name(gem) in COLORS]
        for (_, gem), y in zip(sorted(falling), rows, strict=True):
            world.put(gem, GridPos(column, y))


def judge(world: World) -> None:
    if not world.seen(Swapped):
        return
    if not any(still_wanted(world).values()):
        world.set(Outcome("won"))
    elif not moves_left(world):
        world.set(Outcome("lost"))


def shuffle_if_stuck(world: World) -> None:
    """Mix the gems until there is a swap again, and no line ready-made."""
    if not world.seen(Swapped) or world[Outcome].status != "playing" or possible_swaps(world):
        return
    board = gems(world)
    for _ in range(MOST_DEALS):
        for gem, cell in zip(board.values(), world.random.shuffled(board), strict=True):
            world.put(gem, GridPos(*cell))
        if possible_swaps(world) and not any(lines_in(colors(world), world.width, world.height)):
            return
    world.set(Outcome("lost"))
