"""The cards that change settings: a difficulty, a custom game, and the player's handling."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from tilewright.app.personal import handling_of
from tilewright.app.screens.items import Button, Item, Stepper, Toggle
from tilewright.app.screens.menu import Menu
from tilewright.app.screens.play_controls import PlayControls
from tilewright.core.settings import fields_of
from tilewright.errors import InputError
from tilewright.session.session import Session
from tilewright.view.look import Dial
from tilewright.view.translation import tr


def open_difficulty(play: PlayControls) -> None:
    menu = Menu(play.shell, play.palette, tr("Difficulty"), [tr("Each has its own saved game and records.")])
    menu.comes_back = False
    current = play.session.world.settings
    for label, settings in play.look.difficulties.items():
        if all(getattr(current, name) == value for name, value in settings.items()):
            menu.focus = len(menu.items)
        menu.items.append(Button(tr(label), partial(_switch, play, settings)))
    if dials_of(play, handling=False):
        menu.items.append(Button(tr("Custom"), partial(open_custom, play)))
    menu.items.append(Button(tr("Back"), menu.close))
    play.shell.open(menu)


def open_custom(play: PlayControls) -> None:
    shell, game = play.shell, play.game
    remembered, names = shell.options.custom.get(game.name, {}), dials_of(play, handling=False)
    values = {name: remembered.get(name, getattr(play.session.world.settings, name)) for name in names}

    def start() -> None:
        _remember(play, values)
        _switch(play, values)

    def reset() -> None:
        standard = play.playthrough.setup.level_settings
        values.update({name: getattr(standard, name) for name in values})

    menu = Menu(shell, play.palette, tr("Custom game"))
    menu.items = [_row(play, name, values, values.update) for name in names]
    menu.items += [Button(tr("Play"), start), Button(tr("Reset"), reset), Button(tr("Back"), menu.close)]
    shell.open(menu)


def open_handling(play: PlayControls) -> None:
    playthrough, names = play.playthrough, dials_of(play, handling=True)
    values = {name: getattr(playthrough.setup.settings, name) for name in names}

    def change(changes: Mapping[str, Any]) -> None:
        values.update(changes)
        _remember(play, changes)
        playthrough.refit(*changes)
        play.show(playthrough.session)

    def reset() -> None:
        change({name: fields_of(play.game.settings)[name].default for name in names})

    text = [tr("It holds in every mode, and your records count all the same.")]
    text += [tr("The game under way keeps what it began with.")] * bool(play.session.tick)
    menu = Menu(play.shell, play.palette, tr("Handling"), text)
    menu.items = [_row(play, name, values, change) for name in names]
    menu.items += [Button(tr("Reset"), reset), Button(tr("Done"), menu.close)]
    play.shell.open(menu)


def dials_of(play: PlayControls, *, handling: bool) -> list[str]:
    return [name for name in play.look.custom if (name in handling_of(play.game)) == handling]


def _row(play: PlayControls, name: str, values: Mapping[str, Any], change: Callable[[dict[str, Any]], None]) -> Item:
    dial, field = play.look.custom[name], fields_of(play.game.settings)[name]
    if isinstance(dial, str) and field.kind is bool:
        return Toggle(tr(dial), lambda: bool(values[name]), lambda on: change({name: on}))
    label, shown = dial if isinstance(dial, Dial) else Dial(dial, {})

    def step(by: int) -> None:
        if stops := list(shown):
            at = stops.index(values[name]) + by if values[name] in stops else 0
            change({name: stops[min(max(at, 0), len(stops) - 1)]})
        else:
            change({name: field.clamped(values[name] + by if isinstance(values[name], int) else field.default)})

    return Stepper(tr(label), lambda: tr(shown.get(values[name], "")) or str(values[name]), step)


def _remember(play: PlayControls, values: Mapping[str, Any]) -> None:
    custom, name = play.shell.options.custom, play.game.name
    play.shell.choose(custom=custom | {name: {**custom.get(name, {}), **values}})


def _switch(play: PlayControls, settings: Mapping[str, Any]) -> None:
    try:
        setup = play.playthrough.given.with_settings(settings)
        Session.from_setup(setup)  # a level's map may not fit the new size
    except InputError as error:
        play.shell.notices.mention(str(error))
    else:
        play.switch_to(setup)
