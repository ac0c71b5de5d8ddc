"""The options, and the rebinding of keys."""

from collections.abc import Sequence
from functools import partial

from tilewright.app.bindings import CURSOR, FIXED_KEYS, Bindings, as_first_pad, on_pad, owner
from tilewright.app.panel import Panel
from tilewright.app.screens.items import Button, KeyRow, Slider, Toggle
from tilewright.app.screens.menu import Menu
from tilewright.session.game import Game
from tilewright.view.look import look_of, title_of
from tilewright.view.paint.widgets import Hint
from tilewright.view.sound import Tone

_SAMPLE = (Tone(72, 0.12, wave="triangle"),)


def open_options(under: Panel, games: Sequence[Game], players: int | None = None) -> None:
    shell = under.shell
    menu = Menu(
        shell, under.palette, "Options", ["At any time, M mutes and F11 fills the screen."] * (not shell.using_touch)
    )

    def set_volume(volume: float) -> None:
        shell.choose(volume=volume)
        shell.play(_SAMPLE)

    def toggle(label: str, name: str) -> Toggle:
        return Toggle(label, lambda: bool(getattr(shell.options, name)), lambda on: shell.choose(**{name: on}))

    menu.items = [
        Slider("Volume", lambda: shell.options.volume, set_volume),
        toggle("Mute", "mute"),
        toggle("Full screen", "full_screen"),
        toggle("Reduced motion", "reduced_motion"),
        *[toggle("Music", "music")] * any(look_of(game).tune for game in games),
        *(
            Button(f"Keys for {title_of(game)}", partial(_open_keys, menu, game, players))
            for game in games
            if not shell.using_touch
        ),
        Button("Done", menu.close),
    ]
    shell.open(menu)


def _open_keys(under: Panel, game: Game, players: int | None) -> None:
    shell = under.shell
    bindings = Bindings(game, shell.options, players)
    menu = Menu(shell, under.palette, f"Keys for {title_of(game)}")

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
            f"{label} {owner(action)[1].removeprefix(CURSOR)}"
            if label and labels.count(label) > 1
            else label or action.capitalize()
        )
        menu.items.append(KeyRow(name, partial(capture, action, name), partial(caps, action)))
    menu.items += [Button("Reset to defaults", reset), Button("Done", menu.close)]
    shell.open(menu)


class _Capture(Menu):
    def __init__(self, under: Panel, bindings: Bindings, action: str, name: str) -> None:
        super().__init__(under.shell, under.palette, name, ["Press the key or pad button that you want."])
        self.items = [Button("Cancel", self.close)]
        self.tells_pads_apart = bindings.is_shared
        self._rebind = partial(bindings.rebind, action)

    def key_down(self, key: str) -> bool:
        if as_first_pad(key) not in FIXED_KEYS:
            self._rebind(key)
            self.shell.choose()
        self.close()
        return True

    def hints(self) -> list[Hint]:
        return [(self.shell.caps(FIXED_KEYS), "Cancel")]
