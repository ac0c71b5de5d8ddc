"""Care that reading and writing share: no output replaces an input, and a file in use is waited for.

What comes from a stranger is read only within its own folder.
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar

from tilewright.errors import InputError

T = TypeVar("T")

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4) if sys.platform == "win32" else ()
_inputs: ContextVar[set[Path] | None] = ContextVar("inputs", default=None)
_confine: ContextVar[tuple[Path, list[InputError]] | None] = ContextVar("confine", default=None)


def patiently(work: Callable[[], T]) -> T:
    """On Windows, access is denied for as long as a virus scanner or another window has the file open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return work()
        time.sleep(pause)
    return work()


@contextmanager
def guarding_inputs() -> Iterator[set[Path]]:
    """Inside, each file that is read is noted for `refuse_input`."""
    inputs: set[Path] = set()
    token = _inputs.set(inputs)
    try:
        yield inputs
    finally:
        _inputs.reset(token)


def note_input(path: Path) -> None:
    if (inputs := _inputs.get()) is not None:
        inputs.add(path)


def refuse_input(output: Path) -> None:
    """Under any of its names: a link, another spelling, another letter case."""
    for path in _inputs.get() or ():
        with suppress(OSError, ValueError):
            if os.path.isfile(output) and output.samefile(path):  # noqa: PTH113 (False for an impossible name)
                raise InputError(f"{output}: is an input of this command, and is left as it is; choose another name")


@contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    """Inside, `refuse_outside` holds for each file that is read. A refusal that a reader gets past comes at the end."""
    token = _confine.set((folder.resolve(), refusals := list[InputError]()))
    try:
        yield
        if refusals:
            raise refusals[0]
    finally:
        _confine.reset(token)


def refuse_outside(path: Path) -> None:
    """By its name alone, since on Windows even to look at a path may call another machine."""
    if (confine := _confine.get()) and not Path(os.path.abspath(path)).is_relative_to(confine[0]):  # noqa: PTH100
        confine[1].append(InputError(f"{path}: points outside its folder; move the file in, and name it from there"))
        raise confine[1][-1]
