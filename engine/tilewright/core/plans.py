"""A whole move that is worked out only if the solver comes to try it."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from tilewright.core.input import Input
from tilewright.core.world import World


class Made(NamedTuple):
    to_play: Sequence[Input]
    """The last steps. The world may have been put where the earlier ones lead, as a short cut."""
    steps: Callable[[], Sequence[Input]]
    """All of them."""


class Plan(NamedTuple):
    aim: Hashable
    """What it is for. Of plans with one aim, each is tried later than the one before."""
    effort: float
    """How long to put it off: 0 for one that looks promising."""
    make: Callable[[World], Made | None]
    """None if it cannot be done after all."""
    distance: float | None = None
    """The game's `distance` afterwards, if that can be foreseen."""
    outcome: Hashable = None
    """If not None, plans that have the same one lead to the same state, and only one is tried."""

    @classmethod
    def of(cls, steps: Sequence[Input], aim: Hashable, effort: float = 1) -> "Plan":
        return cls(aim, effort, lambda world: Made(steps, lambda: steps))
