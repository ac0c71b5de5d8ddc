"""Installs, removes and writes collections."""

import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from tilewright.app.sharing.bundles import bundle_of, file_of
from tilewright.core.errors import InputError, on_warning, quote, suggest, warn
from tilewright.core.files.atomic import remove
from tilewright.core.files.changes import files_at, note_change
from tilewright.core.files.root import Root, whole_path
from tilewright.core.files.text import cause
from tilewright.graphics.look_loading import look_for
from tilewright.levels.formats import SUFFIXES, is_level, read_level
from tilewright.levels.model import Level
from tilewright.levels.sharing.collections import (
    MANIFEST,
    ORDER,
    Collection,
    Manifest,
    folder_of,
    installed,
    manifest_text,
    order_text,
    read_manifest,
)
from tilewright.levels.sharing.entries import Files, write_files, zip_of
from tilewright.levels.sharing.unpacking import Unpacked, collection_files
from tilewright.levels.sharing.untrusted import checked_whole
from tilewright.session.catalog import chapters_in, find_game, listed_name
from tilewright.session.progress.conversion import convert_folder
from tilewright.session.session import Session
from tilewright.session.setup import Setup

_KEYS_OF_A_LEVEL = ("game", "map", "rules", "settings", "solutions")
"""In a collection a level need not name its game. No pack, theme or sprite sheet has any of these keys."""


class Arrival(Unpacked):
    """A collection in a temporary folder, on its way in."""

    def __init__(self, source: Path) -> None:
        super().__init__(source, collection_files(source))

    def rival(self) -> Collection | None:
        """The installed collection that this one would replace, if that is by another author."""
        with self.named():
            arriving = read_manifest(self.folder / MANIFEST)
        for one in installed(str(arriving.game)):
            if one.manifest.name == arriving.name and one.manifest.signature != arriving.signature:
                return one
        return None

    def install(self, *, replace_rival: bool = False) -> tuple[Collection, int]:
        """Replace any collection of this name, but only if every level loads. Returns the collection and its size."""
        rival = None if replace_rival else self.rival()
        if rival:
            raise InputError(
                f"{self.source}: {rival.description} is installed under the same name, and is left as it is; "
                "give --replace to replace it"
            )
        with closing(self), self.named(), self._told_plainly():
            manifest = read_manifest(self.folder / MANIFEST)
            order = self._order(self._levels(manifest))
        target = folder_of(str(manifest.game)) / manifest.name
        _replace(target, self.files | {ORDER: order_text(order)})
        convert_folder()
        return Collection(manifest, target), len(order)

    def _levels(self, manifest: Manifest) -> list[str]:
        """The names of its levels. A level that will not be listed is named in a warning."""
        try:
            game = find_game(str(manifest.game))
        except InputError as error:
            raise InputError(f"{self.folder / MANIFEST}: {error}") from None
        root = Root(self.folder, confined=True)
        paths = [path for path in sorted(self.folder.glob("*.*")) if path.suffix.lower() in SUFFIXES]
        found = [checked_whole(read_level(path, root)) for path in paths if is_level(path, _KEYS_OF_A_LEVEL)]
        levels = self._without_parts(found)
        if not levels:
            raise InputError(f"{self.folder}: has no level beside its {MANIFEST}")
        stems = Counter(listed_name(path.stem) for path in paths)
        for level in levels:
            if stems[listed_name(level.name)] > 1:
                raise InputError(f"{level.source}: another file has this name, but for its ending; rename one")
            if len(level.name.splitlines()) > 1 or not level.name.strip():
                raise InputError(f"{level.source}: this name cannot stand in a list of levels; rename the file")
            setup = Setup.of(game, level)
            setup.check_confined()
            look_for(Session.from_setup(setup))
        self._warn_of_levels_in_subfolders({part for level in found for part in _parts_of(level)})
        return [listed_name(level.name) for level in levels]

    def _without_parts(self, levels: list[Level]) -> list[Level]:
        """A file that is a further map or the scenery of a level is no level itself, unless `order.txt` names it."""
        ordered = chapters_in(self.folder)
        every_part = {part for level in levels for part in _parts_of(level)}
        # Levels that are only each other's maps have no level over them, and so all stay.
        parts = {part for level in levels if _path_of(level) not in every_part for part in _parts_of(level)}
        kept = []
        for level in levels:
            path = _path_of(level)
            if path not in parts or listed_name(path.stem) in ordered or listed_name(path.name) in ordered:
                kept.append(level)
            elif level.game and level.written is not None:
                warn(
                    f"{level.source}: is a further map of a level, so it is not listed; to list it, name it in {ORDER}"
                )
        return kept

    def _warn_of_levels_in_subfolders(self, parts: set[Path]) -> None:
        for path in sorted(self.folder.glob("*/**/*.*")):
            if path.suffix.lower() in SUFFIXES and path not in parts and self._names_a_game(path):
                warn(f"{path}: is in a subfolder, so it is not listed; move it beside {MANIFEST}")

    def _names_a_game(self, path: Path) -> bool:
        with suppress(InputError), on_warning(lambda message: None):
            return is_level(path) and bool(read_level(path, Root(self.folder, confined=True)).game)
        return False

    def _order(self, names: list[str]) -> dict[str, str]:
        """Each level's chapter, in playing order."""
        order = {}
        for line, chapter in chapters_in(self.folder).items():
            name = line if line in names else listed_name(line.rpartition(".")[0])
            if name in names:
                order[name] = chapter
            else:
                warn(f"{self.folder / ORDER}: there is no level {quote(line)}; {suggest(line, names)}")
        rest = "More" if any(order.values()) else ""
        return order | {name: rest for name in names if name not in order}

    @contextmanager
    def _told_plainly(self) -> Iterator[None]:
        said: list[str] = []
        with on_warning(said.append):
            yield
        for message in dict.fromkeys(said):
            warn(message.replace(str(self.folder), str(self.source)))


