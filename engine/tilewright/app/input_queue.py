"""Turns key events, which come at any time, into one input for each tick."""

from collections import deque

from tilewright.core.input import RESERVED, Input


class InputQueue:
    """No press is lost or reordered: however many arrive in one frame, each gets a tick of its own."""

    def __init__(self) -> None:
        self._events: deque[tuple[str, str | None]] = deque()
        self._down: dict[str, str] = {}

    def press(self, key: str, action: str) -> None:
        self._events.append((key, action))

    def release(self, key: str) -> None:
        self._events.append((key, None))

    def release_all(self) -> None:
        """Let go of everything, once the presses that are waiting have been played."""
        for key in {*self._down, *(key for key, _ in self._events)}:
            self.release(key)

    def clear(self) -> None:
        self._events.clear()
        self._down.clear()

    def take(self) -> Input:
        while self._events:
            key, action = self._events.popleft()
            self._down.pop(key, None)
            if action in RESERVED:
                return Input() if action == "wait" else Input.press(str(action))
            if action:
                self._down[key] = action
                return Input((action,), self._held())
        return Input((), self._held())

    def _held(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._down.values()))
