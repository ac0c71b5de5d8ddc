"""Opens whatever the player drops on the window or chooses: a save, a replay, a level, a collection or a backup."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path, PurePosixPath

from tilewright.app import start
from tilewright.app.app_screen import AppScreen
from tilewright.app.library.launcher import Launcher
from tilewright.app.library.level_list import LevelList
from tilewright.app.library.opening import edit_copy
from tilewright.app.menus.menu import confirm
from tilewright.app.personal import own_levels, personal
from tilewright.app.play.play_screen import PlayScreen
from tilewright.app.play.playthrough import Playthrough, as_listed
from tilewright.app.sharing.backups import MARKER, Restoration
from tilewright.app.sharing.bundles import copy_once
from tilewright.app.sharing.installing import Arrival
from tilewright.app.shell import Shell
from tilewright.core.errors import InputError
from tilewright.core.files.changes import files_at
from tilewright.core.files.documents import parse_json
from tilewright.core.files.foreign import is_picture
from tilewright.core.files.home import OPTIONS
from tilewright.core.files.root import Root
from tilewright.core.files.stored import MAX_STORED_BYTES
from tilewright.core.files.text import decode, read_bytes
from tilewright.core.files.xml import is_xml
from tilewright.graphics.languages.translation import choose_language, tr, trn
from tilewright.graphics.look import title_of
from tilewright.graphics.look_loading import look_for
from tilewright.levels.formats import SUFFIXES, is_level, read_level
from tilewright.levels.model import Level
from tilewright.levels.sharing.collections import MANIFEST, Collection
from tilewright.levels.sharing.unpacking import Unpacked, files_in, names_in
from tilewright.levels.sharing.untrusted import checked_whole
from tilewright.session.catalog import find_game, installed_games, levels_in
from tilewright.session.game import Game
from tilewright.session.playback import Playback
from tilewright.session.session import Session
from tilewright.session.setup import Setup


def open_dropped(shell: Shell, path: Path) -> None:
    """The screens have the first say, since a picture means something only to them. A fault becomes a notice."""

    def take() -> None:
        if not any(panel.take_file(path) for panel in reversed(shell.panels)):
            open_file(shell, path)

    shell.attempt(take)


def open_file(shell: Shell, path: Path) -> None:
    """Something to play takes the place of the game on screen. A game of that level which is under way is kept."""
    if path.name.lower() in (MANIFEST, MARKER):
        _open_folder_or_zip(shell, path.parent)
        return
    if path.is_dir() or path.suffix.lower() == ".zip":
        _open_folder_or_zip(shell, path)
        return
    kind = _kind_of(path)
    if kind == "replay":
        playback = Playback(path)
        _show(shell, playback.setup, partial(start.replay_viewer, playback, shell))
    elif kind == "save":
        saved = Session.load(path)
        _show(shell, saved.setup, partial(_resume, shell, saved))
    elif kind == "level" and shell.folder.store.can_be_browsed:
        _play(shell, _setup_for(shell, read_level(path)))
    elif kind == "level":
        _keep_and_play(shell, Unpacked(Path(), {path.name: read_bytes(path)}), path.name)
    else:
        raise InputError(f"{path}: is not a save, a replay, a level, a collection or a file of progress")


def _kind_of(path: Path) -> object:
    data = read_bytes(path, MAX_STORED_BYTES)
    if is_picture(data):
        return "picture"
    if not is_xml(data):
        document = parse_json(decode(data, path), path)
        if isinstance(document, dict) and document.get("kind") in ("save", "replay"):
            return document["kind"]
    return "level" if is_level(path) else None


def _open_folder_or_zip(shell: Shell, source: Path) -> None:
    names = names_in(source)
    marker = next((name for name in names if name.name == MARKER), None)
    if marker:
        restoration = Restoration(source, marker.parent)
        _once_readable(shell, restoration, partial(_restore, shell, restoration))
    elif lone := _lone_level(source, names):
        _keep_and_play(shell, *lone)
    else:
        arrival = Arrival(source)
        _once_readable(shell, arrival, partial(_ask_and_install, shell, arrival))


def _lone_level(source: Path, names: list[PurePosixPath]) -> tuple[Unpacked, str] | None:
    """The level, if these files are one level and what it names, as a map comes back from Tiled."""
    documents = [name for name in names if name.suffix.lower() in SUFFIXES]
    if not documents or any(name.name.lower() == MANIFEST for name in names):
        return None
    unpacked = Unpacked(source, files_in(source, documents[0].parent))
    with unpacked.named():
        levels = [path for path in levels_in(unpacked.folder).values() if is_level(path)]
    return (unpacked, levels[0].name) if len(levels) == 1 else None


def _once_readable(shell: Shell, unpacked: Unpacked, then: Callable[[], object]) -> None:
    shell.host.with_pictures(unpacked.folder, partial(shell.attempt, then))


def _show(shell: Shell, setup: Setup, show: Callable[[], object]) -> None:
    games = [panel for panel in shell.panels if panel.game_shown()]
    leaving = shell.panels[shell.panels.index(games[0]) :] if games else []

    def replace() -> None:
        if games:
            shell.close(games[0])
        show()

    shell.with_files_of(setup.level, partial(shell.once_left, leaving, replace))


def _resume(shell: Shell, saved: Session) -> None:
    try:
        look_for(saved)
    except InputError as error:  # its theme lay on the machine that saved it
        shell.notices.warn(tr("The game is shown in the standard look. {error}", error=error))
        saved.setup = saved.setup.in_standard_look()
    playthrough = Playthrough(shell.folder, as_listed(saved.setup), fit=partial(personal, shell))
    playthrough.adopt(saved)
    PlayScreen(shell, playthrough, partial(start.to_levels, shell, saved.game), edit_copy).begin()
    playthrough.keep()


def _setup_for(shell: Shell, level: Level) -> Setup:
    """A map that names no game is taken for one of the only game there is."""
    game = find_game(level.game) if level.game else shell.only_game
    if game is None:
        raise InputError(f'{level.source}: names no game; give it the property "game"')
    setup = Setup.of(game, level)
    setup.check_confined()
    look_for(Session.from_setup(setup))  # a fault shows before the game on screen is closed
    return setup


def _play(shell: Shell, setup: Setup) -> None:
    _show(shell, setup, partial(start.player, setup, shell=shell))


def _keep_and_play(shell: Shell, unpacked: Unpacked, name: str) -> None:
    """The level's own file will not be there the next time, so it is copied to the player's levels."""

    def keep() -> None:
        with closing(unpacked), unpacked.named():
            level = checked_whole(read_level(unpacked.folder / name, Root(unpacked.folder, confined=True)))
            setup = _setup_for(shell, level)
            shell.change_files(partial(copy_once, own_levels(shell, setup.game), setup), partial(play, setup.game))

    def play(game: Game, path: Path) -> None:
        shell.files_changed([path])
        _play(shell, Setup.of(game, path))
        shell.notices.mention(tr("This level is now under My levels."))

    _once_readable(shell, unpacked, keep)


def _restore(shell: Shell, restoration: Restoration) -> None:
    def added(_: None) -> None:
        with closing(restoration), restoration.named():
            shell.files_changed(files_at(shell.folder.data))
            for message in restoration.left_out:
                shell.notices.warn(message)
            if OPTIONS in restoration.files:
                shell.options_file.fill_from(restoration.folder / OPTIONS)
                choose_language(shell.options.language)
        shell.notices.mention(tr("That progress is added to yours."))

    def add() -> None:
        """From the first screen, since a game on screen would not know of its level's further saves."""
        start.open_first_screen(shell)
        shell.change_files(partial(restoration.add_to, shell.folder.data, installed_games()[0]), added)

    shell.once_left(shell.panels, partial(shell.attempt, add))


def _ask_and_install(shell: Shell, arrival: Arrival) -> None:
    install = partial(shell.change_files, partial(arrival.install, replace_rival=True), partial(_installed, shell))
    rival = arrival.rival()
    if rival is None:
        install()
        return
    text = tr(
        "{title} by {author} has the same name, and would be removed.",
        title=rival.title,
        author=rival.manifest.author or tr("an unnamed author"),
    )
    if not shell.panels:
        start.open_first_screen(shell)
    assert isinstance(shell.top, AppScreen)
    confirm(shell.top, tr("Replace it?"), text, tr("Replace"), partial(shell.attempt, install))


def _installed(shell: Shell, result: tuple[Collection, int]) -> None:
    """Show the installed collection, unless the player is in the middle of something."""
    collection, count = result
    game = find_game(str(collection.manifest.game))
    shell.notices.mention(
        trn(
            "{title} is installed: {count} level of {game}.",
            "{title} is installed: {count} levels of {game}.",
            count,
            title=collection.title,
            game=title_of(game),
        )
    )
    if not shell.panels or isinstance(shell.top, Launcher | LevelList):
        start.levels_over_launcher(shell, game).go_to(collection)
    else:
        shell.files_changed([collection.folder])
