"""What systems tell later systems and the view. An event lasts one tick."""

from typing import Literal

import msgspec

from tilewright.state import FROZEN, Component

__all__ = ["Event", "Locked", "Merged", "Moved", "PieceMoved", "RowsCleared", "Spawned", "Undone"]


class Event(msgspec.Struct, **FROZEN):
    """Something that happened in this tick."""


class Moved(Event):
    thing: int
    dx: int
    dy: int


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


class RowsCleared(Event):
    rows: tuple[int, ...]
    """From the top down, as they were numbered before."""
    gone: tuple[tuple[Component, ...], ...]
    """The components of each thing that was in them."""


class Undone(Event):
    """The world went back to an undo point."""
