"""Goes to the screen that an address names. An address may be a stranger's, and is never taken for a path."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from urllib.parse import parse_qsl, unquote

from tilewright.app import start
from tilewright.app.addresses import COVERED, DAILY, EDITOR, JOIN, LEVELS, MINE, REPLAY_LIST, SAVED, trail
from tilewright.app.library.daily import Daily
from tilewright.app.library.my_levels import MyLevels
from tilewright.app.library.opening import edit, setup_in
from tilewright.app.library.replay_list import ReplayList
from tilewright.app.online.invitations import address_in, link_to
from tilewright.app.online.menus import enter
from tilewright.app.personal import own_levels
from tilewright.app.play.playthrough import as_listed
from tilewright.app.shell import Shell
from tilewright.core.errors import InputError, quote, suggest
from tilewright.core.files.root import Root
from tilewright.core.settings import from_text
from tilewright.graphics.languages.translation import tr
from tilewright.levels.sharing.codes import is_code
from tilewright.session.catalog import find_game, installed_games, levels_in, listed_levels, listed_name
from tilewright.session.game import Game
from tilewright.session.progress.keys import progress_file_at
from tilewright.session.progress.standings import SAVES
from tilewright.session.session import Session
from tilewright.session.setup import Setup

Opening = Callable[[], object]


def go_to(shell: Shell, address: str) -> None:
    """Back to that screen if it is on the stack, and else in place of the whole stack. Unsaved work asks first."""
    address = address.removeprefix("#")
    screens = [panel for panel in shell.panels if panel.fills_window]
    stacked = dict(zip(trail(shell), screens, strict=True))
    screen = stacked.get(address) or stacked.get(address.rstrip(COVERED))
    if screen is None:
        opening = _opening(shell, address.rstrip(COVERED))
        shell.once_left(screens, partial(shell.attempt, opening))
    elif screen is not screens[-1]:
        shell.once_left(screens[screens.index(screen) + 1 :], partial(shell.return_to, screen))


def open_home(shell: Shell) -> None:
    if shell.only_game:
        shell.quit()
        start.alone(Setup.of(shell.only_game), True, shell)
    else:
        start.launcher_alone(shell)


def _play(shell: Shell, setup: Setup) -> None:
    shell.quit()
    start.player(setup, shell=shell)


def _opening(shell: Shell, address: str) -> Opening:
    """Raises `InputError` for a wrong address before any screen is closed."""
    place, _, query = address.partition("?")
    place = unquote(place)
    if is_code(place):
        setup = _with_query(setup_in(place), query)
        return partial(shell.with_files_of, setup.level, partial(_play, shell, setup))
    if place.startswith(f"{JOIN}/"):
        return _joining(shell, place)
    name, _, level = listed_name(place).strip("/").partition("/")
    if not name:
        return partial(open_home, shell)
    if name in (MINE, REPLAY_LIST):
        return partial(_open_list, shell, None, name)
    game = find_game(name)
    if level and level not in listed_levels(game):
        if level.startswith("~"):
            return _screen_of(shell, game, level, query)
        raise InputError(f"{game.name} has no level {quote(level)}; {suggest(level, listed_levels(game))}")
    if level or not game.levels:
        return partial(_play, shell, _with_query(Setup.of(game, level or None), query))
    return partial(_open_game, shell, game)


def _joining(shell: Shell, place: str) -> Opening:
    """Only a page has addresses, and it uses its own relay whatever a link says."""
    network = shell.host.network
    if not network.only_relay:
        raise InputError(tr("This page has no relay, so it cannot play online."))
    address = address_in(f"#{place}", network, "")

    def join() -> None:
        shell.quit()
        enter(shell, address, link_to(address.rpartition("/")[2], network.only_relay, network))

    return join


def _screen_of(shell: Shell, game: Game, place: str, query: str) -> Opening:
    screen, _, name = place.partition("/")
    if screen == LEVELS:
        return partial(start.levels_over_launcher, shell, game)
    if screen in (MINE, REPLAY_LIST) and not name:
        return partial(_open_list, shell, game, screen)
    if screen == MINE:
        return partial(_play, shell, _with_query(Setup.of(game, _own_level(shell, game, name)), query))
    if screen == EDITOR:
        return partial(_open_editor, shell, game, _own_level(shell, game, name))
    if screen == DAILY and game.daily_puzzle(date.today()) is not None:
        day = _day(name)
        return lambda: Daily(start.levels_over_launcher(shell, game), game, day)
    if screen == SAVED:
        return partial(_play, shell, _under_way(shell, game, name))
    raise InputError(f"{game.name} has no screen {quote(place)}")


def _with_query(setup: Setup, query: str) -> Setup:
    """A setting in a link may name no file outside the level's folder."""
    if not query:
        return setup
    settings = {name: from_text(setup.game.settings, name, text) for name, text in parse_qsl(query, True)}
    setup = setup.with_settings(settings, Root(setup.level.folder or Path(), confined=True))
    return Session.from_setup(setup).setup  # a level's map may not fit them


def _open_game(shell: Shell, game: Game) -> None:
    if shell.only_game:
        open_home(shell)
    else:
        start.launcher_alone(shell).open_game(game)


def _open_list(shell: Shell, game: Game | None, screen: str) -> None:
    game = game or shell.only_game
    if game:
        start.levels_over_launcher(shell, game)
    else:
        open_home(shell)
    games = [game] if game else installed_games()[0]
    shell.open(MyLevels(shell, games) if screen == MINE else ReplayList(shell, games))


def _open_editor(shell: Shell, game: Game, path: Path) -> None:
    _open_list(shell, game, MINE)
    edit(shell, game, path)


def _own_level(shell: Shell, game: Game, name: str) -> Path:
    path = levels_in(own_levels(shell, game)).get(name)
    if path is None:
        raise InputError(tr("You have no level {name} here. To pass one on, use Share.", name=quote(name)))
    return path


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text) if text else date.today()
    except ValueError:
        raise InputError(f"{quote(text)} is not a day, such as 2030-12-31") from None


def _under_way(shell: Shell, game: Game, version: str) -> Setup:
    paths = [
        file.path
        for file in map(progress_file_at, shell.folder.files(SAVES, game.name))
        if file and file.version == version
    ]
    if not paths:
        raise InputError(tr("That game is not under way here."))
    saved = Session.load(max(paths, key=lambda path: path.stat().st_mtime), game)
    return as_listed(saved.setup)
