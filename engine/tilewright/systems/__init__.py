"""Systems that know no game."""

from tilewright.systems.bodies.boxes import body_of, box_of, move_body
from tilewright.systems.bodies.carry import carry
from tilewright.systems.bodies.climb import climb
from tilewright.systems.bodies.embody import embody
from tilewright.systems.bodies.jump import Jumper, jump, stride
from tilewright.systems.bodies.knock import knock_blocks
from tilewright.systems.bodies.overlap import overlapping
from tilewright.systems.bodies.patrol import Patrol, patrol
from tilewright.systems.bodies.physics import PhysicsSettings, Weight, physics
from tilewright.systems.bodies.projectile import Projectile, launch, projectile, shoot
from tilewright.systems.bodies.surfaces import Climbing, Ladder, Slope, Solid
from tilewright.systems.falling.fall import FallSpeed, fall, plunge, rows_a_tick
from tilewright.systems.falling.falling_tiles import Upcoming, deal_tiles, weigh_down
from tilewright.systems.falling.line_clear import line_clear, row_sums, score_rows
from tilewright.systems.falling.lock import lock
from tilewright.systems.falling.piece import (
    SOFT_FACTOR,
    FallingSettings,
    fits,
    move_piece,
    piece_cells,
    room_below,
    start_piece,
    takes_orders,
)
from tilewright.systems.falling.steer import steer
from tilewright.systems.input import read_input
from tilewright.systems.planning.distance import words_distance
from tilewright.systems.planning.moves import words_moves
from tilewright.systems.rules.changes import change
from tilewright.systems.rules.contacts import sharing_a_cell
from tilewright.systems.rules.occupants import face, facing
from tilewright.systems.rules.properties import properties, read_rules, rules_in_force, with_trait
from tilewright.systems.rules.reactions import Cue, reactions, use_traits
from tilewright.systems.rules.sentences import block_states
from tilewright.systems.rules.things import create, demolish, transform
from tilewright.systems.rules.turn import word_start, word_turn
from tilewright.systems.rules.walk import Pushes, PushSettings, WordSettings, convey, step, walk, wander
from tilewright.systems.tiles.merge import MergeSettings, merge, score_merges
from tilewright.systems.tiles.number_tile import number_tile
from tilewright.systems.tiles.slide import slide
from tilewright.systems.timer import Timer, count_down
from tilewright.systems.unread import unread_by_words

__all__ = [
    "SOFT_FACTOR",
    "Climbing",
    "Cue",
    "FallSpeed",
    "FallingSettings",
    "Jumper",
    "Ladder",
    "MergeSettings",
    "Patrol",
    "PhysicsSettings",
    "Projectile",
    "PushSettings",
    "Pushes",
    "Slope",
    "Solid",
    "Timer",
    "Upcoming",
    "Weight",
    "WordSettings",
    "block_states",
    "body_of",
    "box_of",
    "carry",
    "change",
    "climb",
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
    "row_sums",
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
    "word_start",
    "word_turn",
    "words_distance",
    "words_moves",
]
