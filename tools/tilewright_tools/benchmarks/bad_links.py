"""Players at random on a link with delay, jitter and cuts."""

import random
from collections import deque
from collections.abc import Callable

from tilewright.core.input import Input
from tilewright.online.live import LivePlayer
from tilewright.online.match import Match
from tilewright.online.network import Socket
from tilewright.session.session import Session
from tilewright.session.setup import Setup

Clock = Callable[[], float]


class BadLink:
    """Each message takes from half of `delay` to all of it, either way, and they keep their order."""

    def __init__(self, socket: Socket, clock: Clock, dice: random.Random, delay: float, lasts: float) -> None:
        self._socket, self._clock, self._dice, self._delay = socket, clock, dice, delay
        self._cut_at = clock() + lasts
        self._outgoing: deque[tuple[float, str]] = deque()
        self._incoming: deque[tuple[float, str]] = deque()

    def send(self, text: str) -> None:
        self._outgoing.append((self._due(), text))

    def receive(self) -> list[str]:
        if self._clock() >= self._cut_at:
            return []  # what was on its way is lost
        for text in self._arrived(self._outgoing):
            self._socket.send(text)
        self._incoming += [(self._due(), text) for text in self._socket.receive()]
        return self._arrived(self._incoming)

    def closure(self) -> tuple[int, str] | None:
        if self._clock() >= self._cut_at:
            return 1006, "cut"
        return None if self._incoming else self._socket.closure()

    def close(self) -> None:
        self._socket.close()

    def _due(self) -> float:
        return self._clock() + self._delay * self._dice.uniform(0.5, 1)

    def _arrived(self, on_the_way: deque[tuple[float, str]]) -> list[str]:
        arrived = []
        while on_the_way and on_the_way[0][0] <= self._clock():
            arrived.append(on_the_way.popleft()[1])
        return arrived


class RandomPlayer:
    """Presses and lets go of keys at random for so many ticks, as a window would pass them on."""

    def __init__(self, match: Match, dice: random.Random, ticks: int, haste: float = 0.05) -> None:
        self.match, self._dice, self._ticks, self._haste = match, dice, ticks, haste
        self.given: list[Input] = []
        self.live: LivePlayer | None = None

    @property
    def is_done(self) -> bool:
        return bool(self.match.referee and self.match.referee.is_finished)

    def frame(self, now: float) -> None:
        match = self.match
        match.update(now)
        match.get_ready({})
        if match.session:
            self.live = self.live or LivePlayer(match, lambda: None, lambda: None)
            self.live.advance(1, self._press)
            if len(self.given) >= self._ticks or match.session.status != "playing":
                match.end()
        match.flush()

    def _press(self) -> Input:
        assert self.match.session
        dice, held = self._dice, self.given[-1].held if self.given else ()
        actions = self.match.session.game.actions
        pressed = tuple(action for action in actions if action not in held and dice.random() < self._haste)
        self.given.append(Input(pressed, (*(action for action in held if dice.random() > 0.2), *pressed)))
        return self.given[-1]


def played_locally(setup: Setup, players: list[RandomPlayer]) -> Session:
    """One game of all their input, with no network."""
    session, by_seat = Session.from_setup(setup), sorted(players, key=lambda player: player.match.seat)
    for tick in range(max(len(player.given) for player in players)):
        session.step(Input.together([one.given[tick] if tick < len(one.given) else Input() for one in by_seat]))
    return session
