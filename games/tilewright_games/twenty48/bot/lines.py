"""One row or column as the bot thinks of it: tile values, with 0 for an empty cell and -1 for a wall."""

from itertools import groupby, pairwise

Line = tuple[int, ...]

WALL = -1
DEATH = -1e7
"""The worth of a board with no move."""

# The features and their weights are those that Robert Xiao published for his expectimax player.
_EMPTY, _PAIR, _DISORDER, _BULK = 270, 700, 47, 11


def slid(line: Line, cascade: bool) -> Line:
    """The line after a move towards its start."""
    result: list[int] = []
    for is_wall, cells in groupby(line, lambda value: value == WALL):
        stretch = list(cells)
        tiles = stretch if is_wall else _merged([value for value in stretch if value], cascade)
        result += tiles + [0] * (len(stretch) - len(tiles))
    return tuple(result)


def worth(line: Line) -> float:
    """High for a line with room, with pairs, and with its tiles in order."""
    ranks = [max(0, value.bit_length() - 1) for value in line if value != WALL]
    tiles = [rank for rank in ranks if rank]
    lengths = (len(list(run)) for _, run in groupby(tiles))
    paired = sum(length for length in lengths if length > 1)
    steps = [second**4 - first**4 for first, second in pairwise(ranks)]
    disorder = min(sum(step for step in steps if step > 0), -sum(step for step in steps if step < 0))
    bulk: float = sum(rank**3.5 for rank in tiles)
    return _EMPTY * (len(ranks) - len(tiles)) + _PAIR * paired - _DISORDER * disorder - _BULK * bulk


def _merged(tiles: list[int], cascade: bool) -> list[int]:
    merged, index = [], 0
    while index < len(tiles):
        paired = tiles[index + 1 : index + 2] == [tiles[index]]
        merged.append(tiles[index] * (1 + paired))
        index += 1 + paired
    return _merged(merged, cascade) if cascade and len(merged) < len(tiles) else merged
