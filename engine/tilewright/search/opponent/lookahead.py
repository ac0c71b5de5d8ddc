"""Alpha-beta search, one move deeper at a time. With more than two players, it takes all the others for allies."""

from collections.abc import Callable, Generator, Sequence
from math import inf
from typing import NamedTuple

from tilewright.core.input import Input
from tilewright.search.opponent.position import Position

WIN = 1e18
"""More than any evaluation. A win that comes sooner is worth a step more."""
_WIN_STEP, _DEEPEST, _THROWS = 1e9, 200, 3

Thought = Generator[None, None, float]


class Findings(NamedTuple):
    values: dict[Input, float]
    """For each move. The best has its value, and the others one that theirs is not above."""
    is_whole: bool
    """Every line was followed to the end of the game."""
    depth: int


class _Known(NamedTuple):
    depth: float
    least: float
    most: float
    best: Input | None


class _OutOfTicksError(Exception):
    pass


class Lookahead:
    """`judge` values a position in which the search stops before the game does."""

    def __init__(self, position: Position, judge: Callable[[], float], most_ticks: int) -> None:
        self._position, self._judge = position, judge
        self._last_tick = position.ticks_played + most_ticks
        self._known: dict[int, _Known] = {}
        self._cut_short = 0
        """Counts the lines that have been judged before their end."""
        self._may_stop = False

    def search(self, moves: Sequence[Input]) -> Generator[None, None, Findings]:
        """What the deepest search that could be finished has found. One move deep is always finished."""
        found = Findings(dict.fromkeys(moves, 0), False, 0)
        for depth in range(1, _DEEPEST + 1):
            self._cut_short, self._may_stop, values, best = 0, depth > 1, {}, -inf
            try:
                for move in sorted(moves, key=lambda move: -found.values[move]):
                    # A loss must be told from a worse move, so the window opens on all that is better than losing.
                    values[move] = yield from self._after(move, depth, best if best > -WIN / 2 else -inf, inf)
                    best = max(best, values[move])
            except _OutOfTicksError:
                break
            found = Findings(values, not self._cut_short, depth)
            if found.is_whole or abs(best) > WIN / 2:
                break
        return found

    def loses(self, move: Input, depth: int) -> Generator[None, None, bool]:
        """Whether a move loses by force, as far as the ticks that are left can tell."""
        self._may_stop = True
        try:
            return (yield from self._after(move, depth, -WIN, -WIN / 2)) < -WIN / 2
        except _OutOfTicksError:
            return False

    def _after(self, move: Input, depth: int, alpha: float, beta: float) -> Thought:
        """The value of a move. If it throws the dice, that is the mean of a few throws."""
        position = self._position
        if self._may_stop and position.ticks_played >= self._last_tick:
            raise _OutOfTicksError
        yield
        has_thrown = position.play(move)
        try:
            if not has_thrown:
                return (yield from self._value(depth - 1, alpha, beta))
        finally:
            position.take_back()
        total = 0.0
        for _ in range(_THROWS):
            position.throw_afresh()
            position.play(move)
            try:
                total += yield from self._value(depth - 1, -inf, inf)
            finally:
                position.take_back()
        self._cut_short += 1
        return total / _THROWS

    def _value(self, depth: int, alpha: float, beta: float) -> Thought:
        position = self._position
        if position.is_over:
            return position.result * (WIN + depth * _WIN_STEP)
        if not depth:
            self._cut_short += 1
            return self._judge()
        key = position.world.digest()
        known = self._known.get(key) or _Known(0, -inf, inf, None)
        if known.depth >= depth and (known.least >= beta or known.most <= alpha or known.least == known.most):
            self._cut_short += known.depth < inf
            return known.least if known.least >= beta else known.most
        cut_before, is_ours = self._cut_short, position.mover == position.player
        best, best_move, low, high = -inf if is_ours else inf, None, alpha, beta
        for move in sorted(position.moves(), key=lambda move: move != known.best):
            value = yield from self._after(move, depth, low, high)
            if value > best if is_ours else value < best:
                best, best_move = value, move
            low, high = (max(low, best), high) if is_ours else (low, min(high, best))
            if low >= high:
                break
        reach = inf if self._cut_short == cut_before else depth
        self._known[key] = _Known(reach, best if best > alpha else -inf, best if best < beta else inf, best_move)
        return best
