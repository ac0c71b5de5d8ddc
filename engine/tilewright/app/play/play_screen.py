"""The screen on which a person plays."""

from collections.abc import Collection
from functools import partial
from pathlib import Path

from tilewright.app.personal import personal, picture_folder
from tilewright.app.play import menus as play_menus
from tilewright.app.play.controls import PlayControls
from tilewright.app.play.game_address import address_of_game
from tilewright.app.play.hint_card import open_hint_card
from tilewright.app.play.playthrough import Playthrough
from tilewright.graphics.languages.translation import tr
from tilewright.session.setup import Setup


class PlayScreen(PlayControls):
    def begin(self, bot: bool = False) -> None:
        self.shell.open(self)
        if self.playthrough.outdated:
            self.shell.notices.mention(
                tr("This game was begun on an earlier version of the level. Finish it, or restart on the new one.")
            )
        if self.playthrough.games_under_way > 1:
            self.shell.notices.mention(
                tr("Another game of this level was kept too. It is in the menu, under Other games.")
            )
        if bot:
            self.toggle_bot()
        elif self.look.rules() and not self.look.starts_at_once:
            play_menus.open_rules(self)
        elif self.playthrough.resumed and not self.game.clock.turn_based:
            self.open_pause()
        elif not self.playthrough.resumed and not self.playthrough.record.score:
            self._say_how_to_play()

    def _say_how_to_play(self) -> None:
        """How to move, and the aim: in a line that holds nothing up, and once for each game."""
        rules = self.look.rules()
        said = [*(self.look.gestures() if self.shell.using_touch else rules[:1]), *rules[1:][-1:]]
        if said and self.game.name not in self.shell.explained_games:
            self.shell.explained_games.add(self.game.name)
            self.shell.notices.mention(" ".join(map(tr, said)))

    def switch_to(self, setup: Setup) -> None:
        self.playthrough.keep()
        playthrough = Playthrough(
            self.shell.folder, setup, keeps=self.playthrough.keeps, fit=partial(personal, self.shell)
        )
        following = PlayScreen(self.shell, playthrough, self.to_levels, self.edit_copy)
        following.computer = self.computer
        following.choose_opponent = self.choose_opponent
        self.shell.return_to(self)
        following.begin()

    def address(self) -> str | None:
        return address_of_game(self.shell, self.playthrough) if self.playthrough.keeps else None

    def files_changed(self, paths: Collection[Path]) -> None:
        if any(path.parent == picture_folder(self.shell, self.game) for path in paths):
            self.playthrough.refit()
            self.show(self.playthrough.session)

    def open_pause(self) -> None:
        play_menus.open_pause(self)

    def open_ending(self) -> None:
        play_menus.open_ending(self)

    def open_hint(self) -> None:
        open_hint_card(self, self.adviser, self.bindings.keys("hint"))
