"""Takes a loss back by itself, in a look that `rewinds`."""

from tilewright.core.input import UNDO, Input
from tilewright.session.session import Session

_AFTER_SECONDS = 0.4
_DOOMED_TICKS = 20


class Rewind:
    def __init__(self) -> None:
        self._waited = 0.0
        self._idle_ticks: int | None = None
        """Since the last undo, for as long as the player has done nothing."""

    def follow(self, given: Input) -> None:
        self._waited = 0
        if given == UNDO:
            self._idle_ticks = 0
        elif self._idle_ticks is not None:
            self._idle_ticks = None if given.held else self._idle_ticks + 1

    def is_coming(self, session: Session) -> bool:
        """Whether a loss is about to be undone. It is not if the loss would come again by itself."""
        doomed = self._idle_ticks is not None and self._idle_ticks < _DOOMED_TICKS
        return session.status == "lost" and session.can_undo and not doomed

    def is_due_after(self, seconds: float) -> bool:
        self._waited += seconds
        return self._waited >= _AFTER_SECONDS
