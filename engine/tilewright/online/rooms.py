"""The relay's rules, apart from any network: who may sit where, and who hears what. Rooms share nothing."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import msgspec

from tilewright.online.protocol import (
    LONGEST_BURST,
    MESSAGES_A_SECOND,
    PROTOCOL,
    Door,
    Found,
    FromPlayer,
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
    read_from_player,
    written,
)

_PIECE = 2**18
_MOST_KNOCKS = 40
_NOTICEABLE_DELAY = 5


class Limits(NamedTuple):
    rooms: int = 2000
    watchers: int = 16
    """In one room."""
    list_bytes: int = 16 * 2**20
    """One room's header and lists. Two players in real time take about 3 MiB an hour."""
    all_bytes: int = 2**30
    empty_seconds: float = 600
    """A room expires when nobody has been in it for so long."""
    idle_seconds: float = 7200
    """It also does when nothing has been played in it for so long."""
    door_seconds: float = 30
    """The time that a connection has to take a seat or to watch."""


class Line(Protocol):
    """One connection. Neither method may wait, or call back into the relay."""

    def send(self, text: str) -> None: ...

    def refuse(self, reason: str) -> None: ...


class _RefusalError(Exception):
    pass


@dataclass(eq=False)
class Visitor:
    line: Line
    room_name: str
    came_at: float
    allowance: float = LONGEST_BURST
    """How many messages it may still send at once."""
    counted_at: float = 0
    knocks: int = 0
    room: "Room | None" = None
    seat: int = 0


@dataclass(eq=False)
class Room:
    header: str
    members: list[Member | None]
    locked: bool
    played_at: float
    visited_at: float
    lists: list[bytearray]
    visitors: list[Visitor] = field(default_factory=list)

    @property
    def size(self) -> int:
        return len(self.header) + sum(map(len, self.lists))

    @property
    def watchers(self) -> int:
        return sum(not visitor.seat for visitor in self.visitors)

    @property
    def roster(self) -> Roster:
        return Roster(self.members, self.watchers, self.locked)

    def tell(self, message: Message, but: Visitor | None = None) -> None:
        text = written(message)
        for visitor in self.visitors:
            if visitor is not but:
                visitor.line.send(text)

    def change(self, seat: int, **fields: object) -> None:
        member = self.members[seat - 1]
        self.members[seat - 1] = member and msgspec.structs.replace(member, **fields)


