"""Tries every step from every state, on the real systems. When it runs out of states, there is no win."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from math import inf

from tilewright.core.components import Outcome
from tilewright.core.dice import DiceState
from tilewright.core.errors import InputError, RunawayError, warn
from tilewright.core.input import WAIT, Input
from tilewright.core.state import Tally
from tilewright.core.world import BOARD, Changes
from tilewright.search.novelty import Frontier
from tilewright.search.result import Result, Search, has_thrown_dice, replayed
from tilewright.search.states import State, StateSpace
from tilewright.search.tallies import Tallies, TallyReadError
from tilewright.session.moves import MoveLister, TooManyInputsError, UnlistedValuesError
from tilewright.session.session import Session

_BYTES_A_FACT = 150
_TRIES_IN_VAIN = 30
_UNLISTED = "{game}: the solver cannot guess an action's values; list them in `with_value`, or give the game `moves`"


class _BeginAgainError(Exception):
    """The search has learnt that the states it has tried so far were not the whole game."""


class _Waits:
    """Under rules in which waiting has never changed anything, it is tried only once all else has been."""

    def __init__(self) -> None:
        self._in_vain: dict[object, float] = {}
        self._later: list[State] = []

    def note(self, setting: object, changed: bool) -> None:
        self._in_vain[setting] = -inf if changed else self._in_vain.get(setting, 0) + 1

    def put_off(self, state: State, setting: object) -> bool:
        hopeless = self._in_vain.get(setting, 0) >= _TRIES_IN_VAIN
        if hopeless:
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
        self._moves, self._tallies, self._by_chance = MoveLister(origin.setup), Tallies(), False
        self.states = 1

    def search(self) -> Search:
        """The search begins again whenever it learns that what it has tried so far was not the whole game."""
        while True:
            try:
                result = yield from self._search()
            except _BeginAgainError:
                continue
            except TallyReadError as read:
                self._tallies.note_read(read.kind)
                continue
            except TooManyInputsError:
                return Result("timeout", [], out_of_memory=True)
            except TypeError:  # perhaps some other use of a tally that is left out
                if not self._tallies.unknown:
                    raise
                self._tallies.note_read(*self._tallies.unknown)
                continue
            try:
                if result.verdict != "unsolvable" or not self._moves.widen():
                    return result
            except UnlistedValuesError:
                warn(_UNLISTED.format(game=self._origin.game.name))
                return Result("timeout", [])

    def _search(self) -> Search:
        space, moves = StateSpace(self._origin.game, self._origin.fork().world, self._tallies), self._moves
        seen, waits = {space.start.key}, _Waits()
        frontier = _Rings(space) if self._shortest else Frontier(space)
        self._by_chance = has_thrown_dice(self._origin)
        while True:
            fresh = frontier.take()
            state = fresh or waits.take()
            if not state:
                return Result("unsolvable", [], by_chance=self._by_chance)
            space.go_to(state)
            setting, narrow, steps = space.setting(), not moves.has_whole_moves, moves.sensible(space.world)
            if narrow and moves.has_whole_moves and state is not space.start:
                raise _BeginAgainError  # the lists so far were no whole truth
            if not fresh:
                steps = [WAIT]
            elif self._shortest or not waits.put_off(state, setting):
                steps = [*steps, WAIT]
            won = self._try_steps(space, state, steps, seen, frontier, partial(waits.note, setting))
            if won:
                return self._proven(won)
            if space.bytes_used(len(seen)) + _BYTES_A_FACT * frontier.facts > self._memory_limit:
                return Result("timeout", [], out_of_memory=True)
            yield None

    def _try_steps(
        self,
        space: StateSpace,
        state: State,
        steps: Iterable[Input],
        seen: set[int],
        frontier: Frontier | _Rings,
        note_wait: Callable[[bool], None],
    ) -> State | None:
        """Add each new state that these steps lead to to the frontier. Returns the first that is won, if any."""
        for given in steps:
            try:
                key, marks = space.play(given)
            except RunawayError:  # the game refuses this move
                key = space.start.key
            if self._learns_from(space.world.journal):
                raise _BeginAgainError
            if given is WAIT:
                note_wait(key != state.key)
            if key not in seen:
                seen.add(key)
                self.states, status = len(seen), space.world[Outcome].status
                if status == "won":
                    return space.keep(given, key, marks)
                if status == "playing":
                    frontier.add(space.keep(given, key, marks), marks)
            space.take_back()
        return None

    def _learns_from(self, changes: Changes) -> bool:
        """Notes a throw of the dice. True if a tally has changed that was taken to be constant."""
        news = False
        for thing, kind in changes:
            if kind is DiceState:
                self._by_chance = True
            elif issubclass(kind, Tally):
                news |= self._tallies.note_change(kind, board_wide=thing == BOARD)
        return news

    def _proven(self, state: State) -> Result:
        result = replayed(self._origin, state.steps())
        if result is None:
            raise InputError(
                f"{self._origin.game.name}: a win that the solver found does not replay, so some system depends on "
                "more than the world's hashed state"
            )
        return result._replace(by_chance=self._by_chance)
