"""The solver's view of a draft: its shortest win, ways round what it needs, and what a win never touches."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from tilewright.app.app_screen import AppScreen
from tilewright.app.editor.draft import Draft
from tilewright.app.editor.extension import at_work, extensions_of
from tilewright.app.menus.working import Working
from tilewright.core.geometry import Cell
from tilewright.core.script import inputs
from tilewright.graphics.languages.translation import tr, tr_later
from tilewright.graphics.ui.controls import Button
from tilewright.search.lesson import is_proof, lacking, search_while, untouched, wins
from tilewright.search.result import Result, Search
from tilewright.search.search import Solver
from tilewright.session.session import Session

SECONDS = 10
"""For each search but the first, which goes on until it is stopped."""
_BY_CHANCE = tr_later("Chance has a say, so nothing is proved until the level has a seed.")


class Audit(Working):
    """`mark` gets the cells of what is never touched."""

    def __init__(self, editor: AppScreen, draft: Draft, mark: Callable[[list[Cell]], None]) -> None:
        self._draft, self._mark, self._setup = draft, mark, draft.setup()
        self._lines = dict.fromkeys(("win", "needs", "untouched"), "")
        super().__init__(editor, tr("Solving"))

    def work(self) -> Iterator[None]:
        start, stored = Session.from_setup(self._setup), self._draft.winning_solutions()
        known = [Result("solved", [*inputs(start.parse(script))]) for script in stored]
        if not start.game.clock.turn_based:
            self.heading = tr("It can be won") if known else tr("No solution is stored")
            self._say("win", tr("The solver takes no game in real time. Play it, and keep the win."))
        elif not known:
            first = yield from self._search("win", Solver(start), None)
            if first.verdict == "solved":
                known = [first]
            else:
                self._say_no_win(first)
        if known and start.game.clock.turn_based:
            best = min(known, key=lambda one: len(one.steps))
            self._offer(best, tr("Looking for a shorter one."))
            shortest = yield from self._search("", Solver(start, shortest=True), SECONDS)
            proven = shortest.verdict == "solved"
            self._offer(
                shortest if proven else best,
                tr("There is none shorter.") if proven else tr("Time ran out for a shorter one."),
            )
        if known:
            yield from self._needs(stored)
        self.items[-1], self.back_label = Button(tr("Back to the editor"), self.close), tr("Editor")

    def _say_no_win(self, result: Result) -> None:
        self.heading = tr("No win found")
        if is_proof(result, self._setup):
            self.heading = tr("It cannot be won")
            self._say("win", tr("Every position was tried."))
        elif result.verdict == "unsolvable":
            self._say("win", tr(_BY_CHANCE))
        else:
            self._say("win", tr("The search reached its memory limit."))

    def _offer(self, win: Result, remark: str) -> None:
        self.heading = tr("It can be won")
        self.items = [
            Button(tr("Keep as the solution"), self.closing(partial(self._draft.keep_solution, win.script))),
            self.items[-1],
        ]
        self._say(
            "win",
            tr("In {count} moves: {script}. {remark}", count=len(win.steps), script=win.script[:160], remark=remark),
        )
        idle = untouched(self._setup, win.steps, partial(at_work, extensions_of(self._setup)))
        self._mark([cell for cell, _ in idle])
        names = Counter(name.rpartition(":")[2].upper() if ":" in name else name for _, name in idle)
        listed = ", ".join(f"{name} x{count}" if count > 1 else name for name, count in names.most_common(8))
        self._say(
            "untouched",
            tr("Never touched, and marked on the board: {things}.", things=listed)
            if idle
            else tr("It touches everything."),
        )

    def _needs(self, stored: tuple[str, ...]) -> Iterator[None]:
        lines, proved, unsure, by_chance = list[str](), list[str](), list[str](), False
        for need in self._setup.level.needs:
            script = next((one for one in stored if wins(lacking(self._setup, need), one)), None)
            if script is None and self._setup.game.clock.turn_based:
                result = yield from self._search("needs", Solver(lacking(self._setup, need)), SECONDS)
                if result.verdict == "solved":
                    script = result.script
                elif is_proof(result, self._setup):
                    proved.append(need.upper())
                elif result.verdict == "timeout":
                    unsure.append(need.upper())
                else:
                    by_chance = True
            if script is not None:
                self.heading = tr("It can be bypassed")
                lines.append(tr("It can be won without {need}: {script}.", need=need.upper(), script=script[:120]))
        if proved:
            lines.append(tr("It cannot be won without {need}.", need=tr(" or ").join(proved)))
        if unsure:
            lines.append(tr("No way round {need} was found before time ran out.", need=tr(" or ").join(unsure)))
        if by_chance:
            lines.append(tr(_BY_CHANCE))
        self._say("needs", " ".join(lines))

    def _search(self, line: str, solver: Solver, seconds: float | None) -> Search:
        start = time.monotonic()

        def goes_on() -> bool:
            if line:
                self._say(line, tr("{count} positions so far.", count=f"{solver.states // 100 * 100:,}"))
            return seconds is None or time.monotonic() - start < seconds

        return search_while(solver, goes_on)

    def _say(self, line: str, text: str) -> None:
        self._lines[line] = text
        self.text = [*self._lines.values()]
