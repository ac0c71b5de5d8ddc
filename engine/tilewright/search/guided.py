"""Tries a game's whole moves, the most promising first. It may miss a win, and so proves nothing."""

import heapq
import random
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import count
from math import inf

from tilewright.core.components import Outcome
from tilewright.core.errors import RunawayError
from tilewright.core.plans import Made, Plan, Work
from tilewright.search.result import Result, Search, replayed
from tilewright.search.states import State, StateSpace
from tilewright.session.moves import MoveLister
from tilewright.session.session import Session

_BYTES_A_PLAN = 900
_QUEUES = 4
_SLICES_A_MOVE = 8


class Offer:
    __slots__ = ("depth", "plan", "state")

    def __init__(self, state: State, plan: Plan, depth: int) -> None:
        self.state, self.depth = state, depth
        self.plan: Plan | None = plan
        """The plan, or None once it has been tried."""


class Guided:
    """Each `variant` breaks ties in a way of its own."""

    def __init__(self, origin: Session, memory_limit: int, variant: int = 0) -> None:
        self._origin, self._memory_limit, self._moves = origin, memory_limit, MoveLister(origin.setup)
        self._space = StateSpace(origin.game, origin.fork().world)
        self._queues: list[list[tuple[float, float, float, Offer]]] = [[] for _ in range(_QUEUES)]
        self._offered, self._dice = Counter[Hashable](), random.Random(variant)
        self._false: set[State] = set()
        """States that a short cut led to, and the real steps do not."""
        self._outcomes: set[Hashable] = set()
        self._searches: list[tuple[State, Work]] = []
        self._plans = 0
        self.states = 1

    def search(self) -> Search:
        space = self._space
        seen, turns = {space.start.key}, count()
        self._offer(space.start, 0)
        while offer := self._take(next(turns)):
            for _ in range(_SLICES_A_MOVE):
                result = self._work_on()
                if result:
                    return result
                if self._searches:
                    yield None
            result = self._try(offer, seen)
            if result:
                return result
            if space.bytes_used(len(seen)) + _BYTES_A_PLAN * self._plans > self._memory_limit:
                return Result("timeout", [], out_of_memory=True)
            yield None
        return Result("timeout", [])

    def _work_on(self) -> Result | None:
        """Give the oldest of the plans that search by themselves one slice of time."""
        if self._searches:
            state, work = self._searches[0]
            try:
                next(work)
            except StopIteration as end:
                del self._searches[0]
                if end.value is not None:
                    return replayed(self._origin, [*state.steps(), *end.value])
        return None

    def _try(self, offer: Offer, seen: set[int]) -> Result | None:
        space, plan, offer.plan = self._space, offer.plan, None
        assert plan
        space.go_to(offer.state)
        try:
            made = plan.make(space.world)
            key, marks = space.play(*made.to_play) if made else (space.start.key, {})
        except RunawayError:
            made, key = None, space.start.key
        status = space.world[Outcome].status
        if made and key not in seen and status != "lost":
            seen.add(key)
            state, self.states = space.keep(made, key, marks), len(seen)
            if status == "playing":
                space.stay_in(state)
                self._offer(state, offer.depth + 1)
            else:
                result = replayed(self._origin, state.steps())
                if result:
                    return result
                seen.discard(key)
                self._disown(state)
        space.take_back()
        return None

    def _offer(self, state: State, depth: int) -> None:
        """The world stands in this state."""
        world, distance, offered = self._space.world, self._origin.game.distance, self._offered
        here = distance(world) if distance else 0
        if here == inf:
            return
        # An aim is new again under other rules, and after anything has come or gone.
        setting = hash((self._space.setting(), world.population))
        for plan in self._new_plans(state):
            offer, tie = Offer(state, plan, depth), self._dice.random()
            anywhere, in_setting = offered[plan.aim], offered[setting, plan.aim]
            offered[plan.aim], offered[setting, plan.aim] = anywhere + 1, in_setting + 1
            far = plan.distance
            if far is None:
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

    def _new_plans(self, state: State) -> Iterator[Plan]:
        """The moves of the state that the world stands in, less those whose outcome has been offered before."""
        for plan in self._moves.listed(self._space.world):
            if plan.outcome is not None:
                if plan.outcome in self._outcomes:
                    continue
                self._outcomes.add(plan.outcome)
            if plan.work:
                self._searches.append((state, plan.work(self._dice)))
            else:
                self._plans += 1
                yield plan

    def _take(self, turn: int) -> Offer | None:
        """Each queue holds every offer, so when one is empty all are."""
        queue = self._queues[turn % len(self._queues)]
        while queue:
            offer = heapq.heappop(queue)[-1]
            if offer.plan and not self._is_false(offer.state):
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
