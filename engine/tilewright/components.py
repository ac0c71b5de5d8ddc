"""The components that games share."""

from math import inf
from typing import Literal

from tilewright.state import Component, Derived, InPlace, Naming, Tally, Transient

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


class GridPos(Component):
    """The cell that a thing is in: x grows right and y grows down from the top left."""

    stored_as = "pos"
    x: int
    y: int


class Body(InPlace):
    """A box that is free of the grid. `x` and `y` are the top left of a cell centred on it.

    Without them, it stands on the floor of its thing's cell, and reaches up and to the right if it is larger.
    """

    stored_as = "body"
    x: float = inf
    y: float = inf
    w: float = 0.75
    h: float = 1.0


class Velocity(InPlace):
    """In cells a second."""

    stored_as = "velocity"
    dx: float = 0.0
    dy: float = 0.0


class Terrain(Component):
    """All the cells that are solid and never change, as one thing with no name and no place of its own."""

    stored_as = "terrain"
    names: tuple[str, ...]
    cells: bytes
    """Row by row: 0 for nothing, or 1 + an index into `names`."""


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


class Word(Naming):
    """A word block; or a letter block, which spells words with its neighbours."""

    stored_as = "word"
    text: str
    letter: bool = False

    @property
    def name(self) -> str:
        return f"letter:{self.text}" if self.letter else f"word:{self.text}"


class Properties(Derived):
    """What the rules in force say of a thing. One of which they say nothing has none."""

    stored_as = "properties"
    words: frozenset[str] = frozenset()
    traits: frozenset[str] = frozenset()
    verbs: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Each verb that it is the subject of, by its name in the registry, with the nouns after it."""
    repeats: tuple[str, ...] = ()
    """A property once for each further rule that gives it, in a dialect that counts them."""


class Facing(Component):
    """A thing with none faces right."""

    stored_as = "facing"
    dx: int = 1
    dy: int = 0


FACINGS = {"left": Facing(-1, 0), "right": Facing(1, 0), "up": Facing(0, -1), "down": Facing(0, 1)}


class Health(Component):
    """A thing with none has one life."""

    stored_as = "health"
    lives: int = 1


class Controllable(Component):
    """The thing takes the player's input."""

    stored_as = "controllable"
    player: int = 1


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
    winner: int = 0
    """In a game of several players; 0 for none, or a draw."""


class Scores(Component):
    """Board-wide: each player's points, in a game of several."""

    stored_as = "scores"
    points: tuple[int, ...] = (0, 0, 0, 0)

    def of(self, player: int) -> int:
        return self.points[player - 1]

    def plus(self, player: int, points: int = 1) -> "Scores":
        return Scores(tuple(own + points * (one == player) for one, own in enumerate(self.points, 1)))


class Sight(Component):
    """Board-wide: with this set, a look shows only the cells in `seen`, and dimly those `remembered`."""

    stored_as = "sight"
    seen: frozenset[tuple[int, int]] | None = None
    remembered: frozenset[tuple[int, int]] = frozenset()


class Dialogue(Component):
    """Board-wide: a look shows its text in a box. Each choice is a label and the action that it presses."""

    stored_as = "dialogue"
    text: str = ""
    speaker: str = ""
    choices: tuple[tuple[str, str], ...] = ()


class Moves(Tally):
    """Board-wide: the moves that changed something."""

    stored_as = "moves"
    count: int = 0
