"""The components that games share."""

from tilewright.core.components import (
    FACINGS,
    Body,
    Controllable,
    Dialogue,
    Facing,
    GridPos,
    Heading,
    Health,
    Moves,
    Outcome,
    Score,
    Scores,
    Sight,
    Terrain,
    Thing,
)
from tilewright.plugins.bodies.components import Velocity
from tilewright.plugins.falling.components import Falling
from tilewright.plugins.tiles.components import Tile
from tilewright.plugins.words.components import Properties, Word

__all__ = [
    "FACINGS",
    "Body",
    "Controllable",
    "Dialogue",
    "Facing",
    "Falling",
    "GridPos",
    "Heading",
    "Health",
    "Moves",
    "Outcome",
    "Properties",
    "Score",
    "Scores",
    "Sight",
    "Terrain",
    "Thing",
    "Tile",
    "Velocity",
    "Word",
]
