"""What is the player's in every level of a game: their handling, and their own pictures."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tilewright.app.shell import Shell
from tilewright.core.errors import InputError
from tilewright.core.files.home import MY_LEVELS, PICTURE_FOLDER, PUZZLES, file_name
from tilewright.core.files.root import Root
from tilewright.core.settings import fields_of
from tilewright.graphics.look_loading import look_of
from tilewright.levels.sharing.entries import PICTURES
from tilewright.session.game import Game
from tilewright.session.setup import Setup


def handling_of(game: Game) -> list[str]:
    """The names of those settings."""
    return [name for name, field in fields_of(game.settings).items() if field.handling]


def own_levels(shell: Shell, game: Game) -> Path:
    return shell.folder.data / MY_LEVELS / file_name(game.name)


def daily_folder(shell: Shell, game: Game) -> Path:
    return shell.folder.data / PUZZLES / file_name(game.name) / "daily"


def picture_folder(shell: Shell, game: Game) -> Path:
    return shell.folder.data / PICTURE_FOLDER / file_name(game.name)


def own_pictures(shell: Shell, game: Game) -> list[Path]:
    return [path for path in picture_folder(shell, game).glob("*.*") if path.suffix in PICTURES]


def with_own_handling(shell: Shell, setup: Setup) -> Setup:
    """A setting that was given with the level stands."""
    game, chosen = setup.game, shell.options.custom.get(setup.game.name, {})
    for name in handling_of(game):
        if name in chosen and name not in setup.overrides and chosen[name] != getattr(setup.settings, name):
            with suppress(InputError):  # the options file was edited by hand
                setup = setup.with_settings({name: chosen[name]})
    return setup


def personal(shell: Shell, setup: Setup) -> Setup:
    """With the player's handling, and their pictures unless the level names some."""
    game, setup = setup.game, with_own_handling(shell, setup)
    name = (look_of(game).own_pictures or [""])[0]
    if name and name not in (*setup.overrides, *map(str.lower, setup.level.settings)) and own_pictures(shell, game):
        # Not as an override, which would put these pictures into codes, saves and replays.
        settings = replace(setup.settings, **{name: str(picture_folder(shell, game).absolute())})
        setup = replace(setup, settings=settings, roots={**setup.roots, name: Root()})
    return setup
