"""The address of a game in play."""

from urllib.parse import quote, urlencode

import msgspec

from tilewright.app.addresses import DAILY, MINE, SAVED, address
from tilewright.app.personal import daily_folder, own_levels
from tilewright.app.play.playthrough import Playthrough
from tilewright.app.shell import Shell
from tilewright.session.catalog import listed_levels, name_in_list
from tilewright.session.progress.keys import progress_key_of
from tilewright.session.setup import Setup


def address_of_game(shell: Shell, playthrough: Playthrough) -> str:
    """The address names the level and any changed settings. A level in no list is found again by its autosave."""
    setup = playthrough.given
    level = None if setup.packs or setup.without else _address_of_level(shell, setup)
    if level is None:
        return address(setup.game, SAVED, playthrough.slot.version)
    settings = {
        name: value if isinstance(value, str) else msgspec.json.encode(value).decode()
        for name, value in progress_key_of(setup).settings.items()
    }
    return f"{level}?{urlencode(settings, quote_via=quote)}" if settings else level


def _address_of_level(shell: Shell, setup: Setup) -> str | None:
    game, level = setup.game, setup.level
    if level.code:
        return level.code
    name = name_in_list(listed_levels(game), level)
    if name:
        return address(game, name)
    if level.folder == own_levels(shell, game):
        return address(game, MINE, level.name)
    if level.folder == daily_folder(shell, game):
        return address(game, DAILY, level.name)
    return address(game) if level.folder == game.levels else None
