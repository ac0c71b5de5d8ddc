"""A guided search in two levels: it picks a situation, and then a move within that situation.

A *situation* is all the states that have the same rules in force, the same number of things, and look equally far from
a win. Most moves stay within their situation. Sharing the time out among situations keeps the thousands of ways to
shuffle things about in one of them from crowding out the first try of another.
"""

import heapq
from collections import Counter
from collections.abc import Hashable
from math import inf, log2

from tilewright.search.guided import Guided, Offer
from tilewright.search.states import State
from tilewright.session.session import Session

_TRIES_A_LISTING = 3
_FOR_DISTANCE, _FOR_RAREST_FACT, _FOR_EACH_FACT = 0.7, 0.7, 0.1
"""What each counts in a situation's rank, where a doubling of the situation's own tries counts 1."""


class _Situation:
    def __init__(self, facts: list[Hashable], distance: float) -> None:
        self.facts = facts
        """The sentences that have come or gone since the start, and the number of things."""
        self.distance = distance
        self.tries = 0
        self.is_queued = False
        self.unlisted: list[tuple[int, float, State]] = []
        """The states whose moves have not been listed yet, which is put off since it costs as much as a turn."""
        self.offers: list[tuple[float, float, Offer]] = []
        self.offered = Counter[Hashable]()


class BySituation(Guided):
    """It wins other levels than `Guided` does, so the two run on different cores."""

    def __init__(self, origin: Session, memory_limit: int, variant: int = 0) -> None:
        super().__init__(origin, memory_limit, variant)
        self._situations: dict[Hashable, _Situation] = {}
        self._queue: list[tuple[float, float, _Situation]] = []
        self._first_rules = set(origin.game.rules(origin.world))
        self._tries_with_fact = Counter[Hashable]()

    def _offer(self, state: State, depth: int) -> None:
        world, distance = self._space.world, self._origin.game.distance
        here = distance(world) if distance else 0
        if here == inf:
            return
        key = hash(self._space.setting()), world.population, round(here * 4)
        situation = self._situations.get(key)
        if situation is None:
            changed_rules = self._first_rules.symmetric_difference(self._origin.game.rules(world))
            situation = self._situations[key] = _Situation([*changed_rules, world.population], here)
        heapq.heappush(situation.unlisted, (depth, self._dice.random(), state))
        self._enqueue(situation)

    def _enqueue(self, situation: _Situation) -> None:
        if not situation.is_queued and (situation.offers or situation.unlisted):
            situation.is_queued = True
            heapq.heappush(self._queue, (self._rank(situation), self._dice.random(), situation))

    def _rank(self, situation: _Situation) -> float:
        """The lowest goes first: near a win, seldom tried, and with a fact that few others have."""
        rarest = min(self._tries_with_fact[fact] for fact in situation.facts)
        return (
            log2(4 + situation.tries)
            + _FOR_DISTANCE * situation.distance
            + _FOR_RAREST_FACT * log2(4 + rarest)
            + _FOR_EACH_FACT * len(situation.facts)
        )

    def _take(self, turn: int) -> Offer | None:
        while self._queue:
            _, _, situation = heapq.heappop(self._queue)
            situation.is_queued = False
            if situation.unlisted and (not situation.offers or situation.tries % _TRIES_A_LISTING == 0):
                self._list(situation)
            offer = heapq.heappop(situation.offers)[-1] if situation.offers else None
            situation.tries += 1
            self._tries_with_fact.update(situation.facts)
            self._enqueue(situation)
            if offer and offer.plan and not self._is_false(offer.state):
                self._offered[offer.plan.aim] += 1
                return offer
        return None

    def _list(self, situation: _Situation) -> None:
        depth, _, state = heapq.heappop(situation.unlisted)
        self._space.go_to(state)
        for plan in self._new_plans(state):
            here, anywhere = situation.offered[plan.aim], self._offered[plan.aim]
            situation.offered[plan.aim] += 1
            rank = here + plan.effort + log2(1 + anywhere)
            heapq.heappush(situation.offers, (rank, self._dice.random(), Offer(state, plan, depth)))
