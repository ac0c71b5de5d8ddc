"""What systems tell later systems and the view. An event lasts one tick."""

import msgspec

from tilewright.state import FROZEN

__all__ = ["Event", "Merged", "Moved", "Spawned", "Undone"]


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


class Undone(Event):
    """The world went back to an undo point."""
