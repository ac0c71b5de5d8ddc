"""The slower search, for any size, walls, tiles and number of new tiles."""

from collections.abc import Generator, Iterator
from functools import lru_cache

from tilewright_games.twenty48.bot import lines
from tilewright_games.twenty48.bot.lines import DEATH, Line

Board = tuple[Line, ...]

SAMPLED_CELLS = 5
MOST_PUZZLE_ROWS = 800_000
"""Over all the boards that a puzzle search remembers."""

_slid = lru_cache(maxsize=2**15)(lines.slid)
_worth = lru_cache(maxsize=2**15)(lines.worth)


def moves(board: Board, cascade: bool) -> Iterator[tuple[str, Board]]:
    """The moves that change the board, each with its result."""
    columns = tuple(zip(*board, strict=True))
    for move, given, step in (("left", board, 1), ("right", board, -1), ("up", columns, 1), ("down", columns, -1)):
        after = tuple(_slid(line[::step], cascade)[::step] for line in given)
        if after != given:
            yield move, after if given is board else tuple(zip(*after, strict=True))


def best_move(board: Board, cascade: bool, four_chance: float) -> Generator[None, None, str | None]:
    """Expectimax over a few of the cells where a tile may come; deeper as room runs out."""

    def expected(board: Board, depth: int) -> Generator[None, None, float]:
        if not depth:
            return sum(map(_worth, board)) + sum(map(_worth, zip(*board, strict=True)))
        empty = [(x, y) for y, row in enumerate(board) for x, value in enumerate(row) if not value]
        sample, total = empty[:: -(-len(empty) // SAMPLED_CELLS)], 0.0
        for x, y in sample:
            for value, chance in ((2, 1 - four_chance), (4, four_chance)):
                spawned = (*board[:y], (*board[y][:x], value, *board[y][x + 1 :]), *board[y + 1 :])
                total += chance * (yield from best(spawned, depth - 1))[0]
            yield None
        return total / len(sample)

    def best(board: Board, depth: int) -> Generator[None, None, tuple[float, str | None]]:
        options = []
        for move, after in moves(board, cascade):
            options.append(((yield from expected(after, depth)), move))
        return max(options) if options else (DEATH, None)

    room = sum(row.count(0) for row in board)
    depth = 0
    if room <= 100:
        depth = 2 if room <= 4 else 1
    return (yield from best(board, depth))[1]


def solve_puzzle(board: Board, cascade: bool, goal: int) -> Generator[None, None, list[str]]:
    """With no new tiles there is no chance: the shortest way to the goal, or else to the largest tile in reach."""
    routes: dict[Board, tuple[str, ...]] = {board: ()}
    queue, best = [board], board
    for state in queue:
        for move, after in moves(state, cascade):
            if after not in routes and len(routes) * len(board) < MOST_PUZZLE_ROWS:
                routes[after] = (*routes[state], move)
                if 0 < goal <= max(map(max, after)):
                    return list(routes[after])
                best = max(best, after, key=lambda board: max(map(max, board)))
                queue.append(after)
        yield None
    return list(routes[best])
