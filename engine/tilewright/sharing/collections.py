"""Installs, removes and writes collections."""

import io
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tilewright.core.settings import fields_of
from tilewright.errors import InputError, on_warning, quote, suggest, warn
from tilewright.files.access import confined_to
from tilewright.files.text import cause
from tilewright.levels.formats import SUFFIXES, is_level, read_level
from tilewright.session.catalog import chapters_in, find_game
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright.session.strangers import confined, named_from
from tilewright.sharing.parcels import file_of, parcel_of
from tilewright.sharing.unpacking import collection_files
from tilewright.storage.collections import (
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
from tilewright.storage.entries import Files, write_files
from tilewright.view.look import look_of


class Arrival:
    """A collection in a temporary folder, on its way in."""

    def __init__(self, source: Path) -> None:
        self._source, self._files = source, collection_files(source)
        self._scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self._scratch.name).resolve()
        with named_from(self.folder, str(source)):
            write_files(self._files, self.folder)

    def install(self) -> tuple[Collection, int]:
        """It takes the place of one of its name, and only if every level loads. Returns it, and how many it has."""
        with self._scratch, named_from(self.folder, str(self._source)), self._told_plainly():
            manifest = read_manifest(self.folder / MANIFEST)
            order = self._order(self._levels(manifest))
        _replace(target := folder_of(str(manifest.game)) / manifest.name, self._files | {ORDER: order_text(order)})
        return Collection(manifest, target), len(order)

    def _levels(self, manifest: Manifest) -> list[str]:
        try:
            game = find_game(str(manifest.game))
        except InputError as error:
            raise InputError(f"{self.folder / MANIFEST}: {error}") from None
        paths = [path for path in sorted(self.folder.glob("*.*")) if path.suffix.lower() in SUFFIXES]
        with confined_to(self.folder):
            levels = [
                confined(read_level(path), self.folder, fields_of(game.settings)) for path in paths if is_level(path)
            ]
        parts = {one.source for level in levels for one in level.maps.values()}
        parts |= {str(level.tiled.part.path) for level in levels if level.tiled and level.scenery}
        names = []
        for level in (one for one in levels if one.source not in parts):
            if (name := level.name.lower()) in names or [path.stem.lower() for path in paths].count(name) > 1:
                raise InputError(f"{level.source}: another file has this name, but for its ending; rename one")
            look_of(game)(Session.from_setup(Setup.of(game, level)))
            names.append(name)
        if not names:
            raise InputError(f"{self.folder}: has no level beside its {MANIFEST}")
        return names

    def _order(self, names: list[str]) -> dict[str, str]:
        """Each level's chapter, in playing order."""
        order = {}
        for line, chapter in chapters_in(self.folder).items():
            if (name := line if line in names else line.rpartition(".")[0]) in names:
                order[name] = chapter
            else:
                warn(f"{self.folder / ORDER}: there is no level {quote(line)}; {suggest(line, names)}")
        rest = "More" * any(order.values())
        return order | {name: rest for name in names if name not in order}

    @contextmanager
    def _told_plainly(self) -> Iterator[None]:
        said: list[str] = []
        with on_warning(said.append):
            yield
        for message in dict.fromkeys(said):
            warn(message.replace(str(self.folder), str(self._source)))


def uninstall(name: str) -> Collection:
    """`words/caves` tells apart two games' collections of one name. What was won in it is remembered."""
    every = {f"{one.manifest.game}/{one.manifest.name}": one for one in installed()}
    wanted = name.strip().lower()
    found = [whole for whole, one in every.items() if wanted in (whole, one.manifest.name)]
    if not found:
        known = [one.manifest.name for one in every.values()]
        raise InputError(f"no collection {quote(name)} is installed; {suggest(name, known)}")
    if len(found) > 1:
        raise InputError(f"{quote(name)} is a collection of several games; write {' or '.join(found)}")
    try:
        shutil.rmtree(every[found[0]].folder)
    except OSError as error:
        raise InputError(f"{every[found[0]].folder}: cannot be removed: {cause(error)}") from None
    return every[found[0]]


def zipped(manifest: Manifest, levels: Iterable[tuple[Setup, str]]) -> bytes:
    """A collection of these levels, each with its chapter."""
    files, order = {MANIFEST: manifest_text(manifest)}, {}
    for setup, chapter in levels:
        parcel = parcel_of(setup)
        files |= {f"{parcel.name.lower()}.json": file_of(parcel), **parcel.files}
        order[parcel.name.lower()] = chapter
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (files | {ORDER: order_text(order)}).items():
            archive.writestr(name, content)
    return data.getvalue()


def _replace(target: Path, files: Files) -> None:
    new, old = (target.with_name(f".{target.name}.{label}") for label in ("new", "old"))
    try:
        for leftover in (new, old):
            shutil.rmtree(leftover, ignore_errors=True)
        write_files(files, new)
        if target.exists():
            target.rename(old)
        try:
            new.rename(target)
        except OSError:
            old.rename(target)
            raise
        shutil.rmtree(old, ignore_errors=True)
    except OSError as error:
        raise InputError(f"{target}: cannot be written: {cause(error)}") from None
    finally:
        shutil.rmtree(new, ignore_errors=True)
