"""Saves a draft. Where saving in place would lose something, it saves a copy and says why."""

import os
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from tilewright.core.settings import fields_of
from tilewright.editing.draft import Draft
from tilewright.editing.drawn_words import drawn_words
from tilewright.files.atomic import write_atomically
from tilewright.files.documents import has_comments, parse_json
from tilewright.files.text import decode, read_bytes
from tilewright.levels.json_level import legend_and_rows, level_document, level_text
from tilewright.levels.tmx_writer import obstacle, tmx_text
from tilewright.session.setup import Setup


class Saver:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._content = self._original = _content_of(draft.path)
        """What the file held when it was last read or written; and when it was opened."""
        tiled = None if draft.first.level.scenery else draft.first.level.tiled
        self._obstacle = (
            obstacle(tiled)
            if tiled
            else "its comments would be lost" * has_comments(decode(self._content or b"", draft.path))
        )
        self._is_tiled = bool(tiled) or draft.path.suffix.lower() != ".json"
        if tiled and self._obstacle:
            self._original = None

    @property
    def other_suffix(self) -> str:
        return ".json" if self._is_tiled else ".tmx"

    def save(self) -> str:
        """Returns what to tell the designer."""
        draft, path = self._draft, self._draft.path
        reason = self._obstacle or "it was changed by another program" * (
            _content_of(path) not in (self._content, None)
        )
        target = path.with_suffix(".tmx") if self._is_tiled and path.suffix.lower() != ".tmx" else path
        if reason or (target != path and target.exists()):
            target = _unused(target, "edited")
        self._content = self._write(target, self._original)
        draft.path, draft.saved, self._obstacle = target, draft.now, ""
        told = (
            f"Saved a copy as {target.name}. {path.name} is as it was, since {reason}."
            if reason
            else f"Saved {target.name}."
        )
        stale = len(draft.now.level.solutions) - len(draft.winning_solutions())
        return told + " A stored solution no longer wins." * bool(stale)

    def export(self) -> Path:
        """A copy in the other format."""
        target = self._draft.path.with_suffix(self.other_suffix)
        self._write(target := _unused(target, "copy") if target.exists() else target, None)
        return target

    def _write(self, target: Path, earlier: bytes | None) -> bytes:
        draft = self._draft
        level = draft.level()
        if target.suffix.lower() == ".tmx":
            setup = draft.setup()
            text = tmx_text(
                level,
                target,
                earlier,
                self._tileset_beside(target),
                fields_of(draft.game.settings),
                _pictures(setup, target),
                drawn_words(setup, target),
            )
        else:
            assert level.map is not None
            legend, rows = legend_and_rows(level.map, (draft.first.level.written or {}).get("legend", {}))
            document = level_document(
                replace(level, map=None, tiled=None, title=level.title * (level.title != level.name))
            )
            link = {
                key: value
                for key, value in parse_json(decode(earlier or b"{}", target), target).items()
                if key == "$schema"
            }
            solutions = {"solutions": document.pop("solutions")} if level.solutions else {}
            text = level_text({**link, **document, "legend": legend, "map": rows, **solutions})
        write_atomically(target, data := text.encode())
        return data

    def _tileset_beside(self, target: Path) -> str | None:
        """The game's tileset is copied next to the map, so that the folder can be moved or shared."""
        game = self._draft.game
        if not game.levels or not (shipped := game.levels / "tiled" / f"{game.name}.tsx").exists():
            return None
        pairs = [(source, target.with_name(source.name)) for source in (shipped, shipped.with_suffix(".png"))]
        if not pairs[0][1].exists():
            if pairs[1][1].exists() and pairs[1][1].read_bytes() != pairs[1][0].read_bytes():
                return None  # someone's own picture has the name
            for source, copy in reversed(pairs):
                write_atomically(copy, source.read_bytes())
        return shipped.name


def _pictures(setup: Setup, target: Path) -> dict[str, str]:
    found = {}
    for word, meaning in setup.language.vocabulary.words.items() if setup.language else ():
        if meaning.picture and meaning.word == word and meaning.picture.is_file():
            with suppress(ValueError):  # it is on another drive
                found[word] = Path(os.path.relpath(meaning.picture, target.parent)).as_posix()
    return found


def _content_of(path: Path) -> bytes | None:
    return read_bytes(path) if path.exists() else None


def _unused(path: Path, label: str) -> Path:
    names = (path.with_stem(f"{path.stem}-{label}{number if number > 1 else ''}") for number in count(1))
    return next(name for name in names if not name.exists())
