"""The cards that change settings: a difficulty, a custom game, and the player's handling."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from tilewright.app.menus.menu import Menu
from tilewright.app.personal import handling_of
from tilewright.app.play.controls import PlayControls
from tilewright.core.errors import InputError
from tilewright.core.settings import fields_of
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.look import Dial
from tilewright.graphics.look_loading import look_of
from tilewright.graphics.ui.controls import Button, Stepper, Toggle
from tilewright.graphics.ui.widget import Control
from tilewright.session.game import Game
from tilewright.session.session import Session

_SIZES = ("width", "height")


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
    if play.session.tick:
        text.append(tr("The game under way keeps what it began with."))
    menu = Menu(play.shell, play.palette, tr("Handling"), text)
    menu.items = [_row(play, name, values, change) for name in names]
    menu.items += [Button(tr("Reset"), reset), Button(tr("Done"), menu.close)]
    play.shell.open(menu)


def described(game: Game, settings: Mapping[str, Any]) -> str:
    """The settings as the player chose them: a difficulty's name, or each dial and where it stands."""
    look = look_of(game)
    for label, its_settings in look.difficulties.items():
        if its_settings == settings:
            return tr(label)
    parts = []
    for name, value in settings.items():
        dial = look.custom.get(name, name.replace("_", " ").capitalize())
        label, shown = dial if isinstance(dial, Dial) else Dial(dial, {})
        if isinstance(value, bool):
            parts.append(tr(label) if value else tr("{setting} off", setting=tr(label)))
        else:
            text = next((tr(text) for stop, text in shown.items() if stop == value), value)
            parts.append(f"{tr(label)} {text}")
    return ", ".join(parts)


def dials_of(play: PlayControls, *, handling: bool) -> list[str]:
    """A level that lays out its own board cannot be given another size."""
    fixed = _SIZES if play.session.level.map else ()
    return [name for name in play.look.custom if (name in handling_of(play.game)) == handling and name not in fixed]


def _row(play: PlayControls, name: str, values: Mapping[str, Any], change: Callable[[dict[str, Any]], None]) -> Control:
    dial, field = play.look.custom[name], fields_of(play.game.settings)[name]
    if isinstance(dial, str) and field.kind is bool:
        return Toggle(tr(dial), lambda: bool(values[name]), lambda on: change({name: on}))
    label, shown = dial if isinstance(dial, Dial) else Dial(dial, {})

    def step(by: int) -> None:
        stops = list(shown)
        if stops:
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
        Session.from_setup(setup)
    except InputError:
        play.shell.notices.mention(tr("This level cannot be played with those settings."))
    else:
        play.switch_to(setup)
