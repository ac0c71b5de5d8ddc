"""Systems that know no game."""

from tilewright.systems.fall import SOFT_FACTOR, FallSpeed, fall, plunge, rows_a_tick
from tilewright.systems.input import read_input
from tilewright.systems.line_clear import line_clear
from tilewright.systems.lock import lock
from tilewright.systems.merge import MergeSettings, merge, score_merges
from tilewright.systems.piece import (
    FallingSettings,
    fits,
    move_piece,
    piece_cells,
    room_below,
    start_piece,
    takes_orders,
)
from tilewright.systems.slide import slide
from tilewright.systems.steer import steer

__all__ = [
    "SOFT_FACTOR",
    "FallSpeed",
    "FallingSettings",
    "MergeSettings",
    "fall",
    "fits",
    "line_clear",
    "lock",
    "merge",
    "move_piece",
    "piece_cells",
    "plunge",
    "read_input",
    "room_below",
    "rows_a_tick",
    "score_merges",
    "slide",
    "start_piece",
    "steer",
    "takes_orders",
]
