"""Sets of cells as the bits of a number, so that a whole board is flooded or shifted in a few operations."""

from collections.abc import Iterator
from functools import lru_cache

from tilewright.core.components import GridPos


class Bitboard:
    """Cell (x, y) is bit `y * stride + x`. A spare column keeps a shift from running into the next row."""

    def __init__(self, width: int, height: int) -> None:
        self.stride = stride = width + 1
        self.inside = sum((2**width - 1) << y * stride for y in range(height))
        self.ways = {1: "right", -1: "left", stride: "down", -stride: "up"}
        """By how far a step moves a bit, its action."""

    def bit(self, pos: GridPos) -> int:
        return 1 << pos.y * self.stride + pos.x

    def place(self, bit: int) -> GridPos:
        y, x = divmod(bit.bit_length() - 1, self.stride)
        return GridPos(x, y)

    def beside(self, cells: int) -> int:
        return (cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride) & self.inside

    def flood(self, cells: int, free: int) -> int:
        stride, free = self.stride, free | cells
        while (grown := (cells | cells << 1 | cells >> 1 | cells << stride | cells >> stride) & free) != cells:
            cells = grown
        return cells

    def walk(self, start: int, end: int, free: int) -> list[int]:
        """The ways of a shortest walk, which must exist."""
        rings, ways = [end], []
        while not rings[-1] & start:
            rings.append(rings[-1] | (self.beside(rings[-1]) & (free | start)))
        for ring in reversed(rings[:-1]):
            way = next(way for way in self.ways if shifted(start, way) & ring)
            ways.append(way)
            start = shifted(start, way)
        return ways

    def apart(self, one: int, other: int) -> int:
        (y, x), (row, column) = divmod(one.bit_length() - 1, self.stride), divmod(other.bit_length() - 1, self.stride)
        return abs(x - column) + abs(y - row)


bitboard = lru_cache(maxsize=16)(Bitboard)


def shifted(cells: int, way: int) -> int:
    return cells << way if way > 0 else cells >> -way


def bits(cells: int) -> Iterator[int]:
    while cells:
        lowest = cells & -cells
        yield lowest
        cells ^= lowest
