"""What is the player's in every level of a game: their handling, and their own pictures."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tilewright.app.shell import Shell
from tilewright.core.settings import fields_of
from tilewright.errors import InputError
from tilewright.session.game import Game
from tilewright.session.setup import Setup
from tilewright.storage.entries import PICTURES
from tilewright.storage.player_folder import file_name
from tilewright.view.look import look_of

PICTURE_FOLDER = "pictures"


def handling_of(game: Game) -> list[str]:
    """The names of those settings."""
    return [name for name, field in fields_of(game.settings).items() if field.handling]


def picture_folder(shell: Shell, game: Game) -> Path:
    return shell.folder.data / PICTURE_FOLDER / file_name(game.name)


def own_pictures(shell: Shell, game: Game) -> list[Path]:
    return [path for path in picture_folder(shell, game).glob("*.*") if path.suffix in PICTURES]


def personal(shell: Shell, setup: Setup) -> Setup:
    """A setting that was given with the level stands, as do pictures that the level names."""
    game, chosen = setup.game, shell.options.custom.get(setup.game.name, {})
    for name in handling_of(game):
        if name in chosen and name not in setup.overrides and chosen[name] != getattr(setup.settings, name):
            with suppress(InputError):  # the options file was edited by hand
                setup = setup.with_settings({name: chosen[name]})
    name = (look_of(game).own_pictures or [""])[0]
    if name and name not in (*setup.overrides, *setup.level.settings) and own_pictures(shell, game):
        # Not as an override, which would put this machine's path into saves and replays.
        setup = replace(setup, settings=replace(setup.settings, **{name: str(picture_folder(shell, game).absolute())}))
    return setup
