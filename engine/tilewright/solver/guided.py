"""Tries a game's whole moves, the most promising first. It may miss a win, and so proves nothing."""

import heapq
import random
from collections import Counter
from collections.abc import Hashable
from itertools import count
from math import inf

from tilewright.components import Outcome
from tilewright.core.plans import Made, Plan
from tilewright.errors import RunawayError
from tilewright.session.moves import Moves
from tilewright.session.session import Session
from tilewright.solver.result import Result, Search, replayed
from tilewright.solver.states import State, StateSpace

_BYTES_A_PLAN = 900
_QUEUES = 4


class _Offer:
    __slots__ = ("depth", "plan", "state")

    def __init__(self, state: State, plan: Plan, depth: int) -> None:
        self.state, self.depth = state, depth
        self.plan: Plan | None = plan
        """None once it has been tried."""


class Guided:
    """Each `variant` breaks ties in a way of its own."""

    def __init__(self, origin: Session, memory_limit: int, variant: int = 0) -> None:
        self._origin, self._memory_limit, self._moves = origin, memory_limit, Moves(origin.setup)
        self._space = StateSpace(origin.game, origin.fork().world)
        self._queues: list[list[tuple[float, float, float, _Offer]]] = [[] for _ in range(_QUEUES)]
        self._offered, self._dice = Counter[Hashable](), random.Random(variant)
        self._false: set[State] = set()
        """States that a short cut led to, and the real steps do not."""
        self._outcomes: set[Hashable] = set()
        self._plans = 0
        self.states = 1

    def search(self) -> Search:
        space = self._space
        seen, turns = {space.start.key}, count()
        self._offer(space.start, 0)
        while offer := self._take(next(turns)):
            plan, offer.plan = offer.plan, None
            assert plan
            space.go_to(offer.state)
            try:
                made = plan.make(space.world)
                key, marks = space.play(*made.to_play) if made else (space.start.key, {})
            except RunawayError:
                made, key = None, space.start.key
            if made and key not in seen and (status := space.world[Outcome].status) != "lost":
                seen.add(key)
                state, self.states = space.keep(made, key, marks), len(seen)
                if status == "playing":
                    space.stay_in(state)
                    self._offer(state, offer.depth + 1)
                elif result := replayed(self._origin, state.steps()):
                    return result
                else:
                    seen.discard(key)
                    self._disown(state)
            space.take_back()
            if space.bytes_used(len(seen)) + _BYTES_A_PLAN * self._plans > self._memory_limit:
                return Result("timeout", [], out_of_memory=True)
            yield None
        return Result("timeout", [])

    def _offer(self, state: State, depth: int) -> None:
        """The world stands in this state."""
        world, distance, offered = self._space.world, self._origin.game.distance, self._offered
        if (here := distance(world) if distance else 0) == inf:
            return
        # An aim is new again under other rules, and after anything has come or gone.
        setting = hash((self._space.setting(), world.population))
        for plan in self._moves.listed(world):
            if plan.outcome is not None:
                if plan.outcome in self._outcomes:
                    continue
                self._outcomes.add(plan.outcome)
            offer, tie, self._plans = _Offer(state, plan, depth), self._dice.random(), self._plans + 1
            anywhere, in_setting = offered[plan.aim], offered[setting, plan.aim]
            offered[plan.aim], offered[setting, plan.aim] = anywhere + 1, in_setting + 1
            if (far := plan.distance) is None:
                ranks = (
                    (anywhere + plan.effort, here + depth / 4),
                    (in_setting + plan.effort, here + depth / 4),
                    (here + plan.effort + depth / 2, in_setting),
                    (in_setting + plan.effort + depth, here),
                )
            else:  # its own distance says more than its aim does
                ranks = (anywhere, far), (far + depth / 8, 0), (far + depth / 2, 0), (far + anywhere / 8, depth)
            for queue, rank in zip(self._queues, ranks, strict=True):
                heapq.heappush(queue, (*rank, tie, offer))

    def _take(self, turn: int) -> _Offer | None:
        """Each queue holds every offer, so when one is empty all are."""
        queue = self._queues[turn % len(self._queues)]
        while queue:
            if (offer := heapq.heappop(queue)[-1]).plan and not self._is_false(offer.state):
                return offer
        return None

    def _is_false(self, state: State | None) -> bool:
        while self._false and state:
            if state in self._false:
                return True
            state = state.parent
        return False

    def _disown(self, state: State) -> None:
        """Finds the first move on the way here whose real steps lead elsewhere."""
        space, line = self._space, [state]
        while line[-1].parent:
            line.append(line[-1].parent)
        for parent, child in zip(line[:0:-1], line[-2::-1], strict=True):
            assert isinstance(child.given, Made)
            space.take_back()
            space.go_to(parent)
            try:
                same = space.play(*child.given.steps())[0] == child.key
            except RunawayError:
                same = False
            if not same:
                self._false.add(child)
                return