class Relay:
    """With `only_room`, as on a player's own machine, it serves that room and no other."""

    def __init__(
        self, limits: Limits | None = None, only_room: str | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._limits, self._only_room, self._clock = limits or Limits(), only_room, clock
        self.rooms: dict[str, Room] = {}
        self._visitors: set[Visitor] = set()
        self._bytes = 0

    def arrive(self, line: Line, room_name: str) -> Visitor:
        visitor = Visitor(line, room_name, self._clock(), counted_at=self._clock())
        self._visitors.add(visitor)
        if self._only_room not in (None, room_name):
            self._refuse(visitor, "there is no such room here")
        return visitor

    def hear(self, visitor: Visitor, text: str | bytes) -> None:
        """Whatever is wrong with a message closes that connection alone."""
        if visitor not in self._visitors:
            return
        try:
            self._count(visitor)
            self._answer(visitor, read_from_player(text))
        except (msgspec.DecodeError, RecursionError) as error:
            self._refuse(visitor, f"a message could not be read: {error}")
        except _RefusalError as refusal:
            self._refuse(visitor, str(refusal))

    def depart(self, visitor: Visitor) -> None:
        self._visitors.discard(visitor)
        room, visitor.room = visitor.room, None
        if room:
            room.visitors.remove(visitor)
            room.visited_at = self._clock()
            if visitor.seat:
                room.change(visitor.seat, connected=False)
            room.tell(room.roster)

    def expire(self) -> None:
        """Call this every few seconds."""
        now, limits = self._clock(), self._limits
        for visitor in [one for one in self._visitors if not one.room and now - one.came_at > limits.door_seconds]:
            self._refuse(visitor, "it took too long to come in")
        for name, room in list(self.rooms.items()):
            is_deserted = not room.visitors and now - room.visited_at > limits.empty_seconds
            if is_deserted or now - room.played_at > limits.idle_seconds:
                for visitor in list(room.visitors):
                    self._refuse(visitor, "the room has been idle for too long")
                self._bytes -= self.rooms.pop(name).size

    def _count(self, visitor: Visitor) -> None:
        now = self._clock()
        visitor.allowance = min(LONGEST_BURST, visitor.allowance + (now - visitor.counted_at) * MESSAGES_A_SECOND) - 1
        visitor.counted_at = now
        if visitor.allowance < 0:
            raise _RefusalError(f"messages came faster than the limit of {MESSAGES_A_SECOND} a second")

    def _answer(self, visitor: Visitor, message: FromPlayer) -> None:
        room = visitor.room
        if room is None:
            self._answer_at_door(visitor, message)
        elif isinstance(message, Say) and visitor.seat:
            self._pass_on(visitor, room, message.lines)
        elif isinstance(message, Ping):
            visitor.line.send(written(Pong(message.number)))
            member = room.members[visitor.seat - 1] if visitor.seat else None
            if member and (abs(member.delay - message.delay) >= _NOTICEABLE_DELAY or not member.delay):
                room.change(visitor.seat, delay=max(1, message.delay))
                room.tell(room.roster)
        elif isinstance(message, Lock) and visitor.seat == 1:
            room.locked = message.locked
            room.tell(room.roster)
        elif isinstance(message, Leave):
            if visitor.seat > 1 and not room.lists[visitor.seat - 1]:
                room.members[visitor.seat - 1] = None
            raise _RefusalError("goodbye")
        else:
            raise _RefusalError(f"{type(message).__name__.lower()} is not for this connection to say")

    def _answer_at_door(self, visitor: Visitor, message: FromPlayer) -> None:
        name = visitor.room_name
        if isinstance(message, Sit) and visitor.knocks and name in self.rooms:
            self._let_in(visitor, self.rooms[name], message)
            return
        if not isinstance(message, Knock) and not (isinstance(message, Found) and visitor.knocks):
            raise _RefusalError("a connection must knock first, and can sit only in a room that is there")
        if isinstance(message, Knock) and message.protocol != PROTOCOL:
            raise _RefusalError(f"this relay speaks protocol {PROTOCOL}; update whichever side is older")
        if visitor.knocks >= _MOST_KNOCKS:
            raise _RefusalError("it has knocked too often")
        if isinstance(message, Found) and name not in self.rooms:
            self._found(name, message)
        room = self.rooms.get(name)
        visitor.knocks += _MOST_KNOCKS // 2 if room else 1  # a header may be long, so it is not sent again and again
        visitor.line.send(written(Door(room.header if room else None)))

    def _found(self, name: str, message: Found) -> None:
        if len(self.rooms) >= self._limits.rooms or self._bytes + len(message.header) > self._limits.all_bytes:
            raise _RefusalError("this relay has no room for another room")
        members = [member and Member(member.key, member.name) for member in message.members]
        now, lists = self._clock(), [bytearray() for _ in members]
        self.rooms[name] = Room(message.header, members, message.locked, now, now, lists)
        self._bytes += len(message.header)

    def _let_in(self, visitor: Visitor, room: Room, message: Sit) -> None:
        seat = self._held_seat(room, message) or self._new_seat(room, message)
        for twin in [other for other in room.visitors if seat and other.seat == seat]:
            self._refuse(twin, "this seat has been opened in another window")
        visitor.room, visitor.seat = room, seat
        room.visitors.append(visitor)
        if seat:
            room.change(seat, connected=True)
        visitor.line.send(written(Welcome(seat, room.roster, [len(said) for said in room.lists])))
        for number, said in enumerate(room.lists, 1):
            for start in range(0, len(said), _PIECE):
                visitor.line.send(written(Heard(number, said[start : start + _PIECE].decode())))
        room.tell(room.roster, but=visitor)

    def _held_seat(self, room: Room, message: Sit) -> int:
        taken = [(seat, member) for seat, member in enumerate(room.members, 1) if member]
        own = [seat for seat, member in taken if member.key == key_of(message.token)]
        earlier_keys = [key_of(token) for token in message.earlier_tokens]
        earlier = [seat for seat, member in taken if member.key in earlier_keys and not member.connected]
        return [*own, *earlier, 0][0]

    def _new_seat(self, room: Room, message: Sit) -> int:
        """Or 0, to watch."""
        if room.locked:
            raise _RefusalError("the host has locked this room")
        if None in room.members:
            index = room.members.index(None)
            room.members[index] = Member(key_of(message.token), message.name)
            return index + 1
        if room.watchers >= self._limits.watchers:
            raise _RefusalError(f"this room has its limit of {self._limits.watchers} watchers")
        return 0

    def _pass_on(self, visitor: Visitor, room: Room, lines: str) -> None:
        if not lines.isascii():
            raise _RefusalError("a list must be ASCII")
        if room.size + len(lines) > self._limits.list_bytes or self._bytes + len(lines) > self._limits.all_bytes:
            raise _RefusalError("the room's list has reached its limit")
        room.lists[visitor.seat - 1] += lines.encode()
        self._bytes += len(lines)
        room.played_at = self._clock()
        room.tell(Heard(visitor.seat, lines), but=visitor)

    def _refuse(self, visitor: Visitor, reason: str) -> None:
        self.depart(visitor)
        visitor.line.refuse(reason)
