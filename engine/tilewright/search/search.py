"""Searches a turn-based game for a win: by its whole moves if it has any, and step by step."""

import time

from tilewright.core.errors import InputError
from tilewright.search.exhaustive import Exhaustive
from tilewright.search.guided import Guided
from tilewright.search.result import Result, Search, has_thrown_dice
from tilewright.search.situations import BySituation
from tilewright.session.moves import MoveLister
from tilewright.session.session import Session

__all__ = ["MEMORY_LIMIT", "Result", "Solver"]

MEMORY_LIMIT = 2**30

_EXHAUSTIVE_SHARE = 0.3


class Solver:
    """Searches on from where a session stands, in a copy.

    The exhaustive search has a share of the time for as long as the guided one has moves left, and then all of it. A
    `variant` other than 0 is a guided search alone, in another order, for a further core.
    Odd variants go by situations.
    """

    def __init__(
        self, session: Session, memory_limit: int = MEMORY_LIMIT, *, shortest: bool = False, variant: int = 0
    ) -> None:
        if not session.game.clock.turn_based:
            raise InputError(f"{session.game.name} runs in real time; the solver works on turn-based games")
        self._origin = origin = session.fork()
        moves = MoveLister(origin.setup)
        moves.sensible(origin.world)
        guided = not shortest and origin.status == "playing" and (moves.has_whole_moves or origin.game.distance)
        self.is_guided = bool(guided)
        limit = memory_limit // 2 if guided and not variant else memory_limit
        self._shares: dict[Guided | Exhaustive, float] = {}
        if guided:
            strategy = BySituation if variant % 2 else Guided
            self._shares[strategy(origin, limit, variant)] = 1 - _EXHAUSTIVE_SHARE
        if not variant:
            self._shares[Exhaustive(origin, limit, shortest)] = _EXHAUSTIVE_SHARE

    @property
    def states(self) -> int:
        return max((one.states for one in self._shares), default=1)

    def search(self) -> Search:
        if self._origin.status != "playing":
            by_chance = has_thrown_dice(self._origin)
            return Result("solved" if self._origin.status == "won" else "unsolvable", [], by_chance=by_chance)
        searches = {one.search(): share for one, share in self._shares.items()}
        spent, full = dict.fromkeys(searches, 0.0), False
        while searches:
            search, start = (
                min(searches, key=lambda one: spent[one] / searches[one]),
                time.perf_counter(),
            )
            try:
                next(search)
            except StopIteration as end:
                result: Result = end.value
                if result.verdict != "timeout":
                    return result
                full |= result.out_of_memory
                del searches[search]
            spent[search] += time.perf_counter() - start
            yield None
        return Result("timeout", [], full)
