"""Repeats the action of a key that is held down."""

_FIRST_AFTER, _THEN_EVERY = 0.24, 0.12


class KeyRepeat:
    def __init__(self) -> None:
        self._held: tuple[str, str] | None = None
        self._due = 0.0

    def start(self, key: str, action: str, now: float) -> None:
        self._held, self._due = (key, action), now + _FIRST_AFTER

    def stop(self) -> None:
        self._held = None

    def release(self, key: str) -> None:
        if self._held and self._held[0] == key:
            self.stop()

    def take(self, now: float) -> tuple[str, str] | None:
        """The key and its action, if it is time to repeat them."""
        if not self._held or now < self._due:
            return None
        self._due = now + _THEN_EVERY
        return self._held
