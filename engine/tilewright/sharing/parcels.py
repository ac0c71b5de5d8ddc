"""Packs a level from any source as one JSON document, with the pictures and scenery that it needs."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import msgspec

from tilewright.files.documents import read_json
from tilewright.files.text import read_bytes
from tilewright.levels.json_level import level_document, level_text, map_entry
from tilewright.levels.model import Level
from tilewright.levels.tiled.model import TiledMap
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright.session.strangers import level_in_code
from tilewright.storage.collections import name_from
from tilewright.storage.entries import DATA, Files, write_files
from tilewright.storage.level_codes import Parcel, code_of
from tilewright.values import texts_in
from tilewright.view.art.nouns import drawing_of
from tilewright.words.pack import spelling


def level_code(setup: Setup, *, solutions: bool = False) -> str:
    """It is opened once here, so that a fault shows to the sender."""
    code = code_of(parcel_of(setup, solutions=solutions))
    Session.from_setup(Setup.of(setup.game, level_in_code(code)))
    return code


def copy_into(folder: Path, setup: Setup) -> Path:
    """As a level file with a name that is free."""
    parcel = parcel_of(setup)
    write_files(parcel.files | {(path := free_path(folder, parcel.name)).name: file_of(parcel)}, folder)
    return path


def free_path(folder: Path, name: str) -> Path:
    stems = (name_from(name) + f"-{number}" * (number > 1) for number in count(1))
    taken = {path.name.lower().strip(".").partition(".")[0] for path in folder.glob("*")} | {"collection"}
    return folder / f"{next(stem for stem in stems if stem not in taken)}.json"


def file_of(parcel: Parcel) -> bytes:
    return level_text(parcel.level).encode()


def parcel_of(setup: Setup, *, solutions: bool = True) -> Parcel:
    """The settings, packs and seed that were given beside the level become its own."""
    level, files = setup.level, Files()
    given = {name.lower(): value for name, value in level.settings.items()} | msgspec.to_builtins(dict(setup.overrides))
    document = level_document(level)
    document |= {
        "title": level.title,
        "packs": None,
        "seed": setup.seed if setup.seed != (level.seed or 0) else level.seed,
        "settings": {name: _with_file(value, level.folder, files) for name, value in given.items()},
        "words": _words(setup, files),
        "maps": {name: map_entry(one.map) | _scenery(setup, one, files) for name, one in level.maps.items() if one.map},
        "solutions": list(level.solutions * solutions),
        **{"scenery": None, "scenery_at": None, **_scenery(setup, level, files)},
    }
    return Parcel(level.name, {key: value for key, value in document.items() if value not in (None, [], {})}, files)


def _words(setup: Setup, files: Files) -> dict[str, Any]:
    words: dict[str, Any] = {}
    for pack in setup.added_packs[len(setup.game.words or ()) :]:
        for word, entry in pack.words.items():
            if picture := pack.definitions[spelling(word)].picture:
                path = (pack.folder or Path()) / picture.replace("\\", "/")
                entry = {key: value for key, value in entry.items() if key.lower() != "picture"}
                entry |= {"picture": add_files(files, path)} if path.is_file() else {}
            words[spelling(word)] = entry
    return words


def _scenery(setup: Setup, level: Level, files: Files) -> dict[str, Any]:
    if not (tiled := level.tiled) or not _has_art_of_its_own(setup, tiled):
        return {}
    pictures = (sheet.path for sheet in tiled.sheets() if sheet.path.is_file())
    path = add_files(files, tiled.part.path, [*tiled.files, *pictures], _bare_map(tiled))
    return {"scenery": path, "scenery_at": list(level.scenery_at) if any(level.scenery_at) else None}


def _has_art_of_its_own(setup: Setup, tiled: TiledMap) -> bool:
    words = setup.language.vocabulary.words if setup.language else {}
    kinds = {kind.lower() for kind, _ in tiled.art()}
    undrawn = {kind for kind in kinds & words.keys() if not drawing_of(words[kind].word) and not words[kind].picture}
    return bool(undrawn) or "" in kinds or any(layer.sheet for layer in tiled.layers)


def _bare_map(tiled: TiledMap) -> bytes:
    """Without its properties, among which are its solutions."""
    if (root := tiled.part.values.get("$element")) is None:
        return json.dumps(
            {key: part for key, part in read_json(tiled.part.path).items() if key != "properties"}
        ).encode()
    bare = ElementTree.Element(root.tag, root.attrib)
    bare.extend(child for child in root if child.tag != "properties")
    return bytes(ElementTree.tostring(bare, "utf-8"))


def _with_file(value: object, folder: Path | None, files: Files) -> object:
    """A setting that names a file or a folder, as a theme does, takes it along."""
    if not isinstance(value, str) or not (path := _named(value, folder or Path())):
        return value
    named = [_named(text, path.parent) for text in texts_in(read_json(path))] if path.suffix == ".json" else []
    inside = [file for one in (path, *filter(None, named)) for file in (one.glob("[!.]*") if one.is_dir() else [one])]
    return add_files(files, path, [file for file in inside if file.suffix.lower() in DATA and file.is_file()])


def _named(text: str, folder: Path) -> Path | None:
    return folder / text if text.strip(". ") and os.path.exists(folder / text) else None  # noqa: PTH110 (False for an impossible name)


def add_files(files: Files, main: Path, others: Iterable[Path] = (), content: bytes | None = None) -> str:
    """They keep their places among each other, in a folder named for their content. Returns where `main` is then."""
    main, *rest = (Path(os.path.abspath(path)) for path in (main, *others))  # noqa: PTH100 (links stay as named)
    root = Path(os.path.commonpath([path.parent for path in (main, *rest)]))
    found: Mapping[str, bytes] = {
        path.relative_to(root).as_posix(): content if content and path == main else read_bytes(path)
        for path in sorted({main, *rest})
        if not path.is_dir()
    }
    folder = f"files/{hashlib.blake2b(msgspec.msgpack.encode(found), digest_size=4).hexdigest()}"
    files |= {f"{folder}/{name}": data for name, data in found.items()}
    return f"{folder}/{main.relative_to(root).as_posix()}"
