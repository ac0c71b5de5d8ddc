"""The components that games share."""

from collections.abc import Mapping
from math import inf
from typing import Literal

from tilewright.core.state import Component, Derived, InPlace, Naming, Tally, Transient


class GridPos(Component):
    """The cell that a thing is in: x grows right and y grows down from the top left."""

    stored_as = "pos"
    x: int
    """The column, from 0."""
    y: int
    """The row, from 0."""


class Body(InPlace):
    """A box that is free of the grid. `x` and `y` are the top left of a cell centred on it.

    Without them, it stands on the floor of its thing's cell, and reaches up and to the right if it is larger.
    """

    stored_as = "body"
    x: float = inf
    """The place across, in cells."""
    y: float = inf
    """The place down, in cells."""
    w: float = 0.75
    """The box's width, in cells."""
    h: float = 1.0
    """The box's height, in cells."""


class Terrain(Component):
    """All the cells that are solid and never change, as one thing with no name and no place of its own."""

    stored_as = "terrain"
    names: tuple[str, ...]
    """The names of the kinds of terrain on this map."""
    cells: bytes
    """Row by row: 0 for nothing, or 1 + an index into `names`."""

    @classmethod
    def of(cls, width: int, height: int, cells: Mapping[tuple[int, int], str]) -> "Terrain":
        """The terrain of a map that is made in play, from the name in each cell that has any."""
        names = tuple(sorted(set(cells.values())))
        entries = {name: entry for entry, name in enumerate(names, 1)}
        return cls(names, bytes(entries.get(cells.get((x, y), ""), 0) for y in range(height) for x in range(width)))


class Thing(Naming):
    """A plain thing, such as a wall."""

    stored_as = "thing"
    noun: str
    """The thing's name."""

    @property
    def name(self) -> str:
        """The name by which levels and reports know the thing, which is its `noun`."""
        return self.noun


class Tags(Derived):
    """The base of a component by whose `words` the world keeps an index, for `World.having`."""

    stored_as = "tags"
    words: frozenset[str] = frozenset()
    traits: frozenset[str] = frozenset()


class Facing(Component):
    """A thing with none faces right."""

    stored_as = "facing"
    dx: int = 1
    """-1 for left, 1 for right, and otherwise 0."""
    dy: int = 0
    """-1 for up, 1 for down, and otherwise 0."""


FACINGS = {"left": Facing(-1, 0), "right": Facing(1, 0), "up": Facing(0, -1), "down": Facing(0, 1)}
"""The four directions, by name."""


class Health(Component):
    """A thing with none has one life."""

    stored_as = "health"
    lives: int = 1
    """The lives that are left."""


class Controllable(Component):
    """The thing takes the player's input."""

    stored_as = "controllable"
    player: int = 1
    """Whose input the thing takes. Players count from 1."""


class Heading(Transient):
    """The way that a thing tries to go in this tick."""

    stored_as = "heading"
    dx: int
    """-1 for left, 1 for right, and otherwise 0."""
    dy: int
    """-1 for up, 1 for down, and otherwise 0."""


class Score(Component):
    """Board-wide: the points so far."""

    stored_as = "score"
    points: int = 0
    """The points."""


class Outcome(Component):
    """Board-wide: whether the game goes on."""

    stored_as = "outcome"
    status: Literal["playing", "won", "lost"] = "playing"
    """Any status but `playing` ends the game."""
    winner: int = 0
    """In a game of several players; 0 for none, or a draw."""


class Scores(Component):
    """Board-wide: each player's points, in a game of several."""

    stored_as = "scores"
    points: tuple[int, ...] = (0, 0, 0, 0)
    """The points of each player, in order."""

    def of(self, player: int) -> int:
        """One player's points. Players count from 1."""
        return self.points[player - 1]

    def plus(self, player: int, points: int = 1) -> "Scores":
        """New scores, in which this player has more points."""
        return Scores(tuple(own + points if one == player else own for one, own in enumerate(self.points, 1)))


class Sight(Component):
    """Board-wide: with this set, a look shows only the cells in `seen`, and dimly those `remembered`."""

    stored_as = "sight"
    seen: frozenset[tuple[int, int]] | None = None
    """The cells in view now. None means all of them."""
    remembered: frozenset[tuple[int, int]] = frozenset()
    """The cells that have been in view before."""


class Dialogue(Component):
    """Board-wide: a look shows its text in a box. Each choice is a label and the action that it presses."""

    stored_as = "dialogue"
    text: str = ""
    """What is being said. With no text, no box is shown."""
    speaker: str = ""
    """The name above the text."""
    choices: tuple[tuple[str, str], ...] = ()
    """The answers, each as a label and an action."""


class Moves(Tally):
    """Board-wide: the moves that changed something."""

    stored_as = "moves"
    count: int = 0
    """How many such moves there have been."""
