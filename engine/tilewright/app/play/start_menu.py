"""A start menu that is a level: the player chooses by making a sentence, by a click, or by a key."""

from collections.abc import Callable, Hashable, Mapping

from tilewright.app.addresses import address
from tilewright.app.play.play_screen import PlayScreen
from tilewright.app.play.playthrough import Playthrough
from tilewright.app.shell import Shell
from tilewright.core.errors import InputError
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.ui.drawing import Hint
from tilewright.levels.story import read_story
from tilewright.session.game import Game
from tilewright.session.setup import Setup

_CHOICES = ("start", "levels", "quit")
_KEYS = {"enter": "start", "num_enter": "start", "l": "levels"}
_OWN_HINTS = 3
_LINGER = 0.8
"""Seconds in which the sentence can be seen to light up."""


def open_start_menu(shell: Shell, game: Game, start: Callable[[str], None]) -> bool:
    """False if the game has none. `start` is told `start` or `levels`."""
    try:
        story = read_story(game.story) if game.story else None
        if game.story and story and story.menu:
            shell.open(StartMenu(shell, Setup.of(game, game.story.parent / story.menu), story.choices, start))
            return True
    except InputError as error:
        shell.notices.warn(str(error))
    return False


class StartMenu(PlayScreen):
    def __init__(self, shell: Shell, setup: Setup, choices: Mapping[str, str], start: Callable[[str], None]) -> None:
        super().__init__(shell, Playthrough(shell.folder, setup, keeps=False), lambda: self._go("levels"))
        self._choices = {" ".join(sentence.lower().split()): choice for sentence, choice in choices.items()}
        self._start = start
        self._lingered = 0.0

    def update(self, seconds: float) -> None:
        super().update(seconds)
        chosen = [self._choices[rule] for rule in self.game.rules(self.session.world) if rule in self._choices]
        self._lingered = self._lingered + seconds if chosen and self.shell.top is self else 0
        if self._lingered >= _LINGER:
            self._go(chosen[0])

    def key_down(self, key: str) -> bool:
        if key in _KEYS and self.bindings.action(key) is None:
            self._go(_KEYS[key])
            return True
        return super().key_down(key)

    def press(self, meaning: Hashable, across: float) -> None:
        super().press(None if meaning in _CHOICES else meaning, across)

    def lift(self, meaning: Hashable) -> None:
        if meaning in _CHOICES:
            self._go(str(meaning))
        else:
            super().lift(meaning)

    def hints(self) -> list[Hint]:
        caps, (*own, menu) = self.shell.caps, super().hints() or [((), "")]
        return [(caps(["enter"]), tr("Start")), (caps(["l"]), tr("Levels")), *own[:_OWN_HINTS], menu]

    def address(self) -> str:
        return address(self.game)

    def interrupt(self) -> None:
        """Nothing here can go wrong while the player is away."""

    def _go(self, choice: str) -> None:
        self.leave()
        if choice != "quit":
            self._start(choice)
