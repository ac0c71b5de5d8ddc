"""Keeps unsaved changes in a hidden file beside the level, for an editor that is ended from outside."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tilewright.core.maps import MAIN
from tilewright.editing.draft import Draft, Version
from tilewright.files.atomic import set_aside, write_atomically
from tilewright.files.documents import read_json
from tilewright.levels.json_level import level_document, level_from, level_text
from tilewright.levels.model import Level


def recovery_path(level: Path) -> Path:
    return level.with_name(f".{level.name}.unsaved")


def unsaved_level(level: Path) -> Level | None:
    """What an earlier editor left, if anything. A file that cannot be read raises `InputError`."""
    if not os.path.isfile(path := recovery_path(level)):  # noqa: PTH113 (False for an impossible name)
        return None
    return level_from(read_json(path), name=level.stem, source=str(path), folder=level.parent)


class Recovery:
    """It removes only a file that it wrote or took over, so an offer that is left unanswered comes again."""

    def __init__(self, draft: Draft, changed: Callable[[Path], None]) -> None:
        self._changed = changed
        self._draft, self.path = draft, recovery_path(draft.path)
        self._kept: Version | None = None

    def take_over(self) -> None:
        self._kept = self._draft.now

    def keep(self) -> bool:
        """Whether there are unsaved changes."""
        draft = self._draft
        if draft.now == draft.saved:
            self.discard()
        elif draft.now is not self._kept:
            if self._kept is None and os.path.exists(self.path):  # noqa: PTH110 (as above)
                with suppress(OSError):
                    set_aside(self.path, "earlier")  # it is another editor's
            level = draft.level()
            if not level.scenery:  # a Tiled map's own has been moved in the file by as much as was saved
                (x, y), (saved_x, saved_y) = level.scenery_at, draft.saved.boards[MAIN].scenery_at
                level = replace(level, scenery_at=(x - saved_x, y - saved_y))
            write_atomically(self.path, level_text(level_document(level)).encode())
            self._changed(self.path)
            self._kept = draft.now
        return self._kept is not None

    def discard(self) -> None:
        if self._kept is not None:
            with suppress(OSError):
                self.path.unlink()
                self._changed(self.path)
        self._kept, self.path = None, recovery_path(self._draft.path)
