"""Expectimax for a 4 x 4 board packed into 64 bits, four to a cell. A whole ply is searched at once, in arrays."""

from collections.abc import Generator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright_games.twenty48.bot.lines import DEATH, Line, slid, worth

MOVES = ("left", "right", "up", "down")
LARGEST = 2**14
"""Two of these still merge into a tile that four bits hold."""
BREADTH = 600
"""A ply with more distinct boards than this is the last. A count, not a time, so that every run plays alike."""
DEEPEST = 6

Boards = NDArray[np.uint64]

_CELLS = np.arange(0, 64, 4, dtype=np.uint64)


class Tables(NamedTuple):
    """By packed row."""

    left: NDArray[np.uint16]
    right: NDArray[np.uint16]
    worth: NDArray[np.float64]


_tables: dict[bool, Tables] = {}


def pack(values: Line) -> int:
    return sum(min(15, value.bit_length() - 1) << 4 * index for index, value in enumerate(values) if value)


def tables(cascade: bool) -> Generator[None, None, Tables]:
    if cascade not in _tables:
        left, worths = np.empty(2**16, "<u2"), np.empty(2**16)
        for row in range(2**16):
            ranks = (row >> shift & 15 for shift in (0, 4, 8, 12))
            line = tuple(2**rank if rank else 0 for rank in ranks)
            left[row], worths[row] = pack(slid(line, cascade)), worth(line)
            if row % 64 == 0:
                yield None
        rows = np.arange(2**16, dtype="<u2")
        mirrored = rows >> 12 | rows >> 4 & 0xF0 | rows << 4 & 0xF00 | rows << 12
        _tables[cascade] = Tables(left, mirrored[left[mirrored]], worths)
    return _tables[cascade]


def best_move(board: int, table: Tables, four_chance: float) -> Generator[None, None, str | None]:
    start = np.array([board], "<u8")
    boards = _moved(start, table)[0]
    legal = boards != board
    plies: list[tuple[int, Any, Any, Any]] = []
    while len(boards) <= BREADTH and len(plies) < DEEPEST:
        parents, cells = np.nonzero(boards[:, None] >> _CELLS & np.uint64(15) == 0)
        two = np.uint64(1) << _CELLS[cells]
        spawned = np.concatenate([boards[parents] | two, boards[parents] | two << np.uint64(1)])
        moved = _moved(spawned, table)
        count = len(boards)
        boards, children = np.unique(moved.ravel(), return_inverse=True)
        plies.append((count, parents, children.reshape(-1, 4), moved != spawned[:, None]))
        yield None

    values = table.worth[_rows(boards)].sum(axis=1) + table.worth[_rows(_transposed(boards))].sum(axis=1)
    for count, parents, children, possible in reversed(plies):
        after_two, after_four = np.where(possible, values[children], DEATH).max(axis=1, initial=DEATH).reshape(2, -1)
        totals = np.bincount(parents, (1 - four_chance) * after_two + four_chance * after_four, count)
        values = totals / np.maximum(1, np.bincount(parents, minlength=count))
    return MOVES[int(np.where(legal, values, -np.inf).argmax())] if legal.any() else None


def _rows(boards: Boards) -> Any:
    return boards.view("<u2").reshape(-1, 4)


def _moved(boards: Boards, table: Tables) -> Any:
    """Each board after each of the four moves."""
    across, down = _rows(boards), _rows(_transposed(boards))
    slides = [side[rows].view("<u8").ravel() for rows in (across, down) for side in (table.left, table.right)]
    return np.stack([*slides[:2], *map(_transposed, slides[2:])], axis=1)


def _transposed(boards: Any) -> Any:
    """Swaps the corners within each 2 x 2 block, and then the corner blocks."""
    for distance, mask in ((12, 0x0000F0F00000F0F0), (24, 0x00000000FF00FF00)):
        differing = (boards ^ boards >> np.uint64(distance)) & np.uint64(mask)
        boards = boards ^ differing ^ differing << np.uint64(distance)
    return boards
