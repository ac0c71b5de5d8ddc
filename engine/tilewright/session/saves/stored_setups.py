"""A setup as saves and replays hold it, and back."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec import UNSET

from tilewright.core.errors import InputError, quote, warn
from tilewright.core.files.root import Root
from tilewright.core.maps import MAIN
from tilewright.core.settings import fields_of
from tilewright.levels.json.level import level_from
from tilewright.levels.sharing.entries import taken
from tilewright.session.catalog import find_game
from tilewright.session.game import Game
from tilewright.session.packs import read_pack
from tilewright.session.saves.attachments import Attachments
from tilewright.session.saves.profiles import restored_profile, stored_profile
from tilewright.session.saves.setup_format import StoredSetup
from tilewright.session.setup import Setup

MOST_ATTACHED_BYTES = 16 * 2**20


def stored_setup(setup: Setup, *, with_files: bool) -> StoredSetup:
    """`with_files` is for a file that may be opened where the level's pictures are not."""
    stored = StoredSetup(
        game=setup.game.name,
        level_name=setup.level.name,
        level=setup.builder.document,
        seed=setup.seed,
        settings=dict(setup.overrides),
        words=[pack.content | {"format": 1} for pack in setup.packs],  # the format that refuses least
        without=list(setup.without) or UNSET,
        handling=[(player, dict(own)) for player, own in setup.handling.items()] or UNSET,
    )
    if setup.game.profile:
        stored.profile = stored_profile(setup.game, setup.profile or setup.game.profile())
    attached = _attachments(setup, frozenset(setup.look_files)) if with_files else None
    if attached is None:
        return stored
    stored.files, stored.pictures = attached.files, attached.pictures or UNSET
    stored.level = stored.level | attached.scenery.get(MAIN, {})
    maps = stored.level.get("maps")
    if maps:
        stored.level["maps"] = {name: entry | attached.scenery.get(name, {}) for name, entry in maps.items()}
    fields = fields_of(setup.game.settings)
    # The hash covers every other setting, so only a cosmetic one can be given another path.
    moved = {name: path for name, path in attached.settings.items() if fields[name].cosmetic}
    stored.settings = _with_values(stored.settings, moved)
    if "settings" in stored.level:
        stored.level["settings"] = _with_values(stored.level["settings"], moved)
    return stored


def restored_setup(stored: StoredSetup, path: Path, game: Game | None = None) -> Setup:
    """The file may be a stranger's. Its level reads only the files that came in it or, with none, those beside it."""
    try:
        game = game or find_game(stored.game)
        root = _root_for(stored, path)
        document = dict(stored.level)
        if isinstance(document.get("settings"), dict):
            document["settings"] = _still_known(document["settings"], game, path)
        level = level_from(document, name=stored.level_name, source="its level", folder=root.folder, root=root)
        pictures = stored.pictures or {}
        settings = _still_known(stored.settings, game, path)
        setup = Setup.of(game, replace(level, pictures=pictures), stored.seed, settings)
        packs = tuple(read_pack(pack, root) for pack in stored.words)
        setup = replace(setup, packs=packs, roots=dict.fromkeys(setup.overrides, root))
        for player, own in stored.handling or ():
            setup = setup.with_handling(player, _still_known(own, game, path), "handling")
        if stored.profile:
            setup = setup.with_profile(restored_profile(game, stored.profile, "its profile"))
        return setup.lacking(stored.without or (), "without")
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None


def _root_for(stored: StoredSetup, path: Path) -> Root:
    if not stored.files:
        return Root(path.parent, confined=True, borrowed=True)
    from tilewright.levels.sharing.untrusted import unpacked  # only now: most saves have no files

    names = taken(((name, len(data)) for name, data in stored.files.items()), "files")
    return unpacked(stored.level, {plain: stored.files[name] for plain, name in names.items()})


def _still_known(settings: Mapping[str, Any], game: Game, path: Path) -> dict[str, Any]:
    """A setting that the game has dropped decides nothing any more, and must not keep a save from opening."""
    fields = fields_of(game.settings)
    known = {name: value for name, value in settings.items() if name.strip().lower() in fields}
    for name in settings.keys() - known.keys():
        warn(f"{path}: {game.name} has no setting {quote(name)} any more, so it is left out")
    return known


def _with_values(settings: Mapping[str, Any], values: Mapping[str, str]) -> dict[str, Any]:
    return {name: values.get(name.lower(), value) for name, value in settings.items()}


@lru_cache(maxsize=1)
def _attachments(setup: Setup, look_files: frozenset[Path]) -> Attachments | None:
    """Cached, since a recording is written twice a second. No trouble with a picture keeps a game from being saved."""
    with suppress(InputError):
        attached = Attachments(setup)
        if 0 < sum(map(len, attached.files.values())) <= MOST_ATTACHED_BYTES:
            return attached
    return None
