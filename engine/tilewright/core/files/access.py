"""Care that reading and writing share: no output replaces an input, and a file in use is waited for."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar

from tilewright.core.errors import InputError

T = TypeVar("T")

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4) if sys.platform == "win32" else ()
_inputs: ContextVar[set[Path] | None] = ContextVar("inputs", default=None)


def retry_while_locked(work: Callable[[], T]) -> T:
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


def note_input(*paths: Path) -> None:
    inputs = _inputs.get()
    if inputs is not None:
        inputs.update(paths)


def refuse_input(output: Path, inputs: Iterable[Path] | None = None) -> None:
    """Under any of its names: a link, another spelling, another letter case. By default, of the files noted."""
    if not os.path.isfile(output):
        return
    for path in inputs if inputs is not None else _inputs.get() or ():
        with suppress(OSError, ValueError):
            if output.samefile(path):
                raise InputError(f"{output}: is an input of this command, and is left as it is; choose another name")
