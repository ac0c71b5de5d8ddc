"""Where the player's files last. On the desktop that is their folder, and in a browser its database."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from tilewright.core.errors import InputError
from tilewright.core.files.changes import whole_change

T = TypeVar("T")
Refused = Callable[[InputError], object]


class Store:
    """A change of several files happens whole or not at all, and the files that are read are those that are stored."""

    can_be_browsed = True
    """The player can reach the files, so a path means something, and they can get back one that is set aside."""

    def change(self, work: Callable[[], T], stored: Callable[[T], object], refused: Refused) -> None:
        """`work` writes and removes files. If it raises, they are all as they were.

        `stored` gets its result once the change will last. A browser says so only later, and may also call `refused`
        then, with the files as they were.
        """
        with whole_change() as paths:
            result = work()
        self._keep(paths, partial(stored, result), refused)

    def _keep(self, paths: set[Path], stored: Callable[[], object], refused: Refused) -> None:
        stored()
