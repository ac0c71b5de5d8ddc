"""What systems tell later systems and the view. An event lasts one tick."""

import msgspec

from tilewright.core.components import Facing, GridPos, Tags
from tilewright.core.state import FROZEN


class Event(msgspec.Struct, **FROZEN):
    """Something that happened in this tick."""


class Moved(Event):
    """A thing has moved on the grid."""

    thing: int
    """The thing."""
    dx: int
    """How many cells it went to the right."""
    dy: int
    """How many cells it went down."""


class Teleported(Event):
    """A thing has jumped to a distant cell."""

    thing: int
    """The thing."""
    start: GridPos
    """The cell that it left."""


class Spawned(Event):
    """A thing has been made."""

    thing: int
    """The new thing."""


class Destroyed(Event):
    """A thing is gone; this is what it was."""

    thing: int
    """The id that the thing had."""
    by: int | None
    """What destroyed it, if anything did."""
    name: str
    """Its name."""
    place: GridPos
    """The cell that it was in."""
    facing: Facing
    """The way that it faced."""
    properties: Tags
    """The properties that it had."""


class TimeUp(Event):
    """A thing's `Timer` has run out."""

    thing: int
    """The thing."""


class Travelled(Event):
    """The world has gone to another map from this one."""

    start: str
    """The name of the map that was left."""
    is_first_visit: bool = False
    """Whether the map that it came to is new. A made map is then still empty."""


class Undone(Event):
    """The world went back to an undo point."""


class Rewound(Event):
    """Online, a guess at another player's input was wrong, and the last ticks have been played again.

    A look that keeps anything of the world must read it afresh. The events beside this one have not been shown yet.
    """
