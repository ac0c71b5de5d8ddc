"""Tries every step from every state, on the real systems. When it runs out of states, there is no win."""

from collections import deque
from math import inf

from tilewright.components import Outcome
from tilewright.core.input import WAIT
from tilewright.errors import InputError, RunawayError
from tilewright.session.moves import Moves
from tilewright.session.session import Session
from tilewright.solver.novelty import Frontier
from tilewright.solver.result import Result, Search, replayed
from tilewright.solver.states import State, StateSpace

_BYTES_A_FACT = 150
_TRIES_IN_VAIN = 30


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


class _Rings:
    """In place of a `Frontier`: the states in order of their steps from the start."""

    facts = 0

    def __init__(self, space: StateSpace) -> None:
        self._states = deque([space.start])

    def add(self, state: State, changed: object) -> None:
        self._states.append(state)

    def take(self) -> State | None:
        return self._states.popleft() if self._states else None


class Exhaustive:
    """With `shortest`, the first win that it finds has the fewest steps."""

    def __init__(self, origin: Session, memory_limit: int, shortest: bool = False) -> None:
        self._origin, self._memory_limit, self._shortest = origin, memory_limit, shortest
        self.states = 1

    def search(self) -> Search:
        space, moves, waits = (
            StateSpace(self._origin.game, self._origin.fork().world),
            Moves(self._origin.setup),
            _Waits(),
        )
        seen, frontier = {space.start.key}, (_Rings if self._shortest else Frontier)(space)
        while state := (fresh := frontier.take()) or waits.take():
            space.go_to(state)
            setting, narrow, steps = space.setting(), not moves.has_whole_moves, moves.sensible(space.world)
            if narrow and moves.has_whole_moves and state is not space.start:  # the lists so far were no whole truth
                space.go_to(space.start)
                seen, frontier = {space.start.key}, type(frontier)(space)
                space.start.taken = False
                continue
            idle = fresh and not self._shortest and waits.put_off(state, setting)
            for given in [WAIT] if not fresh else steps if idle else [*steps, WAIT]:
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
                        return self._proven(space.keep(given, key, marks))
                    if status == "playing":
                        frontier.add(space.keep(given, key, marks), marks)
                space.take_back()
            if space.bytes_used(len(seen)) + _BYTES_A_FACT * frontier.facts > self._memory_limit:
                return Result("timeout", [], out_of_memory=True)
            yield None
        return Result("unsolvable", [])

    def _proven(self, state: State) -> Result:
        if (result := replayed(self._origin, state.steps())) is None:
            raise InputError(
                f"{self._origin.game.name}: a win that the solver found does not replay, so some system depends on "
                "more than the world's hashed state"
            )
        return result
