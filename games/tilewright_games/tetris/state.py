"""Tetris's own components. All but `Tint` are board-wide."""

from typing import Literal

from tilewright import Component, Tally

Spin = Literal["", "mini", "full"]


class Tint(Tally):
    """The piece that a cell came from, which gives it its colour."""

    stored_as = "tetris.tint"
    letter: str


class Piece(Component):
    """The falling piece; no letter while there is none."""

    stored_as = "tetris.piece"
    letter: str = ""
    state: int = 0
    kick: int | None = None
    """Which offset its last turn used, if nothing has moved it since."""


class Supply(Component):
    stored_as = "tetris.supply"
    coming: str = ""
    wait: int = 0
    """Ticks until the next piece, while rows are being cleared."""


class Held(Component):
    stored_as = "tetris.held"
    letter: str = ""
    used: bool = False


class Progress(Component):
    stored_as = "tetris.progress"
    level: int = 1
    lines: int = 0
    pieces: int = 0


class Streak(Component):
    stored_as = "tetris.streak"
    clears: int = 0
    """Pieces in a row that cleared something."""
    difficult: bool = False
    """The last clear was a four or a T-spin."""


class Garbage(Component):
    """In Versus."""

    stored_as = "tetris.garbage"
    coming: tuple[int, ...] = ()
    """The column of the gap in each row that waits to rise."""
    sent: int = 0
    dice: int = 0
    """For the gaps. The world's own dice are left to the bag, so that both players get the same pieces."""


class Intent(Component):
    """What the bot in the other well is about to do."""

    stored_as = "tetris.intent"
    steps: tuple[str, ...] = ()
    wait: int = 0
