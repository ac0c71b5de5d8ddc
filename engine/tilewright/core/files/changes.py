"""Makes a change of several files happen whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from tilewright.core.files.access import retry_while_locked
from tilewright.core.files.root import whole_path


class Content(NamedTuple):
    data: bytes
    time: float
    """When it was written, in seconds."""


_before: ContextVar[dict[Path, Content | None] | None] = ContextVar("before", default=None)


@contextmanager
def whole_change() -> Iterator[set[Path]]:
    """If anything inside fails, every file is put back as it was. Else it ends with the set of those that changed."""
    before: dict[Path, Content | None] = {}
    changed: set[Path] = set()
    token = _before.set(before)
    try:
        yield changed
    except BaseException:
        # Files that were added go first, since they may have filled the disk.
        for path, content in sorted(before.items(), key=lambda entry: entry[1] is not None):
            with suppress(OSError):
                if content_of(path) != content:
                    set_content(path, content)
        raise
    finally:
        _before.reset(token)
    changed.update(path for path, content in before.items() if content or os.path.isfile(path))


def note_change(*paths: Path) -> None:
    """Whatever writes, renames or removes a file calls this first."""
    before = _before.get()
    if before is not None:
        for path in map(whole_path, paths):
            if path not in before:
                before[path] = content_of(path)


def content_of(path: Path) -> Content | None:
    return Content(retry_while_locked(path.read_bytes), path.stat().st_mtime) if os.path.isfile(path) else None


def set_content(path: Path, content: Content | None) -> None:
    """With None, the file is removed."""
    if content is None:
        path.unlink(missing_ok=True)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.data)
    os.utime(path, (content.time, content.time))


def files_at(path: Path) -> list[Path]:
    """The file itself, or all that are in the folder."""
    return [one for one in (path, *path.rglob("*")) if one.is_file()]
