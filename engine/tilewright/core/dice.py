"""The random generator. Its state is a component, so undo, saves and hashes cover it."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from tilewright.core.state import Component

T = TypeVar("T")

_SPAN = 2**64


class DiceState(Component):
    stored_as = "dice"
    state: int = 0


class Dice:
    """SplitMix64. Python's own generator has 2.5 kB of state, and its methods may change between versions."""

    def __init__(self, read: Callable[[], DiceState], keep: Callable[[DiceState], None]) -> None:
        self._read = read
        self._keep = keep

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1."""
        if limit < 1:
            raise ValueError("there is nothing to choose from")
        return self._next() * limit >> 64

    def chance(self, probability: float) -> bool:
        """True with this probability, from 0 to 1."""
        return self._next() < probability * _SPAN

    def choice(self, options: Sequence[T]) -> T:
        """One of the options, each as likely as any other."""
        return options[self.below(len(options))]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        """A new list of the options, in a random order."""
        left = list(options)
        return [left.pop(self.below(count)) for count in range(len(left), 0, -1)]

    def _next(self) -> int:
        bits = (self._read().state + 0x9E3779B97F4A7C15) % _SPAN
        self._keep(DiceState(bits))
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % _SPAN
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % _SPAN
        return bits ^ bits >> 31
