"""What systems tell later systems and the view. An event lasts one tick."""

from typing import Literal

import msgspec

from tilewright.components import Facing, GridPos, Properties
from tilewright.state import FROZEN, Component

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


class Event(msgspec.Struct, **FROZEN):
    """Something that happened in this tick."""


class Moved(Event):
    thing: int
    dx: int
    dy: int


class Teleported(Event):
    thing: int
    start: GridPos


class Merged(Event):
    """`thing` took in `absorbed`, which is gone, and is now worth `value`."""

    thing: int
    absorbed: int
    value: int


class Spawned(Event):
    thing: int


class PieceMoved(Event):
    dx: int
    dy: int
    cause: Literal["steer", "turn", "gravity", "soft", "plunge"]


class Locked(Event):
    """The falling piece became part of the board."""

    things: tuple[int, ...]
    cells: tuple[tuple[int, int], ...]


class Dealt(Event):
    """A piece came after one that locked."""


class RowsCleared(Event):
    rows: tuple[int, ...]
    """From the top down, as they were numbered before."""
    gone: tuple[tuple[Component, ...], ...]
    """The components of each thing that was in them."""


class Became(Event):
    thing: int
    was: str


class Destroyed(Event):
    """A thing is gone; this is what it was."""

    thing: int
    by: int | None
    name: str
    place: GridPos
    facing: Facing
    properties: Properties


class Shot(Event):
    """A thing was hit by a bullet. Words with a `shot` reaction hear it."""

    thing: int
    by: int | None = None


class Jumped(Event):
    thing: int
    from_air: bool


class Landed(Event):
    thing: int
    speed: float


class Fired(Event):
    thing: int


class Struck(Event):
    """A projectile of this kind ended here, in a thing or, with None, in terrain."""

    kind: str
    thing: int | None
    x: float
    y: float
    dx: float
    dy: float


class TimeUp(Event):
    thing: int


class RulesChanged(Event):
    """The blocks spell other sentences than before."""


class Travelled(Event):
    """The world has gone to another map from this one."""

    start: str


class Undone(Event):
    """The world went back to an undo point."""
