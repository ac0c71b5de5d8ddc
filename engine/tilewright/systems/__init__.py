"""Systems that know no game."""

from tilewright.systems.contacts import sharing_a_cell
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
from tilewright.systems.react import Cue, change, reactions, use_traits
from tilewright.systems.rules import properties, read_rules, rules_in_force, with_trait
from tilewright.systems.sentences import block_states
from tilewright.systems.slide import slide
from tilewright.systems.steer import steer
from tilewright.systems.things import create, demolish, facing, transform
from tilewright.systems.unread import unread_by_words
from tilewright.systems.walk import Pushes, PushSettings, convey, step, walk, wander

__all__ = [
    "SOFT_FACTOR",
    "Cue",
    "FallSpeed",
    "FallingSettings",
    "MergeSettings",
    "PushSettings",
    "Pushes",
    "block_states",
    "change",
    "convey",
    "create",
    "demolish",
    "facing",
    "fall",
    "fits",
    "line_clear",
    "lock",
    "merge",
    "move_piece",
    "piece_cells",
    "plunge",
    "properties",
    "reactions",
    "read_input",
    "read_rules",
    "room_below",
    "rows_a_tick",
    "rules_in_force",
    "score_merges",
    "sharing_a_cell",
    "slide",
    "start_piece",
    "steer",
    "step",
    "takes_orders",
    "transform",
    "unread_by_words",
    "use_traits",
    "walk",
    "wander",
    "with_trait",
]
