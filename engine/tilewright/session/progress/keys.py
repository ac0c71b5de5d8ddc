"""Which stored files belong to a level: the `ProgressKey` of a setup, and that of a file in either format."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import UNSET, UnsetType

from tilewright.core.errors import InputError
from tilewright.core.files import text
from tilewright.core.files.home import collection_holding, data_folder, file_name
from tilewright.core.hashing import as_text, fingerprint
from tilewright.core.settings import checked, fields_of
from tilewright.levels.sharing.collections import MANIFEST, read_manifest
from tilewright.session.game import Game
from tilewright.session.saves.record_format import ProgressKey, Record
from tilewright.session.saves.save_format import SaveHeader
from tilewright.session.setup import Setup

_NAME = re.compile(
    r"(?P<level>[^.]*)[.-](?:(?P<key>\w{12})\.)?(?P<version>\w{12})(?:[.-]seed(?P<seed>-?\d+))?(\.\w{8})?"
)
"""`level.key.version[.seedN][.token]`; in format 1, `level-version[-seedN]`."""
_WITH_PACKS = ", with word packs"


class ProgressFile(NamedTuple):
    """A file in the player's folder, and what its name says."""

    path: Path
    level: str
    key: str | None
    """The digest of the file's `ProgressKey`. Format 1 has none."""
    version: str
    seed: int | None


def progress_file_at(path: Path) -> ProgressFile | None:
    name = _NAME.fullmatch(path.stem)
    if name:
        return ProgressFile(
            path, name["level"], name["key"], name["version"], int(name["seed"]) if name["seed"] else None
        )
    return None


def stem_for(setup: Setup, seed: int | None = None) -> str:
    chosen = "" if seed is None else f".seed{seed}"
    return f"{file_name(setup.level.name)}.{digest_of_key(progress_key_of(setup))}.{setup.version}{chosen}"


def digest_of_key(progress_key: ProgressKey) -> str:
    return as_text(fingerprint(progress_key))[:12]


def progress_key_of(setup: Setup) -> ProgressKey:
    level, game = setup.level, setup.game
    own = not level.folder or (game.levels and level.folder.resolve() == game.levels.resolve())
    without = {"without": list(setup.without)} if setup.without else {}
    return ProgressKey(
        level=level.name.lower(),
        collection="" if own or not level.folder else text.as_text(level.folder.resolve().name) or "/",
        place=UNSET if own else _place_of(setup),
        settings=_changed(game, setup.overrides, setup.level_settings) | without,
        packs=sorted(text.as_text(Path(pack.source).stem) for pack in setup.packs),
    )


def _place_of(setup: Setup) -> str | UnsetType:
    root, folder = setup.level.root, (setup.level.folder or Path()).resolve()
    if root.borrowed:  # the folder is only where a save was downloaded to
        return setup.version
    if root.confined:
        with suppress(InputError):
            if os.path.isfile(folder / MANIFEST) and collection_holding(folder / MANIFEST):
                return read_manifest(folder / MANIFEST).signature or UNSET
        return UNSET
    return UNSET if folder.is_relative_to(data_folder().resolve()) else text.as_text(str(folder))


def is_of_this_place(stored: Record | SaveHeader, setup: Setup) -> bool:
    """For a file that names no place, as format 2 had it, but is otherwise of this level's `ProgressKey`.

    A collection keeps its progress. Levels in two folders of one name are told apart by their titles.
    """
    is_collection = setup.level.root.confined and not setup.level.root.borrowed
    return is_collection or _has_title(stored, setup)


def is_of_a_twin(stored: Record | SaveHeader, setup: Setup) -> bool:
    """For a file of this very version of a level: whether it is that of a like level that lies in another folder.

    If that level is no longer there, its file was moved, and its progress goes with it.
    """
    theirs, ours = stored.progress_key and stored.progress_key.place, progress_key_of(setup).place
    if not theirs or not ours or theirs == ours or not (os.path.isabs(theirs) and os.path.isabs(ours)):
        return False
    return os.path.isfile(Path(theirs, Path(setup.level.source).name))


def _has_title(stored: Record | SaveHeader, setup: Setup) -> bool:
    title = stored.title if isinstance(stored, Record) else stored.setup.level.get("title") or stored.setup.level_name
    return f"{title},".startswith(f"{setup.level.title},")


def progress_key_in(stored: Record | SaveHeader, file: ProgressFile, game: Game) -> ProgressKey:
    """Format 1 does not say it, so it is worked out, but for the collection and the names of the packs."""
    if stored.progress_key:
        return stored.progress_key
    if isinstance(stored, Record):
        settings, packs = _settings_in_title(stored.title, game), stored.title.endswith(_WITH_PACKS)
    else:
        settings, packs = {}, bool(stored.setup.words)
        with suppress(InputError, AttributeError):
            own = game.settings(**checked(game.settings, stored.setup.level.get("settings", {}), ""))
            settings = _changed(game, checked(game.settings, stored.setup.settings, ""), own)
    return ProgressKey(level=file.level, settings=settings, packs=["?"] if packs else [])


def is_of_earlier_version(stored: Record | SaveHeader, file: ProgressFile, setup: Setup) -> bool:
    """For a file of format 1 that has the level's name. Outside the game's own levels, the title must agree too."""
    ours, theirs = progress_key_of(setup), progress_key_in(stored, file, setup.game)
    named_surely = not ours.collection and file.level == ours.level
    return (theirs.settings, bool(theirs.packs)) == (ours.settings, bool(ours.packs)) and (
        named_surely or _has_title(stored, setup)
    )


def _changed(game: Game, overrides: Any, own: object) -> dict[str, Any]:
    fields = fields_of(game.settings)
    changed = {
        name: overrides[name]
        for name, field in fields.items()
        if name in overrides and overrides[name] != getattr(own, name, None) and not (field.cosmetic or field.handling)
    }
    as_stored: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(changed))
    return as_stored


def _settings_in_title(title: str, game: Game) -> dict[str, Any]:
    """Format 1 wrote them after the level's title: `Classic, width 5, start level 10`."""
    found = {}
    for name in fields_of(game.settings):
        for match in re.finditer(f', {name.replace("_", " ")} (?=[-0-9"[{{]|true|false)', title):
            try:
                found[name] = json.JSONDecoder().raw_decode(title, match.end())[0]
            except ValueError:  # a long value was cut short
                found[name] = title[match.end() :]
    return _changed(game, found, None)
