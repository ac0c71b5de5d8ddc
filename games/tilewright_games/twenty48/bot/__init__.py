"""The 2048 bot: expectimax, on a packed board where it can be."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tilewright import Bot, World
from tilewright.components import GridPos, Tile
from tilewright_games.twenty48 import rules
from tilewright_games.twenty48.bot import general, packed
from tilewright_games.twenty48.bot.lines import WALL

_PACKABLE = {0, *(2**rank for rank in range(1, packed.LARGEST.bit_length()))}


class Sight(NamedTuple):
    settings: rules.Settings
    goal: int
    board: general.Board


def see(world: World) -> Sight:
    rows = [[0] * world.width for _ in range(world.height)]
    for thing, pos in world.each(GridPos):
        tile = world.find(thing, Tile)
        rows[pos.y][pos.x] = tile.value if tile else WALL
    return Sight(world.settings, rules.goal(world), tuple(map(tuple, rows)))


def play(look: Callable[[], Sight]) -> Iterator[str | None]:
    settings, goal, board = look()
    if not settings.spawn:
        yield from (yield from general.solve_puzzle(board, settings.cascade, goal))
        return
    while True:
        board = look().board
        cells = tuple(value for row in board for value in row)
        if len(board) == 4 and len(cells) == 16 and _PACKABLE.issuperset(cells):
            tables = yield from packed.tables(settings.cascade)
            move = yield from packed.best_move(packed.pack(cells), tables, settings.four_chance)
        else:
            move = yield from general.best_move(board, settings.cascade, settings.four_chance)
        if move is None:
            return
        yield move


BOT = Bot(see, play)
