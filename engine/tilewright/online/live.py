"""Drives a match for a person at a screen, frame by frame."""

import time
from collections.abc import Callable

from tilewright.core.input import Input
from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.online.forecast import MOST_GUESSES, Forecast
from tilewright.online.match import Match
from tilewright.online.referee import Entry
from tilewright.session.moves import mover_in
from tilewright.session.session import Session

_MOST_SHOWN_AT_ONCE = 30
"""A machine that is further behind than so many rounds jumps ahead."""
_SLICE_SECONDS = 0.05
_TICKS_BETWEEN_HURRIES = 6


class LivePlayer:
    """`show` is called when the look should react, and `jump` when `session` is another one."""

    def __init__(self, match: Match, show: Callable[[], None], jump: Callable[[], None]) -> None:
        assert match.referee
        self._match, self._referee, self._show, self._jump = match, match.referee, show, jump
        self._forecast = Forecast(self._referee, match.seat, show)
        self._vote: str | None = None
        self._since_hurry = 0

    @property
    def session(self) -> Session:
        """What is on screen."""
        return self._forecast.session

    @property
    def is_stalled(self) -> bool:
        """It has guessed as far ahead as it may."""
        return self._match.rounds_ahead >= MOST_GUESSES

    @property
    def is_own_turn(self) -> bool:
        session = self.session
        if not session.game.to_move or session.status != "playing":
            return bool(self._match.seat)
        return mover_in(session.setup, session.world) == self._match.seat

    def vote(self, vote: str) -> None:
        """It goes out in the next round."""
        self._vote = vote

    def take_turn(self, given: Input) -> None:
        """In a game of turns, or once a game is over."""
        if self.is_own_turn:
            self._play(given)
            self._follow()

    def advance(self, ticks: int, take_input: Callable[[], Input]) -> None:
        """Call this once a frame, with the ticks that are due in real time."""
        self._follow()
        confirmed = self._referee.session
        assert confirmed
        if confirmed.game.clock.turn_based or confirmed.status != "playing":
            if self._vote and self._play(self._vote):
                self._vote = None
            self._match.keep_up()
        else:
            for _ in range(ticks + self._should_hurry(ticks)):
                if self._match.may_speak and not self.is_stalled:
                    vote, self._vote = self._vote, None
                    self._play(vote or take_input())
        self._follow()
        self._match.flush()

    def _play(self, entry: Entry) -> bool:
        can_play = self._match.may_speak and not self.is_stalled
        if can_play:
            self._match.play(entry)
        return can_play

    def _should_hurry(self, ticks: int) -> bool:
        """The player who began later plays an extra tick now and then, or the other would do all the guessing."""
        members = [member for member in self._match.client.roster.members if member]
        one_way = sum(member.delay for member in members) / len(members) / 1000 * TICKS_PER_SECOND
        lead = self._match.rounds_ahead - self._match.rounds_behind
        self._since_hurry += ticks
        is_behind = -MOST_GUESSES - 1 <= lead < min(one_way, MOST_GUESSES / 2) - 2
        if is_behind and self._since_hurry >= _TICKS_BETWEEN_HURRIES:
            self._since_hurry = 0
            return True
        return False

    def _follow(self) -> None:
        """Play the rounds that are confirmed, and guess again from there."""
        referee, deadline = self._referee, time.perf_counter() + _SLICE_SECONDS
        lengths = [len(waiting) for seat, waiting in referee.waiting.items() if waiting or seat not in referee.ended]
        has_jumped = min(lengths, default=0) > _MOST_SHOWN_AT_ONCE
        while not has_jumped or time.perf_counter() < deadline:
            played = self._match.play_round()
            if played is None:
                break
            has_jumped |= played.jumped
            if not has_jumped:
                self._forecast.confirm(played.given)
        if has_jumped:
            self._forecast = Forecast(referee, self._match.seat, self._show)
            self._jump()
        self._forecast.run_ahead()
