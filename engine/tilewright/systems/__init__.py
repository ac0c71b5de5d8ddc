"""Systems that know no game."""

from tilewright.systems.boxes import body_of, box_of, move_body
from tilewright.systems.contacts import overlapping, sharing_a_cell
from tilewright.systems.embody import embody
from tilewright.systems.fall import SOFT_FACTOR, FallSpeed, fall, plunge, rows_a_tick
from tilewright.systems.input import read_input
from tilewright.systems.jump import Jumper, jump, stride
from tilewright.systems.knock import knock_blocks
from tilewright.systems.line_clear import line_clear, score_rows
from tilewright.systems.lock import lock
from tilewright.systems.merge import MergeSettings, merge, score_merges
from tilewright.systems.patrol import Patrol, patrol
from tilewright.systems.physics import PhysicsSettings, Weight, physics
from tilewright.systems.piece import (
    FallingSettings,
    fits,
    move_piece,
    piece_cells,
    room_below,
    start_piece,
    takes_orders,
)
from tilewright.systems.projectile import Projectile, launch, projectile, shoot
from tilewright.systems.react import Cue, change, reactions, use_traits
from tilewright.systems.rules import properties, read_rules, rules_in_force, with_trait
from tilewright.systems.sentences import block_states
from tilewright.systems.slide import slide
from tilewright.systems.steer import steer
from tilewright.systems.things import create, demolish, face, facing, transform
from tilewright.systems.tiles import Upcoming, deal_tiles, number_tile, weigh_down
from tilewright.systems.timer import Timer, count_down
from tilewright.systems.unread import unread_by_words
from tilewright.systems.walk import Pushes, PushSettings, convey, step, walk, wander

__all__ = [
    "SOFT_FACTOR",
    "Cue",
    "FallSpeed",
    "FallingSettings",
    "Jumper",
    "MergeSettings",
    "Patrol",
    "PhysicsSettings",
    "Projectile",
    "PushSettings",
    "Pushes",
    "Timer",
    "Upcoming",
    "Weight",
    "block_states",
    "body_of",
    "box_of",
    "change",
    "convey",
    "count_down",
    "create",
    "deal_tiles",
    "demolish",
    "embody",
    "face",
    "facing",
    "fall",
    "fits",
    "jump",
    "knock_blocks",
    "launch",
    "line_clear",
    "lock",
    "merge",
    "move_body",
    "move_piece",
    "number_tile",
    "overlapping",
    "patrol",
    "physics",
    "piece_cells",
    "plunge",
    "projectile",
    "properties",
    "reactions",
    "read_input",
    "read_rules",
    "room_below",
    "rows_a_tick",
    "rules_in_force",
    "score_merges",
    "score_rows",
    "sharing_a_cell",
    "shoot",
    "slide",
    "start_piece",
    "steer",
    "step",
    "stride",
    "takes_orders",
    "transform",
    "unread_by_words",
    "use_traits",
    "walk",
    "wander",
    "weigh_down",
    "with_trait",
]
