"""The cards that start the level again with other settings: a difficulty, or the player's own."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from tilewright.app.screens.items import Button, Stepper
from tilewright.app.screens.menu import Menu
from tilewright.app.screens.play_controls import PlayControls
from tilewright.core.settings import fields_of
from tilewright.errors import InputError
from tilewright.session.session import Session


def open_difficulty(play: PlayControls) -> None:
    menu = Menu(play.shell, play.palette, "Difficulty", ["Each has its own saved game and records."])
    menu.comes_back = False
    current = play.session.world.settings
    for label, settings in play.look.difficulties.items():
        if all(getattr(current, name) == value for name, value in settings.items()):
            menu.focus = len(menu.items)
        menu.items.append(Button(label, partial(_switch, play, settings)))
    if play.look.custom:
        menu.items.append(Button("Custom", partial(open_custom, play)))
    menu.items.append(Button("Back", menu.close))
    play.shell.open(menu)


def open_custom(play: PlayControls) -> None:
    shell, game = play.shell, play.game
    fields, remembered = fields_of(game.settings), shell.options.custom.get(game.name, {})
    values = {name: remembered.get(name, getattr(play.session.world.settings, name)) for name in play.look.custom}

    def step(name: str, by: int) -> None:
        values[name] = fields[name].clamped(values[name] + by)

    def start() -> None:
        shell.choose(custom=shell.options.custom | {game.name: values})
        _switch(play, values)

    def reset() -> None:
        standard = play.playthrough.setup.level_settings
        values.update({name: getattr(standard, name) for name in values})

    menu = Menu(shell, play.palette, "Custom game")
    menu.items = [
        Stepper(label, partial(lambda name: str(values[name]), name), partial(step, name))
        for name, label in play.look.custom.items()
    ]
    menu.items += [Button("Play", start), Button("Reset", reset), Button("Back", menu.close)]
    shell.open(menu)


def _switch(play: PlayControls, settings: Mapping[str, Any]) -> None:
    try:
        setup = play.playthrough.setup.with_settings(settings)
        Session.from_setup(setup)  # a level's map may not fit the new size
    except InputError as error:
        play.shell.notices.mention(str(error))
    else:
        play.switch_to(setup)
