"""Takes the steps of one phase's movers, in the order that the dialect asks for."""

import heapq
from collections.abc import Mapping
from typing import NamedTuple

from tilewright.core.components import Facing
from tilewright.core.world import World
from tilewright.plugins.words.language.meaning import Cause
from tilewright.plugins.words.rules.blocking import note_blocked
from tilewright.plugins.words.rules.bookings import Bookings, Cell
from tilewright.plugins.words.rules.meetings import redirected
from tilewright.plugins.words.rules.occupants import exists, face, facing, in_board_order, place_of, rank, turned
from tilewright.plugins.words.rules.reading import refresh


class Trip(NamedTuple):
    way: Facing
    steps: int = 1


class Travel:
    """`moved` counts the movers' own steps, and `pushed` the things that those pushed."""

    def __init__(self, world: World, cause: Cause, may_push: bool = True) -> None:
        self._world, self._cause, self._bookings = world, cause, Bookings(world, cause, may_push)
        self._may_turn: set[int] = set()
        self.moved = self.pushed = 0

    def take(self, trips: Mapping[int, Trip], turning: bool = False) -> "Travel":
        """With `turning`, each first faces its way."""
        world, together = self._world, self._bookings.rules.dialect.steps_together
        movers = list(trips) if together or len(trips) == 1 else _front_first(world, trips)
        for thing in movers if turning else ():
            face(world, thing, trips[thing].way)
        self._may_turn = set(trips) if self._cause == "own" else set()
        done = 0
        while movers:
            ways = {thing: facing(world, thing) if done else trips[thing].way for thing in movers}
            if together:
                refresh(world)
                self._round({one: ways[one] for one in in_board_order(world, movers) if exists(world, one)}, together)
                refresh(world)
            for thing in () if together else movers:
                if thing in self._bookings.brought:
                    continue
                if self._bookings.step_into_room(thing, ways[thing]):
                    self.moved += 1
                elif exists(world, thing):
                    self._round({thing: ways[thing]}, together)
            done += 1
            self._bookings.brought.clear()
            movers = [thing for thing in movers if trips[thing].steps > done]
        return self

    def _round(self, waiting: dict[int, Facing], together: bool) -> None:
        world, bookings = self._world, self._bookings
        movers = list(waiting)
        if bookings.rules.steers:
            waiting = {thing: self._steered(thing, way) for thing, way in waiting.items()}
        while waiting:
            if len(waiting) > 1:
                self._book_those_with_room(waiting)
            if self._book_all_that_can_go(waiting) or not waiting:
                continue
            note_blocked(world, bookings, waiting)
            if self._cause != "own":
                bookings.broken.update((thing, None) for thing in waiting if bookings.has(thing, "fragile"))
                break
            turning = [thing for thing in waiting if thing in self._may_turn]
            self._may_turn.difference_update(turning)
            for thing in turning:
                face(world, thing, turned(facing(world, thing), "back"))
            if turning and together:
                refresh(world)
                bookings.forget()
            waiting = {thing: self._steered(thing, facing(world, thing)) for thing in turning}
        booked = bookings.booked
        if not booked and not bookings.broken:
            return
        moved = [(place_of(world, thing), booked[thing]) for thing in movers if thing in booked]
        self.moved += len(moved)
        self.pushed += max(1, len(booked) - len(moved)) if bookings.pushers else 0
        bookings.make()
        if moved and not together and bookings.may_tow:
            self._tow(moved[0][0].x, moved[0][0].y, moved[0][1])

    def _steered(self, thing: int, way: Facing) -> Facing:
        new = redirected(self._world, thing, way, self._cause) if self._bookings.rules.steers else way
        if new == way:
            return way
        self._bookings.unturned.add(thing)
        return new

    def _book_those_with_room(self, waiting: dict[int, Facing]) -> None:
        """Sweep after sweep, in board order. A mover is looked at again only if the cell ahead of it has changed."""
        bookings, movers, looking_at = self._bookings, list(waiting), dict[Cell, list[int]]()
        for index, thing in enumerate(movers):
            pos, way = place_of(self._world, thing), waiting[thing]
            looking_at.setdefault((pos.x + way.dx, pos.y + way.dy), []).append(index)
        queue = [(0, index) for index in range(len(movers))]
        bookings.changed.clear()
        while queue:
            sweep, index = heapq.heappop(queue)
            thing = movers[index]
            if thing in bookings.booked or thing in bookings.broken:
                continue
            ahead = bookings.ahead(thing, waiting[thing], self._cause)
            if not ahead.stopped and not ahead.pushed:
                bookings.book(thing, waiting[thing], ahead)
                for other in {other for cell in bookings.changed for other in looking_at.get(cell, ())}:
                    heapq.heappush(queue, (sweep + (other < index), other))
                bookings.changed.clear()
        for thing in movers:
            if thing in bookings.booked or thing in bookings.broken:
                del waiting[thing]

    def _book_all_that_can_go(self, waiting: dict[int, Facing]) -> bool:
        """Make one sweep over the waiting things. Returns whether any stopped waiting."""
        bookings, before = self._bookings, len(waiting)
        for thing, way in list(waiting.items()):
            if thing not in bookings.booked and thing not in bookings.broken:
                ahead = bookings.ahead(thing, way, self._cause)
                if not bookings.can_go(ahead, way):
                    continue
                if ahead.pushed:
                    bookings.pushers.add(thing)
                    self._may_turn.discard(thing)
                bookings.book(thing, way, ahead)
            del waiting[thing]
        return len(waiting) < before

    def _tow(self, x: int, y: int, way: Facing) -> None:
        """Where steps are made one by one, what is towed follows afterwards, a whole cell of it at a time."""
        bookings, x, y = self._bookings, x - way.dx, y - way.dy
        while towed := [one for one in bookings.occupants(x, y) if bookings.has(one, "towed")]:
            if not all(bookings.can_go(bookings.ahead(thing, way, "towed"), way) for thing in towed):
                return
            for thing in towed:
                bookings.book(thing, way, bookings.ahead(thing, way, "towed"), "towed")
            bookings.make()
            x, y = x - way.dx, y - way.dy


def _front_first(world: World, trips: Mapping[int, Trip]) -> list[int]:
    def behind(thing: int) -> tuple[object, ...]:
        pos, way = place_of(world, thing), trips[thing].way
        return -(pos.x * way.dx + pos.y * way.dy), *rank(world, thing)

    return sorted(trips, key=behind)
