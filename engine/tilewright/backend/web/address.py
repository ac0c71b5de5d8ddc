"""The part of the page's address after `#`, which names a game or one of its levels, or is a level code."""

from functools import partial
from urllib.parse import quote as escaped
from urllib.parse import unquote

from tilewright.app import start
from tilewright.app.screens.launcher import Launcher
from tilewright.app.screens.opening import setup_in
from tilewright.app.screens.play import PlayScreen
from tilewright.app.shell import Shell
from tilewright.errors import InputError, quote, suggest
from tilewright.session.catalog import find_game, listed_levels, name_in_list
from tilewright.session.setup import Setup
from tilewright.storage.level_codes import is_code


def go_to(shell: Shell, address: str) -> None:
    """It is never taken for a path."""
    if is_code(code := unquote(address).lstrip("#")):
        setup = setup_in(code)
        assert setup.level.folder
        shell.with_pictures(setup.level.folder, partial(shell.attempt, partial(_play, shell, setup)))
        return
    name, _, level = unquote(address).strip("#/ ").lower().partition("/")
    if not name:
        return
    game = find_game(name)
    if level and level not in listed_levels(game):
        raise InputError(f"{game.name} has no level {quote(level)}; {suggest(level, listed_levels(game))}")
    setup = Setup.of(game, level or None)
    shell.quit()
    if level or not game.levels:
        start.player(setup, shell=shell)
    elif shell.only_game:
        start.alone(setup, True, shell)
    else:
        shell.open(launcher := Launcher(shell))
        launcher.open_game(game)


def _play(shell: Shell, setup: Setup) -> None:
    shell.quit()
    start.player(setup, shell=shell)


def address_of(shell: Shell) -> str:
    """That of the level on screen, so that a reload comes back to it."""
    for panel in shell.panels:
        if type(panel) is PlayScreen and panel.playthrough.keeps:
            setup, game = panel.playthrough.setup, panel.game
            if setup.level.code:
                return f"#{setup.level.code}"
            if (name := name_in_list(listed_levels(game), setup.level)) or setup.level.folder == game.levels:
                return f"#{escaped(game.name.lower())}" + f"/{escaped(name or '')}" * bool(name and not setup.overrides)
    return ""
