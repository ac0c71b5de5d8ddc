import json

import pytest

from rooms import ROOM, Wires
from tilewright.online import protocol
from tilewright.online.protocol import Found, Knock, Lock, Say, Sit, written
from tilewright.online.rooms import Limits, Relay


def seated(net, token, room=ROOM):
    wire = net.connect(room)
    for message in (Knock(protocol.PROTOCOL), Found("a game", [None, None]), Sit(token * 32, token)):
        wire.send(written(message))
    wire.seat = next((one["seat"] for one in map(json.loads, wire.incoming) if one["is"] == "welcome"), None)
    return wire


def heard(wire):
    return "".join(one["lines"] for one in map(json.loads, wire.receive()) if one["is"] == "heard")


def test_seats_go_in_order_and_a_late_watcher_hears_all_that_was_said():
    net = Wires()
    first, second = seated(net, "a"), seated(net, "b")
    first.send(written(Say("go\n")))
    watcher, elsewhere = seated(net, "c"), seated(net, "d", "other")
    assert [wire.seat for wire in (first, second, watcher, elsewhere)] == [1, 2, 0, 1]
    assert [heard(wire) for wire in (first, second, watcher, elsewhere)] == ["", "go\n", "go\n", ""]


def test_only_its_holder_retakes_a_seat():
    net = Wires()
    seated(net, "a")
    seated(net, "b").close()
    assert (seated(net, "c").seat, seated(net, "b").seat) == (0, 2)


def test_a_locked_room_lets_in_only_those_who_have_seats():
    net = Wires()
    host, guest = seated(net, "a"), seated(net, "b")
    host.send(written(Lock(True)))
    guest.close()
    assert (seated(net, "c").closed[1], seated(net, "b").seat) == ("the host has locked this room", 2)


@pytest.mark.parametrize(
    ("messages", "reason"),
    [
        (["{"], "could not be read"),
        ([b"\xff"], "could not be read"),
        (['{"is": "say", "lines": "no end of line"}'], "could not be read"),
        ([written(Say("x" * protocol.LONGEST_LINES + "\n"))], "could not be read"),
        ([written(Say("é\n"))], "must be ASCII"),
        ([written(Lock(True))], "not for this connection"),
        ([written(Say("-\n"))] * 700, "faster than the limit"),
        ([written(Say("-\n" * 2000))] * 2, "reached its limit"),
    ],
    ids=range(8),
)
def test_a_bad_message_closes_that_connection_alone_with_a_reason(messages, reason):
    net = Wires(Limits(list_bytes=5000))
    good, bad = seated(net, "a"), seated(net, "b")
    for message in messages:
        bad.send(message)
    assert (reason in bad.closed[1], good.closed) == (True, None)


def test_rooms_and_watchers_are_limited_and_idle_rooms_expire():
    net = Wires(Limits(rooms=1, watchers=1))
    wires = [seated(net, token) for token in "abcd"]
    assert "limit of 1 watchers" in wires[-1].closed[1]
    assert "no room for another" in seated(net, "e", "other").closed[1]
    net.now += Limits().idle_seconds + 1
    net.relay.expire()
    assert ("idle" in wires[0].closed[1], seated(net, "e", "other").seat) == (True, 1)


def test_a_desktops_relay_serves_only_its_own_room():
    net = Wires()
    net.relay = Relay(only_room="room")
    assert (seated(net, "a").seat, seated(net, "a", "other").closed[1]) == (1, "there is no such room here")
