"""Progress of a long run, on stderr."""

import sys
import time
from collections.abc import Callable
from typing import Self

from tilewright.errors import printable


class Progress:
    """One line that is rewritten on a terminal; a line every few seconds elsewhere. A short run shows nothing."""

    def __init__(self) -> None:
        self._on_terminal = sys.stderr.isatty()
        self._every = 0.25 if self._on_terminal else 5.0
        self._due = time.monotonic() + 1
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            print(" " * self._width, end="\r", file=sys.stderr)

    def show(self, text: Callable[[], str]) -> None:
        if (now := time.monotonic()) >= self._due:
            self._due, line = now + self._every, printable(text())
            if self._on_terminal:
                self._width = max(self._width, len(line))
            print(line.ljust(self._width), end="\r" if self._on_terminal else "\n", file=sys.stderr, flush=True)
