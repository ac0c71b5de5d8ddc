"""The world on one player's screen. It runs ahead of the confirmed game by guessing, and is rewound if wrong."""

import copy
from collections import deque
from collections.abc import Callable, Sequence

from tilewright.core.components import Outcome
from tilewright.core.errors import RunawayError
from tilewright.core.events import Event, Rewound
from tilewright.core.input import WAIT, Input
from tilewright.core.rewinding import Rewinder
from tilewright.core.side_world import SideWorld
from tilewright.core.world import BOARD, World
from tilewright.online.referee import NOTHING, Entry, Referee

MOST_GUESSES = 8

_Shown = tuple[int, int, Event]
"""The round in which an event was shown, which of the boards it was on, and the event."""


class Forecast:
    """`show` is called whenever the look should react, with the world's `events` cut down to those that are new."""

    def __init__(self, referee: Referee, seat: int, show: Callable[[], None]) -> None:
        assert referee.session
        self._referee, self._seat, self._show = referee, seat, show
        self.session = copy.copy(referee.session)
        """A stand-in for the confirmed session, for a look to read."""
        self.session.world = referee.session.fork().world
        self._rewinder = Rewinder(self.session.world, self.session.game.systems)
        self._guesses: deque[Input | None] = deque()
        """What was played in each round that is not confirmed."""
        self._round = self._last_shown = referee.rounds
        self._shown: list[_Shown] = []
        self._owed: list[_Shown] = []
        """Shown in rounds that were taken back. Should these happen again, they are not shown twice."""
        self._unshown: list[list[Event]] | None = None
        """While rounds are played again: for each board, the events that turn out to be new."""

    def confirm(self, given: Input | None) -> None:
        """The referee has played the next round."""
        if self._guesses and self._guesses[0] == given:
            self._guesses.popleft()
        else:
            if self._guesses:
                self._rewind()
            self._play(given)
            self._present(has_ticked=given is not None)
        self._rewinder.forget()

    def run_ahead(self) -> None:
        """Guess at the others' part in each round for which this player's own is known. An ending is never guessed."""
        own = self._referee.waiting.get(self._seat, ())
        world = self.session.world
        while len(self._guesses) < min(len(own), MOST_GUESSES) and world[Outcome].status == "playing":
            given = self._referee.input_for(world, self._guessed_entries(len(self._guesses)))
            self._play(given)
            if world[Outcome].status != "playing":
                self._take_back([given])
                break
            self._guesses.append(given)
            self._present(has_ticked=given is not None)
        self._show_correction()

    def _guessed_entries(self, ahead: int) -> list[Entry]:
        """In real time the others are taken to go on holding what they held. In turns, they do nothing."""
        entries: list[Entry] = []
        for seat, waiting in self._referee.waiting.items():
            last = waiting[-1] if waiting else self._referee.last_inputs[seat]
            if ahead < len(waiting):
                entries.append(waiting[ahead])
            elif self.session.game.clock.turn_based or seat in self._referee.ended or not isinstance(last, Input):
                entries.append(NOTHING)
            else:
                entries.append(
                    WAIT._replace(held=tuple(one for one in last.held if one not in (last.aimed, last.valued)))
                )
        return entries

    def _play(self, given: Input | None) -> None:
        if given is not None:
            self.session.tick += 1
            try:
                self._rewinder.tick(given)
            except RunawayError:
                self.session.world.roll_back()
        self._rewinder.mark()
        self._round += 1

    def _take_back(self, played: Sequence[Input | None]) -> None:
        self._rewinder.take_back(len(played))
        self._round -= len(played)
        self.session.tick -= sum(given is not None for given in played)

    def _rewind(self) -> None:
        self._take_back(self._guesses)
        self._guesses.clear()
        self._owed += [one for one in self._shown if one[0] > self._round]
        self._shown = [one for one in self._shown if one[0] <= self._round]
        self._unshown = self._unshown or [[] for _ in self._boards()]

    def _present(self, *, has_ticked: bool) -> None:
        """Show a round that is played for the first time. What is new in one that is played again is kept for later."""
        boards = self._boards()
        news = [self._news(index, board.events) if has_ticked else [] for index, board in enumerate(boards)]
        if self._unshown is not None:
            for unshown, events in zip(self._unshown, news, strict=False):
                unshown += events
            if self._round >= self._last_shown:
                self._show_correction()
        elif has_ticked:
            for board, events in zip(boards, news, strict=True):
                board.events = events
            self._show()
        self._last_shown = max(self._last_shown, self._round)

    def _show_correction(self) -> None:
        if self._unshown is not None:
            for board, events in zip(self._boards(), self._unshown, strict=False):
                board.events = [Rewound(), *events]
            if self.session.world.stage_log:
                self.session.world.stage_log.begin_tick()
            self._unshown = None
            self._show()

    def _news(self, board: int, events: Sequence[Event]) -> list[Event]:
        oldest = self._round - 2 * MOST_GUESSES
        self._shown = [one for one in self._shown if one[0] > oldest]
        self._owed = [one for one in self._owed if one[0] > oldest]
        news = []
        for event in events:
            self._shown.append((self._round, board, event))
            again = next((one for one in self._owed if one[1:] == (board, event)), None)
            if again:
                self._owed.remove(again)
            else:
                news.append(event)
        return news

    def _boards(self) -> list[World]:
        world = self.session.world
        side = world.find(BOARD, SideWorld)
        return [world, side.beside(world)] if side else [world]
