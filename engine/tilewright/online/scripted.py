"""A player whose input is a script, as in `run --join`."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from tilewright.core.input import RESTART, UNDO, Input
from tilewright.online.match import Match
from tilewright.online.referee import NO, Entry, Referee
from tilewright.session.moves import mover_in
from tilewright.session.setup import Setup

_LAST = "last"
_MOST_AHEAD = 4000


class ScriptedPlayer:
    """`inputs_for` gives the script's inputs, once the room's setup is known."""

    def __init__(
        self, match: Match, inputs_for: Callable[[Setup], Iterable[Input]], handling: Mapping[str, Any] | None = None
    ) -> None:
        self._match, self._inputs_for, self._handling = match, inputs_for, handling or {}
        self._left: deque[Entry] | None = None
        self._has_finished = False

    @property
    def is_done(self) -> bool:
        """Every script has ended, and each player who is still there has given the last hash."""
        match = self._match
        if not self._has_finished or not match.client.has_sent_all:
            return False
        members = enumerate(match.client.roster.members, 1)
        return all(match.has_claimed(seat, _LAST) or not (member and member.connected) for seat, member in members)

    def update(self, now: float) -> None:
        match = self._match
        match.update(now)
        referee = match.referee
        if referee and match.may_speak:
            if self._left is None:
                self._left = deque(map(_entry_for, self._inputs_for(referee.setup)))
                match.get_ready(self._handling)
            if not referee.setup.game.to_move:
                while self._left and match.rounds_ahead < _MOST_AHEAD:
                    match.play(self._left.popleft())
        while self._take_turn() or match.play_round():
            pass
        if referee and referee.session and referee.is_finished and not self._has_finished:
            self._has_finished = True
            match.note_hash(_LAST)
        match.flush()

    def _take_turn(self) -> bool:
        """In a game with `to_move`, say one thing if it is called for. Any script says when it has ended."""
        match, referee, left = self._match, self._match.referee, self._left
        if referee is None or left is None or not match.may_speak:
            return False
        if not left:
            match.end()
            return True
        if not referee.setup.game.to_move or not referee.session or match.rounds_ahead:
            return False
        entry = self._next_entry(referee, left)
        if entry is None:
            match.keep_up()
            return not left or match.rounds_ahead > 0
        match.play(entry)
        return True

    def _next_entry(self, referee: Referee, left: deque[Entry]) -> Entry | None:
        assert referee.session
        seat, asked = self._match.seat, next(iter(referee.votes.values()), None)
        has_gone = {one for one in referee.ended if not referee.waiting[one]}
        if asked and seat not in referee.votes:
            return left.popleft() if left[0] == asked else NO
        if asked and not has_gone - referee.votes.keys():
            return None  # the others are still to answer
        if referee.session.status != "playing":
            while left and isinstance(left[0], Input):  # as in any game that has ended, such input is ignored
                left.popleft()
            return left.popleft() if left else None
        mover = mover_in(referee.setup, referee.session.world)
        if mover in has_gone:
            left.clear()  # this player's turn will never come
        return left.popleft() if mover == seat else None


def _entry_for(given: Input) -> Entry:
    return str(given) if given in (UNDO, RESTART) else given
