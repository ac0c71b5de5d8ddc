"""The components that games share."""

from typing import Literal

from tilewright.state import Component, Naming, Tally, Transient

__all__ = ["Controllable", "Falling", "GridPos", "Heading", "Moves", "Outcome", "Score", "Thing", "Tile"]


class GridPos(Component):
    """The cell that a thing is in: x grows right and y grows down from the top left."""

    stored_as = "pos"
    x: int
    y: int


class Thing(Naming):
    """A plain thing, such as a wall."""

    stored_as = "thing"
    noun: str

    @property
    def name(self) -> str:
        return self.noun


class Tile(Naming):
    """A number tile."""

    stored_as = "tile"
    value: int

    @property
    def name(self) -> str:
        return f"tile:{self.value}"


class Controllable(Component):
    """The thing takes the player's input."""

    stored_as = "controllable"


class Falling(Component):
    """The thing is part of the falling piece."""

    stored_as = "falling"


class Heading(Transient):
    """The way that a thing tries to go in this tick."""

    stored_as = "heading"
    dx: int
    dy: int


class Score(Component):
    """Board-wide: the points so far."""

    stored_as = "score"
    points: int = 0


class Outcome(Component):
    """Board-wide: whether the game goes on."""

    stored_as = "outcome"
    status: Literal["playing", "won", "lost"] = "playing"


class Moves(Tally):
    """Board-wide: the moves that changed something."""

    stored_as = "moves"
    count: int = 0
