"""Saves a draft. Where saving in place would lose something, it saves a copy and says why."""

import copy
import tempfile
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path

from tilewright.app.editor.draft import Draft
from tilewright.app.editor.extension import extensions_of
from tilewright.app.editor.map_files import MapFiles
from tilewright.app.editor.recovery import digest_of
from tilewright.app.sharing.bundles import copy_into
from tilewright.core.files.atomic import write_atomically
from tilewright.core.files.changes import files_at
from tilewright.core.files.documents import has_comments, parse_json
from tilewright.core.files.text import decode, read_bytes
from tilewright.core.settings import fields_of
from tilewright.levels.formats import SUFFIXES, read_level
from tilewright.levels.json.level import legend_and_rows, level_document, level_text
from tilewright.levels.model import Level
from tilewright.levels.sharing.entries import zip_of
from tilewright.levels.tiled.writer import obstacle, tmx_text
from tilewright.session.setup import Setup


class Saver:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.content = self._original = _content_of(draft.path)
        """What the file held when it was last read or written; and when it was opened."""
        self._map_files = MapFiles(draft)
        self._is_outdated = False
        tiled = None if draft.first.level.scenery else draft.first.level.tiled
        self._obstacle = ""
        if tiled:
            self._obstacle = obstacle(tiled)
        elif has_comments(decode(self.content or b"", draft.path)):
            self._obstacle = "its comments would be lost"
        self._is_tiled = bool(tiled) or draft.path.suffix.lower() != ".json"
        if tiled and self._obstacle:
            self._original = None

    @property
    def other_suffix(self) -> str:
        return ".json" if self._is_tiled else ".tmx"

    @property
    def base(self) -> str:
        """A digest of the file that the draft was made from."""
        return "" if self._is_outdated else digest_of(self.content)

    def leave_file_alone(self) -> None:
        """The draft was made from an earlier version of the file, so it must not replace what is there now."""
        self._is_outdated = True

    def checkpoint(self) -> Callable[[], None]:
        """A function that takes the saver back to now, for a save that the store has not taken."""
        own = vars(self) | {"_map_files": copy.copy(self._map_files)}
        path, saved = self._draft.path, self._draft.saved

        def go_back() -> None:
            vars(self).update(own)
            self._draft.path, self._draft.saved = path, saved

        return go_back

    def save(self) -> str:
        """Returns what to tell the designer."""
        draft, path, reason = self._draft, self._draft.path, self._obstacle
        if self._is_outdated:
            reason = "it has changed since these changes were made"
        elif not reason and _content_of(path) not in (self.content, None):
            reason = "it was changed by another program"
        target = path.with_suffix(".tmx") if self._is_tiled and path.suffix.lower() != ".tmx" else path
        if reason or (target != path and target.exists()):
            target = _unused(target, "edited")
            self._map_files.let_go()  # they belong to the level that stays as it was
        level, told = self._map_files.save(draft.level())
        self.content = self._write(level, target, self._original)
        draft.path, draft.saved, self._obstacle, self._is_outdated = target, draft.now, "", False
        if reason:
            told.insert(0, f"Saved a copy as {target.name}. {path.name} is as it was, since {reason}.")
        else:
            told.insert(0, f"Saved {target.name}.")
        if len(draft.winning_solutions()) < len(draft.now.level.solutions):
            told.append("A stored solution no longer wins.")
        return " ".join(told)

    def export(self) -> Path:
        """A copy in the other format. Its name is its own, or lists would take it for the level."""
        target = _unused(self._draft.path.with_suffix(self.other_suffix), "copy")
        self._write(self._map_files.as_copy(self._draft.level()), target, None)
        return target

    def export_whole(self) -> bytes:
        """A zip of the map for Tiled and all that it names, for a player who cannot reach the level's folder."""
        draft = self._draft
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            path = copy_into(folder, draft.setup())
            twin = Draft(draft.game, path, read_level(path))
            Saver(twin)._write(twin.level(), path.with_suffix(".tmx"), None)
            path.unlink()
            return zip_of({file.relative_to(folder).as_posix(): file.read_bytes() for file in files_at(folder)})

    def _write(self, level: Level, target: Path, earlier: bytes | None) -> bytes:
        draft = self._draft
        if target.suffix.lower() == ".tmx":
            own, drawn = _pictures_for_tiled(draft.setup(), target)
            text = tmx_text(
                level,
                target,
                earlier,
                self._tileset_beside(target),
                fields_of(draft.game.settings),
                own,
                drawn,
            )
        else:
            text = self._as_json(level, target, earlier)
        write_atomically(target, text.encode())
        return text.encode()

    def _as_json(self, level: Level, target: Path, earlier: bytes | None) -> str:
        assert level.map is not None
        written = self._draft.first.level.written or {}
        legend, rows = legend_and_rows(level.map, written.get("legend", {}))
        is_implied = level.title == target.stem and written.get("title") != level.title
        document = level_document(replace(level, map=None, tiled=None, title="" if is_implied else level.title))
        old = parse_json(decode(earlier or b"{}", target), target)
        link = {"$schema": old["$schema"]} if "$schema" in old else {}
        solutions = {"solutions": document.pop("solutions")} if level.solutions else {}
        return level_text({**link, **document, "legend": legend, "map": rows, **solutions})

    def _tileset_beside(self, target: Path) -> str | None:
        """The game's tileset is copied next to the map, so that the folder can be moved or shared."""
        game = self._draft.game
        if not game.levels:
            return None
        shipped = game.levels / "tiled" / f"{game.name}.tsx"
        if not shipped.exists():
            return None
        pairs = [(source, target.with_name(source.name)) for source in (shipped, shipped.with_suffix(".png"))]
        if not pairs[0][1].exists():
            if pairs[1][1].exists() and pairs[1][1].read_bytes() != pairs[1][0].read_bytes():
                return None  # someone's own picture has the name
            for source, beside in reversed(pairs):
                write_atomically(beside, source.read_bytes())
        return shipped.name


def _pictures_for_tiled(setup: Setup, target: Path) -> tuple[dict[str, str], dict[str, str]]:
    own, drawn = dict[str, str](), dict[str, str]()
    for extension in extensions_of(setup):
        its_own, its_drawn = extension.pictures_for_tiled(setup, target)
        own |= its_own
        drawn |= its_drawn
    return own, drawn


def _content_of(path: Path) -> bytes | None:
    return read_bytes(path) if path.exists() else None


def _unused(path: Path, label: str) -> Path:
    names = (path.with_stem(f"{path.stem}-{label}{number if number > 1 else ''}") for number in count(1))
    return next(name for name in names if not any(name.with_suffix(suffix).exists() for suffix in SUFFIXES))
