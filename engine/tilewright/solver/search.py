"""Searches a turn-based game for a win: by its whole moves if it has any, and step by step."""

import time

from tilewright.errors import InputError
from tilewright.session.moves import Moves
from tilewright.session.session import Session
from tilewright.solver.exhaustive import Exhaustive
from tilewright.solver.guided import Guided
from tilewright.solver.result import Result, Search

__all__ = ["MEMORY_LIMIT", "Result", "Solver"]

MEMORY_LIMIT = 2**30

_EXHAUSTIVE_SHARE = 0.3


class Solver:
    """Searches on from where a session stands, in a copy.

    The exhaustive search has a share of the time for as long as the guided one has moves left, and then all of it. A
    `variant` other than 0 is a guided search alone, in another order, for a further core.
    """

    def __init__(
        self, session: Session, memory_limit: int = MEMORY_LIMIT, *, shortest: bool = False, variant: int = 0
    ) -> None:
        if not session.game.clock.turn_based:
            raise InputError(f"{session.game.name} runs in real time; the solver works on turn-based games")
        self._origin = origin = session.fork()
        (moves := Moves(origin.setup)).sensible(origin.world)
        guided = not shortest and origin.status == "playing" and (moves.has_whole_moves or origin.game.distance)
        self.is_guided = bool(guided)
        limit = memory_limit // 2 if guided and not variant else memory_limit
        self._shares: dict[Guided | Exhaustive, float] = {}
        if guided:
            self._shares[Guided(origin, limit, variant)] = 1 - _EXHAUSTIVE_SHARE
        if not variant:
            self._shares[Exhaustive(origin, limit, shortest)] = _EXHAUSTIVE_SHARE

    @property
    def states(self) -> int:
        return max((one.states for one in self._shares), default=1)

    def search(self) -> Search:
        if self._origin.status != "playing":
            return Result("solved" if self._origin.status == "won" else "unsolvable", [])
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
