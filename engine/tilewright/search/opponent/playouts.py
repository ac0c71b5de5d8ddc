"""Chooses a move by playing the game out many times, for a game that gives no evaluation.

The moves share the ticks by sequential halving. The random play learns as it goes: a move that has done well in earlier
games, wherever it came in them, is chosen more often. That is how it comes to value a corner without being told.
"""

from collections import defaultdict
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from itertools import cycle

from tilewright.core.errors import RunawayError
from tilewright.core.input import Input
from tilewright.search.opponent.position import Position

_LONGEST_GAME = 120
_CONTENDERS = 3
"""How many moves are drawn at each turn of random play, of which the one with the best record is made."""
_WEIGHT_OF_ALL_GAMES = 6
"""A move's record in all games counts as so many games that began with it."""


@dataclass
class _Record:
    total: float = 0
    games: int = 0

    @property
    def mean(self) -> float:
        return self.total / (self.games + 1)

    def add(self, worth: float) -> None:
        self.total += worth
        self.games += 1


class Playouts:
    def __init__(self, position: Position) -> None:
        self._position = position
        self._as_first: dict[Input, _Record] = defaultdict(_Record)
        self._anywhere: dict[Input, _Record] = defaultdict(_Record)
        """For whoever made the move, and measured against the mean of all games."""
        self._all = _Record()
        self._widest_lead = 1

    def ranked(self, moves: Sequence[Input], most_ticks: int) -> Generator[None, None, list[Input]]:
        """The best first."""
        position, left, dropped = self._position, list(moves), list[Input]()
        last_tick = position.ticks_played + most_ticks
        while len(left) > 1:
            rounds_left = (len(left) - 1).bit_length()
            until = position.ticks_played + (last_tick - position.ticks_played) // rounds_left
            for move in cycle(left):
                if position.ticks_played >= until:
                    break
                yield from self._play_out(move)
            left.sort(key=self._merit, reverse=True)
            half = (len(left) + 1) // 2
            left, dropped = left[:half], left[half:] + dropped
        return left + dropped

    def _merit(self, move: Input) -> float:
        own = self._as_first[move]
        expected = self._all.mean + self._anywhere[move].mean
        return (own.total + _WEIGHT_OF_ALL_GAMES * expected) / (own.games + _WEIGHT_OF_ALL_GAMES)

    def _play_out(self, first: Input) -> Generator[None, None, None]:
        position, made = self._position, {first: True}
        position.throw_afresh()
        try:
            position.tick(first)
            for _ in range(_LONGEST_GAME):
                yield
                if position.is_over:
                    break
                move = self._drawn(position.moves())
                made.setdefault(move, position.mover == position.player)
                position.tick(move)
        except RunawayError:
            position.world.end_tick()
        worth = self._worth()
        position.mark()
        position.take_back()
        self._as_first[first].add(worth)
        for move, is_ours in made.items():
            self._anywhere[move].add(worth - self._all.mean if is_ours else self._all.mean - worth)
        self._all.add(worth)

    def _drawn(self, moves: Sequence[Input]) -> Input:
        contenders = [self._position.dice.choice(moves) for _ in range(min(_CONTENDERS, len(moves)))]
        return max(contenders, key=lambda move: self._anywhere[move].mean)

    def _worth(self) -> float:
        """The lead in points says more than the bare result, and so makes few games go further."""
        position = self._position
        self._widest_lead = max(self._widest_lead, abs(position.lead))
        return (position.result if position.is_over else 0) + 2 * position.lead / self._widest_lead
