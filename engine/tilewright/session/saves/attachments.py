"""Gathers the files that travel with a level: those that were read as what they claim to be, and no others."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

import msgspec

from tilewright.core.errors import InputError
from tilewright.core.files.documents import read_json
from tilewright.core.files.foreign import is_picture
from tilewright.core.files.root import Root, whole_path
from tilewright.core.files.text import read_bytes
from tilewright.core.maps import MAIN
from tilewright.core.settings import fields_of
from tilewright.levels.model import Level
from tilewright.levels.sharing.entries import Files
from tilewright.session.setup import Setup

if TYPE_CHECKING:
    from tilewright.levels.tiled.model import TiledMap


class Attachments:
    """The files, and what must name them in place of the paths that the level has.

    Only a look knows which settings are paths. So a theme is found only once a look has been made for the setup.
    """

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self.files = Files()
        self.pictures: dict[str, str] = {}
        """By the name that its plug-in has for each."""
        self.scenery: dict[str, dict[str, Any]] = {}
        """By map, its keys `scenery` and `scenery_at`."""
        self.settings: dict[str, str] = {}
        self._accounted_for: set[Path] = set()
        """The files that the engine reads for a plug-in or a map, whether they are taken or not."""
        self._add_pictures()
        for name, level in {MAIN: setup.level, **setup.level.maps}.items():
            self._add_scenery(name, level)
        self._add_settings()

    def _add_pictures(self) -> None:
        for plugin in self._setup.plugins:
            for name, picture in plugin.pictures().items():
                self._accounted_for.add(whole_path(picture.path))
                data = _picture(picture.path, picture.root) if picture.travels else None
                if data:
                    self.pictures[name] = add_files(self.files, {picture.path: data})[picture.path]

    def _add_scenery(self, name: str, level: Level) -> None:
        tiled = level.tiled
        if tiled is None:
            return
        self._accounted_for.update(map(whole_path, tiled.files))
        if not self._has_art_of_its_own(tiled) or not level.root.may_pass_on(tiled.part.path):
            return
        contents = {path: read_bytes(path) for path in tiled.documents}
        for sheet in tiled.shown_sheets():
            data = _picture(sheet.path, level.root) if sheet.data is None else None
            if data:
                contents[sheet.path] = data
        contents[tiled.part.path] = _bare_map(tiled)
        self.scenery[name] = {"scenery": add_files(self.files, contents)[tiled.part.path]}
        if any(level.scenery_at):
            self.scenery[name]["scenery_at"] = list(level.scenery_at)

    def _has_art_of_its_own(self, tiled: "TiledMap") -> bool:
        """Whether anything is drawn from the map's tiles. The game draws its own things."""
        kinds = {kind.lower() for kind, _ in tiled.art()}
        if "" in kinds or any(layer.sheet for layer in tiled.layers):
            return True
        return any(plugin.needs_tile_art(kind) for plugin in self._setup.plugins for kind in kinds)

    def _add_settings(self) -> None:
        """A setting is a path if the look has read the file that it names, or a file in the folder that it names."""
        setup = self._setup
        read = setup.look_files - self._accounted_for
        places = read | {path.parent for path in read}
        named: dict[str, Path] = {}
        for name in {*map(str.lower, setup.level.settings), *setup.overrides} & fields_of(setup.game.settings).keys():
            value, root = getattr(setup.settings, name), setup.root_of(name)
            with suppress(InputError):  # it points outside, so it was not read
                path = root.find(value) if isinstance(value, str) else None
                if path and whole_path(path) in places and root.may_pass_on(path):
                    named[name] = path
        if named:
            roots = [setup.root_of(name) for name in named]
            contents = {path: read_bytes(path) for path in read if any(root.may_pass_on(path) for root in roots)}
            moved = add_files(self.files, contents, named.values())
            self.settings = {name: moved[path] for name, path in named.items()}


def add_files(files: Files, contents: Mapping[Path, bytes], folders: Iterable[Path] = ()) -> dict[Path, str]:
    """Adds them in a folder named for their content, where they keep their places among each other.

    Returns the new path of each file, and of each of `folders`.
    """
    wholes = {path: whole_path(path) for path in (*contents, *folders)}
    try:
        common = Path(os.path.commonpath([path.parent for path in wholes.values()]))
    except ValueError:
        raise InputError(
            f"{min(wholes)}: the files that go with it lie on several drives; move them together"
        ) from None
    names = {path: whole.relative_to(common).as_posix() for path, whole in wholes.items()}
    added = dict(sorted((names[path], data) for path, data in contents.items()))
    folder = f"files/{hashlib.blake2b(msgspec.msgpack.encode(added), digest_size=4).hexdigest()}"
    files |= {f"{folder}/{name}": data for name, data in added.items()}
    return {path: f"{folder}/{name}" for path, name in names.items()}


def _picture(path: Path, root: Root) -> bytes | None:
    if not root.may_pass_on(path) or not os.path.isfile(path):
        return None
    data = read_bytes(path)
    return data if is_picture(data) else None


def _bare_map(tiled: "TiledMap") -> bytes:
    """Without its properties, among which are its solutions."""
    element = tiled.part.values.get("$element")
    if element is None:
        document = read_json(tiled.part.path)
        return json.dumps({key: part for key, part in document.items() if key != "properties"}).encode()
    bare = ElementTree.Element(element.tag, element.attrib)
    bare.extend(child for child in element if child.tag != "properties")
    return bytes(ElementTree.tostring(bare, "utf-8"))
