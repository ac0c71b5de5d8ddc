"""Plays a draft. A win can be kept as its solution."""

from tilewright.app.app_screen import AppScreen
from tilewright.app.editor.draft import Draft
from tilewright.app.menus.menu import Menu
from tilewright.app.play.play_screen import PlayScreen
from tilewright.app.play.playthrough import Playthrough
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.ui.controls import Button
from tilewright.graphics.ui.drawing import Hint

TEST_KEY = "t"


class Playtest(PlayScreen):
    def __init__(self, editor: AppScreen, draft: Draft) -> None:
        setup = draft.setup()
        super().__init__(editor.shell, Playthrough(editor.shell.folder, setup, setup.seed, keeps=False), self.leave)
        self._draft, self.name = draft, "playtest"  # the game that was copied may still lie under the editor

    def key_down(self, key: str) -> bool:
        if key == "escape" or (self.shell.host.printed_on(key) == TEST_KEY and not self.bindings.action(key)):
            self.leave()
            return True
        return super().key_down(key)

    def hints(self) -> list[Hint]:
        return [*super().hints()[:-1], ([TEST_KEY.upper()], tr("Back to the editor"))]

    def open_ending(self) -> None:
        won = self.session.status == "won"
        menu = Menu(self.shell, self.palette, tr("It can be won") if won else tr("Lost"))
        menu.items = [Button(tr("Keep as the solution"), self._keep)] if won else []
        menu.items += [Button(tr("Back to the editor"), self.leave), Button(tr("Try again"), self.restart)]
        menu.delay, menu.back, menu.back_label = 0.4, self.leave, tr("Editor")
        self.shell.open(menu)

    def _keep(self) -> None:
        self._draft.keep_solution(self.session.script)
        self.leave()
