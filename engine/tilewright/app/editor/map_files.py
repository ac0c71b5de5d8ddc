"""Saves each further map that has a file of its own back into that file."""

import copy
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tilewright.app.editor.boards import Board
from tilewright.app.editor.draft import Draft
from tilewright.core.errors import InputError
from tilewright.core.files.atomic import write_atomically
from tilewright.core.files.documents import has_comments, parse_json
from tilewright.core.files.text import decode, read_bytes
from tilewright.core.values import lower_keys
from tilewright.levels.json.level import legend_and_rows, level_text
from tilewright.levels.model import Level
from tilewright.levels.tiled.writer import obstacle, with_things


class _MapFile:
    def __init__(self, path: Path, level: Level, board: Board) -> None:
        self.path, self.level, self.board = path, level, board
        self.content = self.original = read_bytes(path)
        """What the file held when it was last read or written; and when it was opened."""

    @property
    def is_tiled(self) -> bool:
        return self.level.written is None

    def obstacle(self) -> str:
        """Why the file cannot be written without a loss, if it cannot."""
        with suppress(InputError):  # a file that is gone is written again
            if read_bytes(self.path) != self.content:
                return "it was changed by another program"
        if self.is_tiled:
            assert self.level.tiled
            return obstacle(self.level.tiled)
        return "its comments would be lost" if has_comments(decode(self.original, self.path)) else ""

    def write(self, board: Board) -> None:
        level = board.as_map_of(self.level)
        text = with_things(level, self.path, self.original) if self.is_tiled else self._as_json(level)
        write_atomically(self.path, text.encode())
        self.content, self.board = text.encode(), board

    def _as_json(self, level: Level) -> str:
        """All else that the file holds stays, since it may be a level in its own right."""
        assert level.map is not None
        document = lower_keys(parse_json(decode(self.original, self.path), self.path), str(self.path))
        document["legend"], document["map"] = legend_and_rows(level.map, document.get("legend") or {})
        if self.level.scenery and (any(level.scenery_at) or "scenery_at" in document):
            document["scenery_at"] = list(level.scenery_at)
        return level_text(document)


class MapFiles:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._files: dict[str, _MapFile] = {}
        """By the path that the level has for each."""
        self._may_write = True
        for name, board in draft.now.boards.items():
            if board.file:
                further = draft.first.level.maps[name]
                self._files[board.file] = _MapFile(Path(further.source), further, board)

    def __copy__(self) -> "MapFiles":
        twin = MapFiles.__new__(MapFiles)
        twin._draft, twin._may_write = self._draft, self._may_write
        twin._files = {name: copy.copy(file) for name, file in self._files.items()}
        return twin

    def let_go(self) -> None:
        """From now on no file is written, and a map that changes is kept in the level."""
        self._may_write = False

    def as_copy(self, level: Level) -> Level:
        """The level as a copy of it names its maps: by their files where those are up to date, and else in place."""
        sources = dict(level.map_sources)
        for name, board in self._draft.now.boards.items():
            file = self._files.get(board.file)
            if file:
                sources[name] = board.file if board.rows == file.board.rows else board.in_place(level.maps[name].map)
        return replace(level, map_sources=sources)

    def save(self, level: Level) -> tuple[Level, list[str]]:
        """Writes those that have changed. Returns the level as it then names its maps, and what to tell the designer.

        A map whose file cannot take it is kept in the level itself.
        """
        told = []
        for name, board in self._draft.now.boards.items():
            file = self._files.get(board.file)
            if file is None or board.rows == file.board.rows or not self._may_write:
                continue
            reason = self._obstacle(file, board)
            if reason:
                told.append(f"The map {name} is now in the level, and {file.path.name} is as it was: {reason}.")
            else:
                file.write(board)
        return self.as_copy(level), told

    def _obstacle(self, file: _MapFile, board: Board) -> str:
        others = (one for one in self._draft.now.boards.values() if one.file == board.file)
        if any(one.rows != board.rows for one in others) or file.path.resolve() == self._draft.path.resolve():
            return "another map is read from it too"
        return file.obstacle()
