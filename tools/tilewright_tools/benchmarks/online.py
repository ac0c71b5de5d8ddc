"""Online play on loopback: the cost of a rewind, matches on bad links, and a relay with many rooms."""

import random
import re
import secrets
import selectors
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle, islice
from urllib.parse import urlsplit

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from tilewright.backend.desktop.sockets import ThreadedSocket
from tilewright.core.input import WAIT, Input
from tilewright.online import protocol
from tilewright.online.forecast import MOST_GUESSES, Forecast
from tilewright.online.match import Match
from tilewright.online.referee import GO, Referee, line_for
from tilewright.session.setup import Setup
from tilewright_tools.benchmarks.bad_links import BadLink, RandomPlayer, played_locally
from tilewright_tools.benchmarks.probe import Figures, cpu_ms
from tilewright_tools.templates import duel

GAMES = {"Tetris Versus": partial(Setup.of, "tetris", "versus"), "duel": partial(Setup.of, duel.GAME, None)}

_FRAME = 1 / 60
_SENT = re.compile(rb'"lines":"([0-9.]+)\\n')
_LONGEST_DELAY = 0.15
_MATCHES_AT_ONCE, _TICKS_A_MATCH = 10, 240


def rewind(game: str, frames: int = 3000) -> Figures:
    """The other player is as far behind as is allowed, and every guess at their input is wrong."""
    dice, times = random.Random(0), list[float]()
    while len(times) < frames:
        times += _rewinds(GAMES[game](len(times)), dice, frames - len(times))
    return {"ms": statistics.quantiles(times, n=100)[-1], "median": statistics.median(times)}


def _rewinds(setup: Setup, dice: random.Random, frames: int) -> Iterator[float]:
    referee = Referee(setup)
    for seat in (1, 2):
        referee.hear(seat, GO)
    forecast = Forecast(referee, 1, lambda: None)

    def press(seat: int, chance: float) -> None:
        referee.hear(seat, line_for(Input.press(dice.choice(setup.game.actions)) if dice.random() < chance else WAIT))

    def frame() -> None:
        press(2, 1)
        forecast.confirm(referee.play_round().given)
        press(1, 0.1)
        forecast.run_ahead()

    for _ in range(MOST_GUESSES):
        press(1, 0.1)
    forecast.run_ahead()
    for _ in range(frames):
        if forecast.session.status == "playing":
            yield cpu_ms(frame)


def matches(count: int) -> Figures:
    agreed = connections = 0
    with _relay() as relay:
        for first in range(0, count, _MATCHES_AT_ONCE):
            tables = [_Table(relay, seed) for seed in range(first, min(count, first + _MATCHES_AT_ONCE))]
            players, began = [player for table in tables for player in table.players], time.monotonic()
            while not all(player.is_done for player in players):
                now = time.monotonic()
                for player in players:
                    player.frame(now - began)
                time.sleep(max(0, now + _FRAME - time.monotonic()))
            agreed += sum(table.agrees() for table in tables)
            connections += sum(table.connections for table in tables)
            for player in players:
                player.match.leave()
    return {"agreed": agreed, "cuts": connections - 2 * count}


class _Table:
    def __init__(self, relay: str, seed: int) -> None:
        self._setup, self._dice = [*GAMES.values()][seed % len(GAMES)](seed), random.Random(seed)
        self._address, self._delay = f"{relay}room{seed}", self._dice.uniform(0, _LONGEST_DELAY)
        self.connections = 0
        self.players = [
            RandomPlayer(Match(self._connect, "", setup=self._setup), self._dice, _TICKS_A_MATCH) for _ in range(2)
        ]

    def agrees(self) -> bool:
        sessions = [player.match.session for player in self.players]
        return {session and session.hash for session in sessions} == {played_locally(self._setup, self.players).hash}

    def _connect(self) -> BadLink:
        self.connections += 1
        lasts = self._dice.uniform(1.5, 8)
        return BadLink(ThreadedSocket(self._address), time.monotonic, self._dice, self._delay / 2, lasts)


def rooms(count: int, seconds: float = 10) -> Figures:
    """The time from one player's sending to the other's reading. Each sends in every second tick."""
    delays: list[float] = []
    with _relay() as relay, selectors.DefaultSelector() as listening, ExitStack() as stack:
        seated = [stack.enter_context(_seated(relay, f"room{number}")) for number in range(count) for _ in range(2)]
        for connection in seated:
            listening.register(connection, selectors.EVENT_READ, connection)
        began, pause = time.perf_counter(), 2 * _FRAME / len(seated)
        for turn, connection in enumerate(islice(cycle(seated), round(seconds / pause))):
            delays += _delays_until(began + turn * pause, listening)
            _send(connection, protocol.Say(f"{time.perf_counter():.6f}\n"))
    return {"ms": statistics.quantiles(delays, n=100)[-1], "median": statistics.median(delays)}


def _delays_until(moment: float, listening: selectors.BaseSelector) -> Iterator[float]:
    """The delay of each message that arrives, in ms. Reading goes on until that moment has come and nothing waits."""
    while (ready := listening.select(0)) or time.perf_counter() < moment:
        sending_times = [sent for key, _ in ready for sent in _SENT.findall(key.data.recv(65536))]
        for sent in sending_times:
            yield 1000 * (time.perf_counter() - float(sent))


def _seated(relay: str, room: str) -> socket.socket:
    """On a bare socket, since 400 clients of the library would need more time than the relay that they measure."""
    connection = socket.create_connection(("127.0.0.1", urlsplit(relay).port))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connection.sendall(ClientProtocol(parse_uri(relay + room)).connect().serialize())
    connection.recv(65536)
    for message in (
        protocol.Knock(protocol.PROTOCOL),
        protocol.Found("", [None, None]),
        protocol.Sit(secrets.token_hex(16), ""),
    ):
        _send(connection, message)
        connection.recv(65536)
    return connection


def _send(connection: socket.socket, message: protocol.Message) -> None:
    connection.sendall(Frame(Opcode.TEXT, protocol.written(message).encode()).serialize(mask=True))


@contextmanager
def _relay() -> Iterator[str]:
    """`tilewright serve` in a process of its own, and its address."""
    command = [sys.executable, "-m", "tilewright", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield next(word for word in server.stdout.readline().split() if word.startswith("ws://")).rstrip(".")
        finally:
            server.terminate()
