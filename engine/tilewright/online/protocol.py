"""What a player's program and the relay say to each other, and the limits on it. Each message is one JSON text."""

import hashlib
import re
from typing import Annotated
from urllib.parse import urlsplit

import msgspec

from tilewright.core.errors import InputError, quote
from tilewright.core.input import MOST_PLAYERS

PROTOCOL = 1

LONGEST_HEADER = 2**20
LONGEST_LINES = 2**15
"""In one message from a player."""
LONGEST_MESSAGE = 2 * LONGEST_HEADER + 4096
"""A header is JSON inside JSON, which may double its length."""
LONGEST_NAME = 24
MESSAGES_A_SECOND, LONGEST_BURST = 150, 600
REFUSED = 4000
"""The code with which the relay closes a connection that should not be tried again."""

ROOM_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")

Name = Annotated[str, msgspec.Meta(max_length=LONGEST_NAME)]
Secret = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{32}$", max_length=32)]
Header = Annotated[str, msgspec.Meta(max_length=LONGEST_HEADER)]
Delay = Annotated[int, msgspec.Meta(ge=0, le=60_000)]


class Member(msgspec.Struct, frozen=True):
    key: Secret
    """The digest of the token that holds the seat."""
    name: Name
    connected: bool = False
    delay: Delay = 0
    """Milliseconds to the relay and back."""


Members = Annotated[list[Member | None], msgspec.Meta(min_length=1, max_length=MOST_PLAYERS)]
"""One for each seat."""


class Message(msgspec.Struct, tag=str.lower, tag_field="is", forbid_unknown_fields=True):
    pass


# From a player


class Knock(Message):
    protocol: int


class Found(Message):
    """Makes the room, unless it is there by now. A player who comes back to a restarted relay makes it again."""

    header: Header
    members: Members
    locked: bool = False


class Sit(Message):
    token: Secret
    name: Name
    earlier_tokens: Annotated[list[Secret], msgspec.Meta(max_length=8)] = []
    """From before a reload. One of these retakes its seat only if nobody is connected there."""


class Say(Message):
    """More of the player's own list."""

    lines: Annotated[str, msgspec.Meta(max_length=LONGEST_LINES, pattern="\n$")]


class Ping(Message):
    number: Annotated[int, msgspec.Meta(ge=0, lt=2**53)]
    delay: Delay


class Lock(Message):
    locked: bool


class Leave(Message):
    """Gives up a seat in which nothing has been said yet."""


# From the relay


class Door(Message):
    header: Header | None
    """What the room's founder has said of the game, which the relay never reads. None if there is no such room."""


class Roster(Message):
    members: Members
    watchers: int
    locked: bool


class Welcome(Message):
    seat: Annotated[int, msgspec.Meta(ge=0, le=MOST_PLAYERS)]
    """From 1, or 0 for a watcher."""
    roster: Roster
    lengths: list[int]
    """Of each seat's list so far. All of them follow."""


class Heard(Message):
    seat: int
    lines: str


class Pong(Message):
    number: int


FromPlayer = Knock | Found | Sit | Say | Ping | Lock | Leave
FromRelay = Door | Roster | Welcome | Heard | Pong

read_from_player = msgspec.json.Decoder(FromPlayer).decode
read_from_relay = msgspec.json.Decoder(FromRelay).decode
_encode = msgspec.json.Encoder().encode


def written(message: Message) -> str:
    return _encode(message).decode()


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:32]


def checked_relay(address: str, where: str) -> str:
    """A relay's address in one form, which ends in `/`."""
    try:
        parts = urlsplit(address.strip())
        is_sound = parts.scheme in ("ws", "wss") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or parts.query or parts.fragment or "@" in parts.netloc or not address.isascii():
        raise InputError(f"{where}: {quote(address)} is not a relay's address, such as ws://192.168.1.5:8471/")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}/"


def checked_room(address: str, where: str) -> str:
    """A room's address: that of its relay, and then its name."""
    relay, _, room = address.strip().rstrip("/").rpartition("/")
    if not ROOM_NAME.fullmatch(room) or relay.count("/") < 2:
        raise InputError(
            f"{where}: {quote(address)} is not a room's address, such as ws://192.168.1.5:8471/ROOM; "
            "a room's name is up to 64 letters, digits, - and _"
        )
    return checked_relay(relay, where) + room
