"""The options, and the rebinding of keys."""

import os
from collections.abc import Sequence
from functools import partial

from tilewright.app.app_screen import AppScreen
from tilewright.app.input.bindings import CURSOR, FIXED_KEYS, Bindings, as_first_pad, on_pad, owner
from tilewright.app.menus.menu import Menu
from tilewright.app.menus.progress_menu import open_progress
from tilewright.graphics.languages.translation import choose_language, languages, name_of, tr
from tilewright.graphics.look import title_of
from tilewright.graphics.look_loading import look_of
from tilewright.graphics.sound import Tone
from tilewright.graphics.ui.controls import Button, KeyRow, Slider, Stepper, Toggle
from tilewright.graphics.ui.drawing import Hint
from tilewright.session.game import Game

_SAMPLE = (Tone(72, 0.12, wave="triangle"),)


def open_options(under: AppScreen, games: Sequence[Game], players: int | None = None) -> Menu:
    shell = under.shell
    text = [] if shell.using_touch else [tr("At any time, M mutes and F11 fills the screen.")]
    menu = Menu(shell, under.palette, tr("Options"), text)

    def set_volume(volume: float) -> None:
        shell.choose(volume=volume)
        shell.play(_SAMPLE)

    def step_language(by: int) -> None:
        """The cards under this one are closed, since they are in the old language."""
        codes = ["", *languages()]
        code = codes[(codes.index(shell.options.language) + by) % len(codes) if shell.options.language in codes else 0]
        shell.choose(language=code)
        choose_language(code)
        screen = next(panel for panel in reversed(shell.panels) if panel.fills_window)
        shell.return_to(screen)
        screen.interrupt()
        open_options(under, games, players).focus = menu.focus

    def toggle(label: str, name: str) -> Toggle:
        return Toggle(label, lambda: bool(getattr(shell.options, name)), lambda on: shell.choose(**{name: on}))

    def language_shown() -> str:
        return name_of(shell.options.language) if shell.options.language else tr("The system's")

    menu.items = [Slider(tr("Volume"), lambda: shell.options.volume, set_volume), toggle(tr("Mute"), "mute")]
    if shell.host.can_fill_screen:
        menu.items.append(toggle(tr("Full screen"), "full_screen"))
    menu.items.append(toggle(tr("Reduced motion"), "reduced_motion"))
    if any(look_of(game).tune for game in games):
        menu.items.append(toggle(tr("Music"), "music"))
    if not shell.using_touch:
        for game in games:
            label = tr("Keys for {game}", game=title_of(game))
            menu.items.append(Button(label, partial(_open_keys, menu, game, players)))
    if not os.environ.get("TILEWRIGHT_LANGUAGE"):
        menu.items.append(Stepper(tr("Language"), language_shown, step_language))
    menu.items += [Button(tr("Move your progress"), partial(open_progress, menu)), Button(tr("Done"), menu.close)]
    shell.open(menu)
    return menu


def _open_keys(under: AppScreen, game: Game, players: int | None) -> None:
    shell = under.shell
    bindings = Bindings(game, shell.options, players)
    menu = Menu(shell, under.palette, tr("Keys for {game}", game=title_of(game)))

    def caps(action: str) -> list[str]:
        return [shell.cap(key) for key in bindings.keys(action) if on_pad(key) == shell.using_pad]

    def capture(action: str, name: str) -> None:
        shell.open(_Capture(menu, bindings, action, name))

    def reset() -> None:
        bindings.reset()
        shell.choose()

    labels = [bindings.label(action) for action in bindings.actions]
    for action, label in zip(bindings.actions, labels, strict=True):
        name = (
            f"{label} {tr(owner(action)[1].removeprefix(CURSOR))}"
            if label and labels.count(label) > 1
            else label or tr(action.capitalize())
        )
        menu.items.append(KeyRow(name, partial(capture, action, name), partial(caps, action)))
    menu.items += [Button(tr("Reset to defaults"), reset), Button(tr("Done"), menu.close)]
    shell.open(menu)


class _Capture(Menu):
    def __init__(self, under: AppScreen, bindings: Bindings, action: str, name: str) -> None:
        super().__init__(under.shell, under.palette, name, [tr("Press the key or pad button that you want.")])
        self.items = [Button(tr("Cancel"), self.close)]
        self.tells_pads_apart = bindings.is_shared
        self._rebind = partial(bindings.rebind, action)

    def key_down(self, key: str) -> bool:
        if as_first_pad(key) not in FIXED_KEYS:
            self._rebind(key)
            self.shell.choose()
        self.close()
        return True

    def hints(self) -> list[Hint]:
        return [(self.shell.caps(FIXED_KEYS), tr("Cancel"))]
