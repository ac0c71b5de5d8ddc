"""The part of the page's address after `#`, which names a game or one of its levels: `#words/errand`."""

from urllib.parse import quote as escaped
from urllib.parse import unquote

from tilewright.app import start
from tilewright.app.screens.launcher import Launcher
from tilewright.app.screens.play import PlayScreen
from tilewright.app.shell import Shell
from tilewright.errors import InputError, quote, suggest
from tilewright.session.catalog import find_game, level_paths
from tilewright.session.setup import Setup


def go_to(shell: Shell, address: str) -> None:
    """It is never taken for a path."""
    name, _, level = unquote(address).strip("#/ ").lower().partition("/")
    if not name:
        return
    game = find_game(name)
    if level and level not in level_paths(game):
        raise InputError(f"{game.name} has no level {quote(level)}; {suggest(level, level_paths(game))}")
    setup = Setup.of(game, level or None)
    shell.quit()
    if level or not game.levels:
        start.player(setup, shell=shell)
    elif shell.only_game:
        start.alone(setup, True, shell)
    else:
        shell.open(launcher := Launcher(shell))
        launcher.open_game(game)


def address_of(shell: Shell) -> str:
    """That of the level on screen, so that a reload comes back to it."""
    for panel in shell.panels:
        if type(panel) is PlayScreen and (setup := panel.playthrough.setup).level.folder == panel.game.levels:
            level = f"/{escaped(setup.level.name.lower())}" * bool(panel.game.levels and not setup.overrides)
            return f"#{escaped(panel.game.name.lower())}{level}"
    return ""
