"""A relay with no network, and games for two."""

from collections import deque

from tilewright import Component, Game
from tilewright.components import GridPos, Outcome, Thing
from tilewright.online.network import Network
from tilewright.online.protocol import REFUSED
from tilewright.online.rooms import Relay

ROOM = "ws://127.0.0.1:1/room"
CELLS = [(x, y) for y in range(3) for x in range(3)]
LINES = [CELLS[at] for at in (*(slice(y * 3, y * 3 + 3) for y in range(3)), *(slice(x, 9, 3) for x in range(3)))]
LINES += [CELLS[0:9:4], CELLS[2:7:2]]


class Marker(Component):
    player: int = 1


def put_mark(world):
    player = world[Marker].player
    cell = world.input_of(player).cell
    if cell is None or world.at(*cell):
        return
    world.spawn(GridPos(*cell), Thing("xo"[player - 1]))
    world.set(Marker(3 - player))
    own = {(pos.x, pos.y) for _, pos, thing in world.each(GridPos, Thing) if thing.noun == "xo"[player - 1]}
    if any(own.issuperset(line) for line in LINES):
        world.set(Outcome("won", winner=player))
    elif all(world.at(*one) for one in CELLS):
        world.set(Outcome("won", winner=0))


def noughts(**more):
    fields = {
        "name": "noughts",
        "actions": ("put",),
        "on_cell": ("put",),
        "players": 2,
        "size": lambda level, settings: (3, 3),
        "systems": [put_mark],
        "to_move": lambda world: world[Marker].player,
        "moves": lambda world: [f"put@{x},{y}" for x, y in CELLS if not world.at(x, y)],
    }
    return Game(**fields | more)


class Wire:
    """Both ends of one connection: the player's socket, and the relay's line."""

    def __init__(self, relay, room):
        self._relay, self.incoming, self.closed = relay, deque(), None
        self.is_held = False
        self._visitor = relay.arrive(_RelaysEnd(self), room)

    def send(self, text):
        if not self.closed:
            self._relay.hear(self._visitor, text)

    def receive(self):
        return [] if self.is_held else [self.incoming.popleft() for _ in range(len(self.incoming))]

    def closure(self):
        return None if self.incoming else self.closed

    def close(self):
        self.closed = self.closed or (1006, "")
        self._relay.depart(self._visitor)


class _RelaysEnd:
    def __init__(self, wire):
        self._wire = wire

    def send(self, text):
        self._wire.incoming.append(text)

    def refuse(self, reason):
        self._wire.closed = REFUSED, reason


class Wires(Network):
    is_available = True

    def __init__(self, limits=None):
        self.now, self.wires, self._limits = 0.0, [], limits
        self.restart()

    def restart(self):
        for wire in self.wires:
            wire.close()
        self.relay = Relay(self._limits, clock=lambda: self.now)

    def connect(self, address=ROOM):
        self.wires.append(Wire(self.relay, address.rpartition("/")[2]))
        return self.wires[-1]

    def open_relay(self, room, *, to_local_network):
        self.is_open_to_others = to_local_network
        return ("ws://127.0.0.1:1/",) * 2
