"""What systems tell later systems and the look. An event lasts one tick."""

from tilewright.core.events import Destroyed, Event, Moved, Rewound, Spawned, Teleported, TimeUp, Travelled, Undone
from tilewright.plugins.bodies.events import Fired, Jumped, Landed, Shot, Struck
from tilewright.plugins.falling.events import Dealt, Locked, PieceMoved, RowsCleared
from tilewright.plugins.tiles.events import Merged
from tilewright.plugins.words.events import Became, RulesChanged

__all__ = [
    "Became",
    "Dealt",
    "Destroyed",
    "Event",
    "Fired",
    "Jumped",
    "Landed",
    "Locked",
    "Merged",
    "Moved",
    "PieceMoved",
    "Rewound",
    "RowsCleared",
    "RulesChanged",
    "Shot",
    "Spawned",
    "Struck",
    "Teleported",
    "TimeUp",
    "Travelled",
    "Undone",
]
