"""Finds a game's files, and keeps what was read from them until they are saved anew."""

import os
import sys
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from tilewright.core.files.root import Root, note_read, refuse_outside

T = TypeVar("T")

NAMED: set[Path] = set()
"""Every file that a look has named, read or not."""

_read: dict[tuple[Any, ...], tuple[Any, set[Path]]] = {}
"""Each value, with the files that it was read from."""


def beside(module_file: str | None, path: str | os.PathLike[str]) -> Path:
    """A relative path counts from the folder of the module that gives it, wherever the game is run from."""
    whole = (Path(module_file).parent / path if module_file else Path(path)).absolute()
    NAMED.add(whole)
    return whole


def beside_caller(path: str | os.PathLike[str]) -> Path:
    """A look may have built the path from a setting of a stranger's level, so the current root must allow it."""
    whole = beside(sys._getframe(2).f_globals.get("__file__"), path)
    refuse_outside(whole)
    return whole


def beside_class(kind: type, attribute: str, path: Path) -> Path:
    home = next((base for base in kind.__mro__ if attribute in vars(base)), kind)
    return beside(getattr(sys.modules.get(home.__module__), "__file__", None), path)


def cached(read: Callable[..., T], path: Path, *more: Hashable) -> T:
    """These are the game's own files, so they are read whatever level is being opened."""
    key = (read, path, *more)
    if key not in _read:
        with Root().reading() as files:
            _read[key] = read(path, *more), files | {path}
    found: T = _read[key][0]
    note_read(*_read[key][1])
    return found


def files_read() -> set[Path]:
    return {key[1] for key in _read}


@contextmanager
def read_afresh() -> Iterator[None]:
    """If that fails, or what is done inside does, all stays as it was."""
    kept = dict(_read)
    _read.clear()
    try:
        for key in kept:
            cached(*key)
        yield
    except Exception:
        _read.update(kept)
        raise
