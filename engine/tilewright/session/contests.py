"""Which stored files belong to a level: the contest of a setup, and that of a file in either format."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from tilewright.core.hashing import as_text, fingerprint
from tilewright.core.settings import checked, fields_of
from tilewright.errors import InputError
from tilewright.files import text
from tilewright.session.game import Game
from tilewright.session.setup import Setup
from tilewright.storage.player_folder import file_name
from tilewright.storage.records import Contest, Record
from tilewright.storage.saves import SaveHeader

_NAME = re.compile(
    r"(?P<level>[^.]*)[.-](?:(?P<key>\w{12})\.)?(?P<version>\w{12})(?:[.-]seed(?P<seed>-?\d+))?(\.\w{8})?"
)
"""`level.key.version[.seedN][.token]`; in format 1, `level-version[-seedN]`."""
_WITH_PACKS = ", with word packs"


class Filed(NamedTuple):
    """A file in the player's folder, and what its name says."""

    path: Path
    level: str
    key: str | None
    """Of its contest. Format 1 has none."""
    version: str
    seed: int | None


def filed(path: Path) -> Filed | None:
    if name := _NAME.fullmatch(path.stem):
        return Filed(path, name["level"], name["key"], name["version"], int(name["seed"]) if name["seed"] else None)
    return None


def stem_for(setup: Setup, seed: int | None = None) -> str:
    chosen = "" if seed is None else f".seed{seed}"
    return f"{file_name(setup.level.name)}.{key_of(contest_of(setup))}.{setup.version}{chosen}"


def key_of(contest: Contest) -> str:
    return as_text(fingerprint(contest))[:12]


def contest_of(setup: Setup) -> Contest:
    level, game = setup.level, setup.game
    own = not level.folder or (game.levels and level.folder.resolve() == game.levels.resolve())
    without = {"without": list(setup.without)} if setup.without else {}
    return Contest(
        level=level.name.lower(),
        collection="" if own or not level.folder else text.as_text(level.folder.resolve().name) or "/",
        settings=_changed(game, setup.overrides, setup.level_settings) | without,
        packs=sorted(text.as_text(Path(pack.source).stem) for pack in setup.packs),
    )


def contest_in(stored: Record | SaveHeader, file: Filed, game: Game) -> Contest:
    """Format 1 does not say it, so it is worked out, but for the collection and the names of the packs."""
    if stored.contest:
        return stored.contest
    if isinstance(stored, Record):
        settings, packs = _settings_in_title(stored.title, game), stored.title.endswith(_WITH_PACKS)
    else:
        settings, packs = {}, bool(stored.setup.words)
        with suppress(InputError, AttributeError):
            own = game.settings(**checked(game.settings, stored.setup.level.get("settings", {}), ""))
            settings = _changed(game, checked(game.settings, stored.setup.settings, ""), own)
    return Contest(level=file.level, settings=settings, packs=["?"] * packs)


def is_of_earlier_version(stored: Record | SaveHeader, file: Filed, setup: Setup) -> bool:
    """For a file of format 1 that has the level's name. Outside the game's own levels, the title must agree too."""
    ours, theirs = contest_of(setup), contest_in(stored, file, setup.game)
    title = stored.title if isinstance(stored, Record) else stored.setup.level.get("title") or stored.setup.level_name
    named_surely = not ours.collection and file.level == ours.level
    return (theirs.settings, bool(theirs.packs)) == (ours.settings, bool(ours.packs)) and (
        named_surely or f"{title},".startswith(f"{setup.level.title},")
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
