"""The screen on which a person plays."""

from functools import partial

from tilewright.app.personal import personal
from tilewright.app.playthrough import Playthrough
from tilewright.app.screens import play_menus
from tilewright.app.screens.play_controls import PlayControls
from tilewright.session.setup import Setup
from tilewright.view.translation import tr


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
        elif self.look.rules():
            play_menus.open_rules(self)
        elif self.playthrough.resumed and not self.game.clock.turn_based:
            self.open_pause()

    def switch_to(self, setup: Setup) -> None:
        self.playthrough.keep()
        playthrough = Playthrough(
            self.shell.folder, setup, keeps=self.playthrough.keeps, fit=partial(personal, self.shell)
        )
        following = PlayScreen(self.shell, playthrough, self.to_levels, self.edit_copy)
        self.shell.return_to(self)
        following.begin()

    def open_pause(self) -> None:
        play_menus.open_pause(self)

    def open_ending(self) -> None:
        play_menus.open_ending(self)
