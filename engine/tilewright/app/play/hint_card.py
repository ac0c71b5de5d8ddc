"""The card that shows the hints which a level's author wrote."""

from collections.abc import Sequence
from functools import partial

from tilewright.app.menus.menu import Menu
from tilewright.app.play.game_screen import GameScreen
from tilewright.app.play.hints import Hints, hints_of
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.ui.controls import Button

_SHOWN_AT_ONCE = 3


def open_hint_card(screen: GameScreen, hints: Hints, keys: Sequence[str]) -> None:
    """`keys` are those that ask for a hint."""
    shell, texts = screen.shell, hints_of(screen.session.level)

    def ask_again() -> None:
        shell.return_to(screen)
        hints.ask(screen.session)

    title = tr("Hint {number} of {count}", number=hints.told, count=len(texts))
    menu = Menu(shell, screen.palette, title, texts[: hints.told][-_SHOWN_AT_ONCE:])
    menu.name = "hint"
    menu.back = partial(shell.return_to, screen)
    menu.items = [Button(tr("Back to the game"), menu.back)]
    if hints.told < len(texts):
        menu.items.append(Button(tr("Another hint"), partial(hints.ask, screen.session)))
    menu.shortcuts = {tr("More"): (keys, ask_again)}
    shell.open(menu)
