"""Testing a draft: playing it, and running the solver on it. A win from either can be kept as its solution."""

import time
from functools import partial

from tilewright.app.panel import Panel
from tilewright.app.playthrough import Playthrough
from tilewright.app.screens.items import Button
from tilewright.app.screens.menu import Menu
from tilewright.app.screens.play import PlayScreen
from tilewright.errors import TilewrightError
from tilewright.session.session import Session
from tilewright.solver.search import Result, Solver
from tilewright.view.paint.widgets import Hint
from tilewright_tools.editor.draft import Draft

TEST_KEY = "t"

_SLICE_SECONDS = 0.02


class Playtest(PlayScreen):
    def __init__(self, editor: Panel, draft: Draft) -> None:
        setup = draft.setup()
        super().__init__(editor.shell, Playthrough(editor.shell.folder, setup, setup.seed, keeps=False), self.leave)
        self._draft = draft

    def key_down(self, key: str) -> bool:
        if key == "escape" or (self.shell.printed_on(key) == TEST_KEY and not self.bindings.action(key)):
            self.leave()
            return True
        return super().key_down(key)

    def hints(self) -> list[Hint]:
        return [*super().hints()[:-1], ([TEST_KEY.upper()], "Back to the editor")]

    def open_ending(self) -> None:
        won = self.session.status == "won"
        menu = Menu(self.shell, self.palette, "It can be won" if won else "Lost")
        menu.items = [Button("Keep as the solution", self._keep)] * won
        menu.items += [Button("Back to the editor", self.leave), Button("Try again", self.restart)]
        menu.delay, menu.back, menu.back_label = 0.4, self.leave, "Editor"
        self.shell.open(menu)

    def _keep(self) -> None:
        self._draft.keep_solution(self.session.script)
        self.leave()


class Solving(Menu):
    def __init__(self, editor: Panel, draft: Draft) -> None:
        super().__init__(editor.shell, editor.palette, "Solving")
        self._draft = draft
        self._solver = Solver(Session.from_setup(draft.setup()))
        self._search = self._solver.search()
        self.items, self.back_label = [Button("Stop", self.close)], "Stop"
        self.shell.tasks.append(self._think)

    def closed(self) -> None:
        self._stop()

    def _stop(self) -> None:
        self.shell.tasks = [task for task in self.shell.tasks if task != self._think]

    def _think(self) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        try:
            while time.perf_counter() < deadline:
                next(self._search)
        except StopIteration as end:
            self._conclude(end.value)
        except TilewrightError as error:
            self.close()
            self.shell.notices.warn(str(error))
        else:
            self.text = [f"{self._solver.states:,} positions so far."]

    def _conclude(self, result: Result) -> None:
        self._stop()
        self.items, self.back_label = [Button("Back to the editor", self.close)], "Editor"
        if result.verdict == "solved":
            self.heading, self.text = "It can be won", [f"In {len(result.steps)} moves: {result.script}"]
            keep = self.closing(partial(self._draft.keep_solution, result.script))
            self.items.insert(0, Button("Keep as the solution", keep))
        elif result.verdict == "unsolvable":
            self.heading, self.text = "It cannot be won", [f"All {self._solver.states:,} positions were tried."]
        else:
            self.heading, self.text = "No win found", ["The search reached its memory limit."]
