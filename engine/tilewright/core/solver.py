"""Searches any turn-based game for a win, by playing its real systems.

It expands first the state whose rarest fact is rarest, a fact being one thing as it stands under the rules in force.
So it tries what is new before it shuffles what it has seen, and needs to know nothing of the game.
"""

import heapq
from collections.abc import Generator
from typing import Literal, NamedTuple

from tilewright.components import Outcome
from tilewright.core.script import WAIT, Input, Transcript
from tilewright.core.session import Session
from tilewright.core.states import Explorer, State
from tilewright.errors import InputError, RunawayError

MEMORY_LIMIT = 2**30
"""Bytes of states, as the search reckons them."""

_BYTES_A_STATE, _BYTES_AN_ENTRY, _BYTES_A_MARK, _BYTES_A_FACT = 700, 80, 600, 150


class Result(NamedTuple):
    verdict: Literal["solved", "unsolvable", "timeout"]
    steps: list[str]
    out_of_memory: bool = False

    @property
    def script(self) -> str:
        transcript = Transcript(turn_based=True)
        for step in self.steps:
            transcript.add(WAIT if step == "wait" else Input.press(step))
        return str(transcript)


class Solver:
    """Searches on from where a session stands, in a copy."""

    def __init__(self, session: Session, memory_limit: int = MEMORY_LIMIT) -> None:
        if not session.game.clock.turn_based:
            raise InputError(f"{session.game.name} runs in real time; the solver works on turn-based games")
        self._origin = session.fork()
        self._memory_limit = memory_limit
        self.states = 1

    def search(self) -> Generator[None, None, Result]:
        """Yields after each state that it expands, so that its caller can stop it or draw a frame."""
        game = self._origin.game
        if self._origin.status != "playing":
            return Result("solved" if self._origin.status == "won" else "unsolvable", [])
        explorer = Explorer(game, self._origin.fork().world)
        inputs = [*(Input.press(action) for action in game.actions), WAIT]
        seen, counts = {explorer.start.key}, dict[object, dict[int, int]]()
        queue: list[tuple[int, int, State]] = [(0, 0, explorer.start)]
        used = 0
        while queue:
            explorer.go_to(heapq.heappop(queue)[-1])
            for given in inputs:
                try:
                    key, marks = explorer.play(given)
                except RunawayError:  # the game refuses this move
                    key = explorer.start.key
                if key not in seen:
                    seen.add(key)
                    self.states, status = len(seen), explorer.world[Outcome].status
                    if status == "won":
                        return self._proven(explorer.keep(given, key, marks).script())
                    if status == "playing":
                        state = explorer.keep(given, key, marks)
                        tally = counts.setdefault(explorer.setting(), {})
                        known = len(tally)
                        rarest = min([tally.get(mark, 0) for mark in state.marks.values()], default=0)
                        for mark in state.marks.values():
                            tally[mark] = tally.get(mark, 0) + 1
                        heapq.heappush(queue, (rarest, len(seen), state))
                        used += _BYTES_AN_ENTRY * (len(state.changes) + len(state.marks))
                        used += _BYTES_A_FACT * (len(tally) - known)
                    used += _BYTES_A_STATE
                explorer.take_back()
            if used + _BYTES_A_MARK * explorer.distinct_marks > self._memory_limit:
                return Result("timeout", [], out_of_memory=True)
            yield None
        return Result("unsolvable", [])

    def _proven(self, steps: list[str]) -> Result:
        proof = self._origin.fork()
        proof.play(" ".join(steps))
        if proof.status != "won":
            raise InputError(
                f"{proof.game.name}: a win that the solver found does not replay, so some system depends on more "
                "than the world's hashed state"
            )
        return Result("solved", steps)
