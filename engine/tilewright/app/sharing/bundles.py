"""Packs a level from any source as one JSON document, with the pictures and scenery that it needs."""

from pathlib import Path
from typing import Any

import msgspec

from tilewright.core.files.home import numbered_names
from tilewright.core.files.text import read_bytes
from tilewright.core.maps import MAIN
from tilewright.graphics.look_loading import look_for
from tilewright.levels.json.level import level_document, level_text, map_entry
from tilewright.levels.sharing.codes import LevelBundle, code_of
from tilewright.levels.sharing.collections import name_from
from tilewright.levels.sharing.entries import write_files
from tilewright.levels.sharing.untrusted import level_in_code, named_from
from tilewright.session.saves.attachments import Attachments
from tilewright.session.session import Session
from tilewright.session.setup import Setup


def level_code(setup: Setup, *, solutions: bool = False) -> str:
    """The code is opened once here, so that a fault shows to the sender."""
    code = code_of(bundle_of(setup, solutions=solutions))
    level = level_in_code(code)
    with named_from(level.root.folder, ""):
        look_for(Session.from_setup(Setup.of(setup.game, level)))
    return code


def copy_into(folder: Path, setup: Setup) -> Path:
    """Write the level into a folder, under a name that is free."""
    bundle = bundle_of(setup)
    path = free_path(folder, bundle.name)
    write_files(bundle.files | {path.name: file_of(bundle)}, folder)
    return path


def copy_once(folder: Path, setup: Setup) -> Path:
    """Like `copy_into`, unless the folder has this very level already."""
    content = file_of(bundle_of(setup))
    same = (path for path in folder.glob("*.json") if read_bytes(path) == content)
    return next(same, None) or copy_into(folder, setup)


def free_path(folder: Path, name: str) -> Path:
    stems = numbered_names(name_from(name))
    taken = {path.name.lower().strip(".").partition(".")[0] for path in folder.glob("*")} | {"collection"}
    return folder / f"{next(stem for stem in stems if stem not in taken)}.json"


def file_of(bundle: LevelBundle) -> bytes:
    return level_text(bundle.level).encode()


def bundle_of(setup: Setup, *, solutions: bool = True) -> LevelBundle:
    """The settings, packs and seed that were given beside the level become its own."""
    look_for(Session.from_setup(setup))  # to see which files it reads
    level, attached = setup.level, Attachments(setup)
    document = level_document(level)
    document |= {
        "game": level.game,
        "title": level.title,
        "seed": setup.seed if setup.seed != (level.seed or 0) else level.seed,
        "settings": _settings(setup, attached),
        "maps": {
            name: map_entry(one.map) | attached.scenery.get(name, {}) for name, one in level.maps.items() if one.map
        },
        "solutions": list(level.solutions) if solutions else None,
        "scenery": None,
        "scenery_at": None,
    }
    document |= attached.scenery.get(MAIN, {})
    for plugin in setup.plugins:
        document = plugin.shared(document, attached.pictures)
    given = {key: value for key, value in document.items() if value not in (None, [], {})}
    return LevelBundle(level.name, given, attached.files)


def _settings(setup: Setup, attached: Attachments) -> dict[str, Any]:
    own = {name.lower(): value for name, value in setup.level.settings.items()}
    given: dict[str, Any] = own | msgspec.to_builtins(dict(setup.overrides))
    return given | attached.settings
