"""Turns key events, which come at any time, into one input for each tick."""

from collections import deque

from tilewright.core.input import RESERVED, WAIT, Input


class InputQueue:
    """No press is lost or reordered: however many of one player's arrive in a frame, each gets a tick of its own.

    Those of different players share a tick, so that nobody is first.
    """

    def __init__(self, players: int = 1) -> None:
        self._events = [deque[tuple[str, Input | None]]() for _ in range(players)]
        self._down = [dict[str, str]() for _ in range(players)]

    @property
    def has_presses(self) -> bool:
        return any(press for events in self._events for _, press in events)

    def press(self, key: str, given: Input) -> None:
        if given == WAIT:
            given = Input.press("wait")
        for events, part in zip(self._events, given.parts, strict=False):
            if part.held:
                events.append((key, part._replace(pressed=part.held)))

    def release(self, key: str) -> None:
        for events in self._events:
            events.append((key, None))

    def release_all(self) -> None:
        """Let go of everything, once the presses that are waiting have been played."""
        for events, down in zip(self._events, self._down, strict=True):
            events.extend([(key, None) for key in {*down, *(key for key, _ in events)}])

    def clear(self) -> None:
        for events, down in zip(self._events, self._down, strict=True):
            events.clear()
            down.clear()

    def take(self) -> Input:
        first = self._take(0)
        if first.pressed and first.pressed[0] in RESERVED:
            return Input() if first.pressed == ("wait",) else first
        return Input.together([first, *map(self._take, range(1, len(self._events)))])

    def _take(self, index: int) -> Input:
        events, down = self._events[index], self._down[index]
        while events:
            key, press = events.popleft()
            down.pop(key, None)
            if press and press.pressed[0] in RESERVED:
                return press
            if press:
                if not press.cell and not press.valued:  # an action with a cell or a value is never held
                    down[key] = press.pressed[0]
                return press._replace(held=tuple(dict.fromkeys((*down.values(), *press.pressed))))
        return Input((), tuple(dict.fromkeys(down.values())))
