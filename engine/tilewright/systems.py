"""Systems that know no game."""

from tilewright.core.schedule import beat
from tilewright.core.systems.input import read_input
from tilewright.core.systems.timer import Timer, count_down
from tilewright.plugins.bodies.boxes import body_of, box_of, move_body
from tilewright.plugins.bodies.climb import climb
from tilewright.plugins.bodies.components import Climbing, Ladder, Slope, Solid, Weight
from tilewright.plugins.bodies.jump import Jumper, jump, stride
from tilewright.plugins.bodies.overlap import overlapping
from tilewright.plugins.bodies.patrol import Patrol, patrol
from tilewright.plugins.bodies.physics import PhysicsSettings, physics
from tilewright.plugins.bodies.projectile import Projectile, launch, projectile, shoot
from tilewright.plugins.bodies.scaling import gravity_of
from tilewright.plugins.falling.fall import FallSpeed, fall, plunge, rows_a_tick
from tilewright.plugins.falling.falling_tiles import Upcoming, deal_tiles, weigh_down
from tilewright.plugins.falling.line_clear import line_clear, row_sums, score_rows
from tilewright.plugins.falling.lock import lock
from tilewright.plugins.falling.piece import (
    SOFT_FACTOR,
    FallingSettings,
    fits,
    move_piece,
    piece_cells,
    room_below,
    start_piece,
    takes_orders,
)
from tilewright.plugins.falling.steer import steer
from tilewright.plugins.tiles.merge import MergeSettings, merge, merge_and_score, score_merges
from tilewright.plugins.tiles.number_tile import number_tile
from tilewright.plugins.tiles.slide import slide
from tilewright.plugins.words.planning.distance import words_distance
from tilewright.plugins.words.planning.moves import words_moves
from tilewright.plugins.words.planning.unread import unread_by_words
from tilewright.plugins.words.platformer.carry import carry
from tilewright.plugins.words.platformer.embody import embody
from tilewright.plugins.words.platformer.knock import knock_blocks
from tilewright.plugins.words.rules.changes import change
from tilewright.plugins.words.rules.contacts import sharing_a_cell
from tilewright.plugins.words.rules.matching import Cue
from tilewright.plugins.words.rules.occupants import face, facing
from tilewright.plugins.words.rules.parsing import block_states
from tilewright.plugins.words.rules.properties import properties, rules_in_force, with_trait
from tilewright.plugins.words.rules.reactions import reactions, use_traits
from tilewright.plugins.words.rules.reading import read_rules
from tilewright.plugins.words.rules.things import create, demolish, transform
from tilewright.plugins.words.rules.turn import word_start, word_turn
from tilewright.plugins.words.rules.walk import Pushes, PushSettings, WordSettings, convey, step, walk, wander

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
    "beat",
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
    "gravity_of",
    "jump",
    "knock_blocks",
    "launch",
    "line_clear",
    "lock",
    "merge",
    "merge_and_score",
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
