"""The locked blocks as the bits of one integer, and the features that the bot weighs.

Row 0 is the floor, and rows count upwards. Each row ends in a wall bit, which is also the next row's left wall.
"""

from collections.abc import Iterable
from typing import NamedTuple


class Features(NamedTuple):
    """The features of one placement. The weights have the same form."""

    landing_height: float = 0
    eroded_cells: float = 0
    rows_cleared: float = 0
    row_transitions: float = 0
    column_transitions: float = 0
    holes: float = 0
    well_sums: float = 0


class Well:
    """The field's shape: `rows` counts the hidden ones too."""

    def __init__(self, width: int, height: int, rows: int) -> None:
        self.width, self.height, self.rows, self.stride = width, height, rows, width + 1
        self._row = (1 << width) - 1
        firsts = sum(1 << row * self.stride for row in range(1, rows + 1))
        self._inner = firsts * self._row
        self._frame = firsts << width | (1 << self.stride) - 1
        self._pairs = (self._inner | firsts << width) >> 1
        """The left one of each two cells side by side, walls included."""

    def bits(self, cells: Iterable[tuple[int, int]]) -> int:
        """The bits of cells that are given as (x, row)."""
        return sum(1 << row * self.stride + x for x, row in set(cells))

    def place(self, stack: int, piece: int) -> tuple[int, Features]:
        """The stack after the piece has locked and full rows have gone, and the features of that."""
        stride, stack = self.stride, stack | piece
        bottom, top = ((piece & -piece).bit_length() - 1) // stride, (piece.bit_length() - 1) // stride
        cleared = own = 0
        for row in range(top, bottom - 1, -1):
            shift = row * stride
            if stack >> shift & self._row == self._row:
                cleared += 1
                own += (piece >> shift & self._row).bit_count()
                stack = stack >> shift + stride << shift | stack & (1 << shift) - 1

        filled, empty = stack | self._frame, self._inner & ~stack
        roofed, reach = stack >> stride, stride
        while reach < stack.bit_length():
            roofed |= roofed >> reach
            reach *= 2
        wells, well_sums = empty & filled << 1 & filled >> 1, 0
        while wells:  # each round takes one cell off every well, so one of depth d adds d + ... + 2 + 1
            well_sums += wells.bit_count()
            wells &= wells >> stride
        return stack, Features(
            landing_height=(bottom + top) / 2,
            eroded_cells=cleared * own,
            rows_cleared=cleared,
            row_transitions=((filled ^ filled >> 1) & self._pairs).bit_count(),
            column_transitions=((filled ^ filled << stride) & self._inner).bit_count(),
            holes=(roofed & empty).bit_count(),
            well_sums=well_sums,
        )
