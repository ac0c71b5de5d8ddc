"""A whole move that is worked out only if the solver comes to try it."""

from collections.abc import Callable, Generator, Hashable, Sequence
from random import Random
from typing import NamedTuple

from tilewright.core.input import Input
from tilewright.core.world import World


class Made(NamedTuple):
    """A plan that has been worked out."""

    to_play: Sequence[Input]
    """The last steps. The world may have been put where the earlier ones lead, as a short cut."""
    steps: Callable[[], Sequence[Input]]
    """All of them."""


Work = Generator[None, None, Sequence[Input] | None]
"""Yields every few milliseconds, and returns the steps of a win, or None."""


class Plan(NamedTuple):
    """A whole move that `Game.moves` offers the solver."""

    aim: Hashable
    """What it is for. Of plans with one aim, each is tried later than the one before."""
    effort: float
    """How long to put it off: 0 for one that looks promising."""
    make: Callable[[World], Made | None]
    """Works the move out. Returns None if the move cannot be done after all."""
    distance: float | None = None
    """The game's `distance` afterwards, if that can be foreseen."""
    outcome: Hashable = None
    """If not None, plans that have the same one lead to the same state, and only one is tried."""
    work: Callable[[Random], Work] | None = None
    """For a plan that is a search of its own: the solver runs this beside its other moves, and checks the win."""

    @classmethod
    def searching(cls, aim: Hashable, work: Callable[[Random], Work]) -> "Plan":
        """Only the first such plan with this aim is run."""
        return cls(aim, 0, lambda world: None, outcome=aim, work=work)

    @classmethod
    def of(cls, steps: Sequence[Input], aim: Hashable, effort: float = 1) -> "Plan":
        """A plan whose steps are known already."""
        return cls(aim, effort, lambda world: Made(steps, lambda: steps))
