"""My game: Reversi. With `to_move` and `moves`, the engine gives it a computer opponent and online play."""

from pathlib import Path

from tilewright import Component, Derived, Game, World
from tilewright.components import GridPos, Outcome, Scores, Thing
from tilewright.events import Event

Cell = tuple[int, int]
Board = dict[Cell, str]

DISCS = {1: "black", 2: "white"}
WAYS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


class Turn(Component):
    player: int = 1


class Choices(Derived):
    """Board-wide: where the player to move may put a disc. It is kept, since the computer asks very often."""

    cells: tuple[Cell, ...] = ()


class Put(Event):
    place: GridPos


class Passed(Event):
    player: int


def other(player: int) -> int:
    return 3 - player


def discs(world: World) -> Board:
    return {(pos.x, pos.y): thing.noun for _, pos, thing in world.each(GridPos, Thing)}


def captured(board: Board, cell: Cell, player: int) -> list[Cell]:
    """The other player's discs that lie in a line between this cell and one of the player's own."""
    own, theirs, found = DISCS[player], DISCS[other(player)], []
    for dx, dy in WAYS:
        x, y, line = cell[0] + dx, cell[1] + dy, []
        while board.get((x, y)) == theirs:
            line.append((x, y))
            x, y = x + dx, y + dy
        if line and board.get((x, y)) == own:
            found += line
    return found


def choices(world: World, board: Board, player: int) -> tuple[Cell, ...]:
    """From each of the player's discs, look along each line of the other's for an empty cell at its end."""
    own, theirs, found = DISCS[player], DISCS[other(player)], set()
    for (start_x, start_y), disc in board.items():
        for dx, dy in WAYS if disc == own else ():
            x, y = start_x + dx, start_y + dy
            if board.get((x, y)) != theirs:
                continue
            while board.get((x, y)) == theirs:
                x, y = x + dx, y + dy
            if (x, y) not in board and world.inside(x, y) and not world.terrain_at(x, y):
                found.add((x, y))
    return tuple(sorted(found))


def put_disc(world: World) -> None:
    player = world[Turn].player
    cell = world.input_of(player).cell
    if cell is None or cell not in world[Choices].cells:
        return
    turning = captured(discs(world), cell, player)
    world.spawn(GridPos(*cell), Thing(DISCS[player]))
    world.emit(Put(GridPos(*cell)))
    world.beat()  # the disc is seen to land before the others turn
    for one in turning:
        world.put(world.at(*one)[0], Thing(DISCS[player]))
    world.set(Turn(other(player)))
    begin_turn(world)


def begin_turn(world: World) -> None:
    """A player with no move passes. When neither has one, the one with more discs wins."""
    board, player = discs(world), world[Turn].player
    black, white = (len(world.named(disc)) for disc in DISCS.values())
    world.set(Scores((black, white, 0, 0)))
    world.set(Choices(choices(world, board, player)))
    if world[Choices].cells:
        return
    world.set(Turn(other(player)))
    world.set(Choices(choices(world, board, other(player))))
    if world[Choices].cells:
        world.emit(Passed(player))
    elif black == white:
        world.set(Outcome("won", winner=0))
    else:
        world.set(Outcome("won", winner=1 if black > white else 2))


def evaluate(world: World, player: int) -> float:
    """For the computer: corners are good, the cells beside an open corner are bad, and having choices is good."""
    board, worth = discs(world), 0
    signs = {DISCS[player]: 1, DISCS[other(player)]: -1, None: 0}
    for x, dx in ((0, 1), (world.width - 1, -1)):
        for y, dy in ((0, 1), (world.height - 1, -1)):
            if (x, y) in board:
                worth += 30 * signs[board[x, y]] + 4 * signs[board.get((x + dx, y))] + 4 * signs[board.get((x, y + dy))]
            else:
                worth -= 12 * signs[board.get((x + dx, y + dy))]
                worth -= 4 * (signs[board.get((x + dx, y))] + signs[board.get((x, y + dy))])
    return worth + 2 * len(world[Choices].cells) * signs[DISCS[world[Turn].player]]


GAME = Game(
    name="my-game",
    title="My game",
    about="Trap the other player's discs between two of yours, and end with more of them.",
    version="1",
    actions=("put",),
    on_cell=("put",),
    players=2,
    terrain=("stone",),
    things=dict.fromkeys(DISCS.values(), lambda placed: [Thing(placed.name)]),
    start=[begin_turn],
    systems=[put_disc],
    to_move=lambda world: world[Turn].player,
    moves=lambda world: [f"put@{x},{y}" for x, y in world[Choices].cells],
    evaluate=evaluate,
    levels=Path(__file__).with_name("levels"),
    look=f"{__name__}.look:ReversiLook",
)