def _path_of(level: Level) -> Path:
    return whole_path(Path(level.source))


def _parts_of(level: Level) -> set[Path]:
    """The files of its further maps and of its scenery."""
    maps = [level, *level.maps.values()]
    paths = {_path_of(one) for one in maps} | {whole_path(one.tiled.part.path) for one in maps if one.tiled}
    return paths - {_path_of(level)}


def uninstall(name: str) -> Collection:
    """`words/caves` tells apart two games' collections of one name. What was won in it is remembered."""
    every = {f"{one.manifest.game}/{one.manifest.name}": one for one in installed()}
    wanted = listed_name(name)
    found = [whole for whole, one in every.items() if wanted in (whole, one.manifest.name)]
    if not found:
        known = [one.manifest.name for one in every.values()]
        raise InputError(f"no collection {quote(name)} is installed; {suggest(name, known)}")
    if len(found) > 1:
        raise InputError(f"{quote(name)} is a collection of several games; write {' or '.join(found)}")
    remove(every[found[0]].folder)
    return every[found[0]]


def zipped(manifest: Manifest, levels: Iterable[tuple[Setup, str]]) -> bytes:
    """A collection of these levels, each with its chapter."""
    files, order = {MANIFEST: manifest_text(manifest)}, dict[str, str]()
    for setup, chapter in levels:
        bundle = bundle_of(setup)
        stem = listed_name(bundle.name)
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        name = next(name for name in names if f"{name}.json" not in files)
        files |= {f"{name}.json": file_of(bundle), **bundle.files}
        order[name] = chapter
    return zip_of(files | {ORDER: order_text(order)})


def _replace(target: Path, files: Files) -> None:
    """By renaming whole folders, so that not even a crash leaves a mix of two versions."""
    new, old = (target.with_name(f".{target.name}.{label}") for label in ("new", "old"))
    try:
        if old.exists() and not target.exists():  # an update was cut off between its two renames
            old.rename(target)
        for leftover in (new, old):
            shutil.rmtree(leftover, ignore_errors=True)
        write_files(files, new)
        note_change(*files_at(target), *(target / name for name in files))
        if target.exists():
            target.rename(old)
        try:
            new.rename(target)
        except OSError:
            if old.exists():
                old.rename(target)
            raise
        shutil.rmtree(old, ignore_errors=True)
    except OSError as error:
        raise InputError(f"{target}: cannot be written: {cause(error)}") from None
    finally:
        shutil.rmtree(new, ignore_errors=True)
