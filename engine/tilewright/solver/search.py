"""Searches any turn-based game for a win, by playing its real systems."""

from collections.abc import Generator
from math import inf
from typing import Literal, NamedTuple

from tilewright.components import Outcome
from tilewright.core.input import WAIT, Input
from tilewright.core.script import ScriptWriter
from tilewright.errors import InputError, RunawayError
from tilewright.session.moves import Moves
from tilewright.session.session import Session
from tilewright.solver.novelty import Frontier
from tilewright.solver.states import State, StateSpace

MEMORY_LIMIT = 2**30
"""Bytes of states, as the search reckons them."""

_BYTES_A_STATE, _BYTES_AN_ENTRY, _BYTES_A_MARK, _BYTES_A_FACT = 900, 80, 600, 150
_TRIES_IN_VAIN = 30


class Result(NamedTuple):
    verdict: Literal["solved", "unsolvable", "timeout"]
    steps: list[Input]
    out_of_memory: bool = False

    @property
    def script(self) -> str:
        writer = ScriptWriter(turn_based=True)
        for step in self.steps:
            writer.add(step)
        return str(writer)


class _Waits:
    """Under rules in which waiting has never changed anything, it is tried only once all else has been."""

    def __init__(self) -> None:
        self._in_vain: dict[object, float] = {}
        self._later: list[State] = []

    def note(self, setting: object, changed: bool) -> None:
        self._in_vain[setting] = -inf if changed else self._in_vain.get(setting, 0) + 1

    def put_off(self, state: State, setting: object) -> bool:
        if hopeless := self._in_vain.get(setting, 0) >= _TRIES_IN_VAIN:
            self._later.append(state)
        return hopeless

    def take(self) -> State | None:
        return self._later.pop() if self._later else None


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
        space = StateSpace(game, self._origin.fork().world)
        sensible, waits = Moves(self._origin.setup).sensible, _Waits()
        seen, frontier, used = {space.start.key}, Frontier(space), 0
        while state := (fresh := frontier.take()) or waits.take():
            space.go_to(state)
            setting, moves = space.setting(), sensible(space.world)
            for given in [WAIT] if not fresh else moves if waits.put_off(state, setting) else [*moves, WAIT]:
                try:
                    key, marks = space.play(given)
                except RunawayError:  # the game refuses this move
                    key = space.start.key
                if given is WAIT:
                    waits.note(setting, key != state.key)
                if key not in seen:
                    seen.add(key)
                    self.states, status = len(seen), space.world[Outcome].status
                    if status == "won":
                        return self._proven(space.keep(given, key, marks).steps())
                    if status == "playing":
                        frontier.add(child := space.keep(given, key, marks), marks)
                        used += _BYTES_AN_ENTRY * (len(child.changes) + len(child.marks))
                    used += _BYTES_A_STATE
                space.take_back()
            if used + _BYTES_A_MARK * space.distinct_marks + _BYTES_A_FACT * frontier.facts > self._memory_limit:
                return Result("timeout", [], out_of_memory=True)
            yield None
        return Result("unsolvable", [])

    def _proven(self, steps: list[Input]) -> Result:
        result, proof = Result("solved", steps), self._origin.fork()
        proof.play(result.script)
        if proof.status != "won":
            raise InputError(
                f"{proof.game.name}: a win that the solver found does not replay, so some system depends on more "
                "than the world's hashed state"
            )
        return result
