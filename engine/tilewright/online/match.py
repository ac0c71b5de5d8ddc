"""One machine's part in a match: it sends this player's input, follows everyone's, and compares the hashes."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tilewright.core.errors import DivergenceError, InputError, OnlineError, printable
from tilewright.core.input import Input
from tilewright.online.header import header_for, setup_in
from tilewright.online.network import Socket
from tilewright.online.protocol import LONGEST_NAME
from tilewright.online.referee import END, GO, NOTHING, Entry, Referee, Round, line_for
from tilewright.online.room_client import Founding, RoomClient
from tilewright.session.game import Game
from tilewright.session.session import Session
from tilewright.session.setup import Setup

_ROUNDS_BETWEEN_HASHES = 30
_HASH_LENGTH = 16
_MOST_LINES_AT_ONCE = 2**16
"""In bytes, so that a long list is read over several frames."""


class Match:
    """With a `setup`, this player makes the room if it is not there. With a `game`, no other will do."""

    def __init__(
        self,
        connect: Callable[[], Socket],
        name: str,
        *,
        setup: Setup | None = None,
        game: Game | None = None,
        earlier_tokens: Sequence[str] = (),
    ) -> None:
        founding = Founding(header_for(setup), setup.players) if setup else None
        self._own_header, self._own_setup = founding and founding.header, setup
        self._game = setup.game if setup else game
        self.client = RoomClient(connect, printable(name)[:LONGEST_NAME], self._approve, founding, earlier_tokens)
        self.referee: Referee | None = None
        self._read: list[int] = []
        self._hashes: dict[str, str] = {}
        """This machine's, by round."""
        self._is_urgent = False
        self._unsent = 0
        self._last_said: Entry = NOTHING

    @property
    def seat(self) -> int:
        """From 1. A watcher has 0."""
        return self.client.seat or 0

    @property
    def session(self) -> Session | None:
        return self.referee.session if self.referee else None

    @property
    def may_speak(self) -> bool:
        return self._knows_own_list and self.seat not in self.ended

    @property
    def _knows_own_list(self) -> bool:
        """After a reload, a player's own list must first come back from the relay."""
        if not self.seat or not self.client.has_been_up_to_date or not self._read:
            return False
        return self._read[self.seat - 1] == len(self.client.lists[self.seat - 1])

    @property
    def ended(self) -> set[int]:
        return self.referee.ended if self.referee else set()

    @property
    def rounds_ahead(self) -> int:
        """How many of this player's entries are not confirmed."""
        return len(self.referee.waiting.get(self.seat, ())) if self.referee else 0

    @property
    def rounds_behind(self) -> int:
        """How many rounds another player has begun that this one has not."""
        return max(map(len, self.referee.waiting.values())) - self.rounds_ahead if self.referee else 0

    def name_of(self, seat: int) -> str:
        """A name is a stranger's text. It is empty if the player gave none."""
        member = self.client.roster.members[seat - 1]
        return printable(member.name).strip() if member else ""

    def get_ready(self, handling: Mapping[str, Any]) -> None:
        if self.referee and self.may_speak and self.seat not in self.referee.ready:
            self._say(f"{GO} {json.dumps(handling)}")

    def play(self, entry: Entry) -> None:
        """This player's part in the next round. Input that only goes on as before is sent every second time."""
        is_as_before = isinstance(entry, Input) and entry == self._last_said
        self._say(line_for(entry), is_urgent=not is_as_before or self._unsent > 0)
        self._last_said = entry

    def keep_up(self) -> None:
        """Add nothing to each round that another player has begun."""
        while self.may_speak and self.session and self.rounds_behind > 0:
            self.play(NOTHING)

    def end(self) -> None:
        if self.may_speak:
            self._say(END)

    def leave(self) -> None:
        if self.referee and self.seat in self.referee.ready:
            self.end()
        self.client.leave()

    def update(self, now: float) -> None:
        """Take in what has come. Raises `OnlineError`."""
        self.client.update(now)
        self._read = self._read or [0] * len(self.client.lists)
        if self.referee and self.client.lists and len(self.client.lists) != self.referee.setup.players:
            raise OnlineError("the room has other seats than its game has players")
        for seat in range(1, len(self._read) + 1):
            self._read_list(seat)
        while self.referee and self.referee.new_claims:
            self._compare(self.referee.new_claims.pop())

    def flush(self) -> None:
        """Call this once a frame, after all that is to be played in it."""
        if self._is_urgent or self._unsent == 0:
            self.client.flush()
            if self.client.has_sent_all:
                self._is_urgent, self._unsent = False, 0

    def play_round(self) -> Round | None:
        """The next round, if everyone's part in it is here."""
        referee = self.referee
        if referee is None or not referee.can_play:
            return None
        played = referee.play_round()
        session = referee.session
        assert session
        is_notable = session.game.clock.turn_based or session.status != "playing"
        if referee.rounds % _ROUNDS_BETWEEN_HASHES == 0 or played.jumped or (is_notable and played.given):
            self.note_hash(str(referee.rounds))
        return played

    def note_hash(self, label: str) -> None:
        """Keep the hash as it is now, and tell the others."""
        assert self.session
        self._hashes[label] = self.session.hash[:_HASH_LENGTH]
        if self._knows_own_list and not self.has_claimed(self.seat, label):
            self._say(f"#{label} {self._hashes[label]}")
        self._compare(label)

    def has_claimed(self, seat: int, label: str) -> bool:
        return self.referee is not None and seat in self.referee.claims.get(label, ())

    def _approve(self, header: str) -> None:
        own = self._own_setup if header == self._own_header else None
        try:
            self.referee = Referee(own or setup_in(header, self._game))
        except InputError as error:
            raise OnlineError(str(error)) from None

    def _say(self, line: str, *, is_urgent: bool = True) -> None:
        self.client.say(line)
        self._is_urgent |= is_urgent
        self._unsent += 1
        self._read_list(self.seat)

    def _read_list(self, seat: int) -> None:
        said, start = self.client.lists[seat - 1], self._read[seat - 1]
        end = said.rfind(b"\n", start, start + _MOST_LINES_AT_ONCE) + 1
        if not end and len(said) - start >= _MOST_LINES_AT_ONCE:
            raise OnlineError(f"player {seat} has sent a line that never ends")
        if end and self.referee:
            self._read[seat - 1] = end
            try:
                for line in said[start : end - 1].decode("ascii", "replace").split("\n"):
                    self.referee.hear(seat, line)
            except InputError as error:
                raise OnlineError(str(error)) from None

    def _compare(self, label: str) -> None:
        assert self.referee
        for seat, claimed in self.referee.claims.get(label, {}).items():
            if self.session and self._hashes.get(label, claimed) != claimed:
                raise DivergenceError(f"the game of player {seat} differs from this one, by tick {self.session.tick:,}")
