"""Progress of a long run, on stderr."""

import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from tilewright.core.errors import printable

if TYPE_CHECKING:
    from rich.status import Status


class Progress:
    """A spinner and a line on a terminal; a line every few seconds elsewhere. A short run shows nothing."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 1
        self._status: Status | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._status:
            self._status.stop()

    def show(self, text: Callable[[], str]) -> None:
        now = time.monotonic()
        if now < self._due:
            return
        from rich.console import Console  # only now: it takes as long to load as the engine does
        from rich.text import Text

        line, on_terminal = Text(printable(text())), sys.stderr.isatty()
        self._due = now + (0.25 if on_terminal else 5)
        if not on_terminal:
            Console(stderr=True, soft_wrap=True).print(line)
        elif self._status:
            self._status.update(line)
        else:
            self._status = Console(stderr=True).status(line, refresh_per_second=4)
            self._status.start()
