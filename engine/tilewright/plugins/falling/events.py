"""What happens to a falling piece, and to the rows under it."""

from typing import Literal

from tilewright.core.events import Event
from tilewright.core.state import Component


class PieceMoved(Event):
    """The falling piece has moved or turned."""

    dx: int
    """How many cells it went to the right."""
    dy: int
    """How many cells it went down."""
    cause: Literal["steer", "turn", "gravity", "soft", "plunge"]
    """What moved it."""


class Locked(Event):
    """The falling piece became part of the board."""

    things: tuple[int, ...]
    """The things that made up the piece."""
    cells: tuple[tuple[int, int], ...]
    """The cells that they are in."""


class Dealt(Event):
    """A piece came after one that locked."""


class RowsCleared(Event):
    """Full rows have been cleared."""

    rows: tuple[int, ...]
    """From the top down, as they were numbered before."""
    gone: tuple[tuple[Component, ...], ...]
    """The components of each thing that was in them."""
