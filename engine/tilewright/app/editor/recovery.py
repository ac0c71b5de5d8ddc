"""Keeps unsaved changes in a hidden file beside the level, for an editor that is ended from outside.

Each editor writes a file of its own, and removes only that and the one that it went on from.
"""

import glob
import hashlib
import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tilewright.app.editor.draft import Draft, Version
from tilewright.core.errors import InputError
from tilewright.core.files.atomic import remove, write_atomically
from tilewright.core.files.documents import read_json
from tilewright.core.maps import MAIN
from tilewright.levels.formats import root_for
from tilewright.levels.json.level import level_document, level_from, level_text
from tilewright.levels.model import Level

_BASE = "$base"
"""Beside the level's own keys: a digest of the file that the changes were made to."""

_Stamp = tuple[int, int]


class Unsaved(NamedTuple):
    """What another editor has left."""

    path: Path
    level: Level
    base: str | None
    """The base is None in a file from before editors noted it."""

    def is_based_on(self, level: Path, content: bytes | None) -> bool:
        """False if the level's file has changed since these changes were made to it."""
        if self.base is None:
            return _stamp(level)[0] <= _stamp(self.path)[0]
        return content is None or self.base == digest_of(content)


def unsaved_files(level: Path) -> list[Path]:
    """The latest first."""
    with suppress(OSError, ValueError):
        return sorted(level.parent.glob(f".{glob.escape(level.name)}.unsaved*"), key=_stamp, reverse=True)
    return []


def read_unsaved(path: Path, level: Path) -> Unsaved:
    """A file that cannot be read raises `InputError`."""
    document = read_json(path)
    base = document.pop(_BASE, None) if isinstance(document, dict) else None
    found = level_from(document, name=level.stem, source=str(path), folder=level.parent, root=root_for(level))
    return Unsaved(path, found, base)


def digest_of(content: bytes | None) -> str:
    return hashlib.blake2b(content or b"", digest_size=8).hexdigest()


class Recovery:
    """`base` gives the digest of what the draft was made from."""

    def __init__(self, draft: Draft, base: Callable[[], str]) -> None:
        self._draft, self._base = draft, base
        self._token = secrets.token_hex(4)
        self.path = self._own_path()
        self._kept: Version | None = None
        self._taken_over: tuple[Path, _Stamp] | None = None

    def take_over(self, path: Path) -> None:
        """Remove that file once its changes are in this editor's own, unless its editor is still open and edits on."""
        self._taken_over = path, _stamp(path)

    def keep(self) -> None:
        """Another editor may have taken the file over; it is then written anew."""
        draft = self._draft
        if draft.now == draft.saved:
            self.discard()
        elif draft.now is not self._kept or not self.path.exists():
            write_atomically(self.path, self._text().encode())
            self._kept = draft.now
        if self._taken_over and _stamp(self._taken_over[0]) == self._taken_over[1]:
            self._remove(self._taken_over[0])
        self._taken_over = None

    def discard(self) -> None:
        if os.path.exists(self.path):
            self._remove(self.path)
        self._kept, self.path = None, self._own_path()

    def forget(self) -> None:
        """The last write was taken back, so the next `keep` writes again."""
        self._kept = None

    def _text(self) -> str:
        level = self._draft.level()
        if not level.scenery:  # a Tiled map's own has been moved in the file by as much as was saved
            (x, y), (saved_x, saved_y) = level.scenery_at, self._draft.saved.boards[MAIN].scenery_at
            level = replace(level, scenery_at=(x - saved_x, y - saved_y))
        return level_text({_BASE: self._base(), **level_document(level)})

    def _own_path(self) -> Path:
        return self._draft.path.with_name(f".{self._draft.path.name}.unsaved-{self._token}")

    def _remove(self, path: Path) -> None:
        with suppress(InputError):
            remove(path)


def _stamp(path: Path) -> _Stamp:
    try:
        facts = path.stat()
    except OSError:
        return 0, 0
    return facts.st_mtime_ns, facts.st_size
