"""One player's connection to a room. It comes back by itself, and checks what it hears against what it has seen."""

import secrets
from collections.abc import Callable, Sequence
from typing import NamedTuple

import msgspec

from tilewright.core.errors import OnlineError, printable
from tilewright.online.network import Socket
from tilewright.online.protocol import (
    LONGEST_LINES,
    PROTOCOL,
    REFUSED,
    Door,
    Found,
    FromRelay,
    Heard,
    Knock,
    Leave,
    Lock,
    Member,
    Message,
    Ping,
    Pong,
    Roster,
    Say,
    Sit,
    Welcome,
    key_of,
    read_from_relay,
    written,
)
from tilewright.online.rooms import Limits

_FINAL_CODES = (REFUSED, 1008, 1009)
_FIRST_RETRY, _LONGEST_RETRY = 0.1, 2.0
_PING_SECONDS, _SILENT_SECONDS = 1.0, 10.0
_LEAST_PAUSE = 0.008
"""Between two messages of input, which keeps well within the relay's limit."""


class Founding(NamedTuple):
    """What a player makes the room with, if it is not there."""

    header: str
    seats: int


class RoomClient:
    """`approve` gets the room's header before a seat is taken, and may raise to stay out. Times are in seconds."""

    def __init__(
        self,
        connect: Callable[[], Socket],
        name: str,
        approve: Callable[[str], None],
        founding: Founding | None = None,
        earlier_tokens: Sequence[str] = (),
    ) -> None:
        self._connect, self._name, self._approve, self._founding = connect, name, approve, founding
        self.token, self._earlier_tokens = secrets.token_hex(16), list(earlier_tokens)
        self.header: str | None = None
        self._approved: str | None = None
        self.seat: int | None = None
        """From 1, or 0 for a watcher. None until the first welcome."""
        self.roster = Roster([None], 0, False)
        self.lists: list[bytearray] = []
        """What each seat has said. One's own may be longer than the relay's."""
        self.delay = 0.0
        self.has_been_up_to_date = False
        self.trouble = ""
        """Why the last connection ended, or could not be made."""
        self._socket: Socket | None = None
        self._at_relay: list[int] = []
        """How much of each list the relay is known to have, on this connection."""
        self._expected: list[int] | None = None
        self._now = self._retry_at = self._said_at = self._pinged_at = 0.0
        self._retry_pause, self._unanswered = _FIRST_RETRY, 0.0

    @property
    def is_up_to_date(self) -> bool:
        """It is in the room, and has heard all that was said before it came."""
        expected = self._expected
        return expected is not None and all(have >= want for have, want in zip(self._at_relay, expected, strict=True))

    @property
    def has_sent_all(self) -> bool:
        return self.is_up_to_date and (not self.seat or self._at_relay[self.seat - 1] == len(self.lists[self.seat - 1]))

    def say(self, line: str) -> None:
        """It goes out with the next `flush`."""
        assert self.seat
        self.lists[self.seat - 1] += f"{line}\n".encode()

    def flush(self) -> None:
        is_due = self._now >= self._said_at + _LEAST_PAUSE
        if self.seat and is_due and self.is_up_to_date and not self.has_sent_all:
            start, own = self._at_relay[self.seat - 1], self.lists[self.seat - 1]
            end = own.rindex(b"\n", start, start + LONGEST_LINES) + 1
            self._send(Say(own[start:end].decode()))
            self._at_relay[self.seat - 1], self._said_at = end, self._now

    def lock(self, locked: bool) -> None:
        if self.is_up_to_date:
            self._send(Lock(locked))

    def leave(self) -> None:
        if self.is_up_to_date:
            self._said_at = self._now - 1
            self.flush()
            self._send(Leave())
        self._drop()

    def update(self, now: float) -> None:
        """Raises `OnlineError` if the relay has refused this player, or cannot be believed."""
        passed, self._now = min(now - self._now, _PING_SECONDS), now
        if self._socket is None:
            if now >= self._retry_at:
                self._socket, self._unanswered = self._connect(), 0
                self._send(Knock(PROTOCOL))
            return
        self._unanswered += passed  # a long frame is not held against the relay
        for text in self._socket.receive():
            self._unanswered = 0
            if self._socket:
                self._take(_read(text))
        self.has_been_up_to_date |= self.is_up_to_date
        closure = self._socket and self._socket.closure()
        if closure and closure[0] in _FINAL_CODES:
            raise OnlineError(f"the relay has closed the connection: {printable(closure[1][:200])}")
        if closure or self._unanswered > _SILENT_SECONDS:
            self._retry_later(closure[1] if closure else "the relay does not answer")
        elif self._expected is not None and now >= self._pinged_at + _PING_SECONDS:
            self._pinged_at = now
            self._send(Ping(round(now * 1000), min(60_000, round(self.delay * 1000))))

    def _take(self, message: FromRelay) -> None:
        if isinstance(message, Door):
            self._at_door(message.header)
        elif isinstance(message, Welcome):
            self._come_in(message)
        elif self._expected is None:
            raise OnlineError("the relay has spoken out of turn")
        elif isinstance(message, Roster):
            self._take_roster(message)
        elif isinstance(message, Heard):
            self._hear(message)
        elif isinstance(message, Pong):
            self.delay = max(0, self._now - message.number / 1000)

    def _at_door(self, header: str | None) -> None:
        if header is None and self.header is not None and self.seat:  # the relay has been restarted
            self._send(Found(self.header, self.roster.members, self.roster.locked))
        elif header is None and self.header is None and self._founding:
            empty_seats = [None for _ in range(self._founding.seats - 1)]
            self._send(Found(self._founding.header, [Member(key_of(self.token), self._name), *empty_seats]))
        elif header is None:
            self._retry_later("there is no such room")
        elif self.header not in (None, header):
            raise OnlineError("the room now holds another game than the one that was begun in it")
        else:
            if self.header is None:
                self._approve(header)
            self._approved = header
            self._send(Sit(self.token, self._name, self._earlier_tokens))

    def _come_in(self, welcome: Welcome) -> None:
        members, seat = welcome.roster.members, welcome.seat
        tokens = {key_of(token): token for token in (self.token, *self._earlier_tokens)}
        own = members[seat - 1] if 0 < seat <= len(members) else None
        has_spoken = bool(self.seat and self.lists[self.seat - 1] and self.has_been_up_to_date)
        is_sound = self._approved and len(welcome.lengths) == len(members) and (not seat or (own and own.key in tokens))
        if not is_sound or (has_spoken and seat != self.seat):
            raise OnlineError("the relay has given this player's seat to another")
        self.token, self._earlier_tokens = tokens[own.key] if own else self.token, []
        self.header, self.seat = self._approved, seat
        self.lists = self.lists or [bytearray() for _ in members]
        self._take_roster(welcome.roster)
        if has_spoken and welcome.lengths[seat - 1] > len(self.lists[seat - 1]):
            raise OnlineError("the relay holds input in this player's name that this player never gave")
        self._at_relay, self._expected = [0] * len(members), welcome.lengths
        self._retry_pause, self.trouble = _FIRST_RETRY, ""

    def _take_roster(self, roster: Roster) -> None:
        """A seat in which anything has been said never changes hands."""
        if len(roster.members) != len(self.lists):
            raise OnlineError("the room no longer has the seats that it had")
        for seat, (said, old, new) in enumerate(zip(self.lists, self.roster.members, roster.members, strict=False), 1):
            if said and old and (new is None or new.key != old.key):
                raise OnlineError(f"the seat of player {seat} has been given to another")
        self.roster = roster

    def _hear(self, heard: Heard) -> None:
        index, data = heard.seat - 1, heard.lines.encode()
        if not 0 <= index < len(self.lists) or sum(self._at_relay) + len(data) > Limits().list_bytes:
            raise OnlineError("the relay has sent a list that no room can have")
        start, known = self._at_relay[index], self.lists[index]
        overlap = known[start : start + len(data)]
        if not data.startswith(overlap):
            raise OnlineError(f"the relay's list for player {heard.seat} is not the one that was played")
        known += data[len(overlap) :]
        self._at_relay[index] += len(data)

    def _send(self, message: Message) -> None:
        if self._socket:
            self._socket.send(written(message))

    def _retry_later(self, trouble: str) -> None:
        self._drop()
        self.trouble = printable(trouble[:200]) or "the connection was lost"
        self._retry_at, self._retry_pause = self._now + self._retry_pause, min(_LONGEST_RETRY, 2 * self._retry_pause)

    def _drop(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = self._expected = None


def _read(text: str) -> FromRelay:
    try:
        message: FromRelay = read_from_relay(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise OnlineError(f"the relay has sent a message that cannot be read: {error}") from None
    return message
