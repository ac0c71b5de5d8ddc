"""The solver's view of a draft: its shortest win, ways round what it needs, and what a win never touches."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from tilewright.app.panel import Panel
from tilewright.app.screens.items import Button
from tilewright.app.screens.working import Working
from tilewright.core.input import Cell
from tilewright.core.script import inputs
from tilewright.editing.draft import Draft
from tilewright.session.session import Session
from tilewright.solver.lesson import lacking, search_while, untouched, wins
from tilewright.solver.result import Result, Search
from tilewright.solver.search import Solver
from tilewright.view.translation import tr

SECONDS = 10
"""For each search but the first, which goes on until it is stopped."""


class Audit(Working):
    """`mark` gets the cells of what is never touched."""

    def __init__(self, editor: Panel, draft: Draft, mark: Callable[[list[Cell]], None]) -> None:
        self._draft, self._mark, self._setup = draft, mark, draft.setup()
        self._lines = dict.fromkeys(("win", "needs", "untouched"), "")
        super().__init__(editor, tr("Solving"))

    def work(self) -> Iterator[None]:
        start, stored = Session.from_setup(self._setup), self._draft.winning_solutions()
        known = [Result("solved", [*inputs(start.parse(script))]) for script in stored]
        if not start.game.clock.turn_based:
            self.heading = tr("It can be won") if known else tr("No solution is stored")
            self._say("win", tr("The solver takes no game in real time. Play it, and keep the win."))
        elif not known and (first := (yield from self._search("win", Solver(start), None))).verdict == "solved":
            known = [first]
        elif not known:
            proven = first.verdict == "unsolvable"
            self.heading = tr("It cannot be won") if proven else tr("No win found")
            self._say("win", tr("Every position was tried.") if proven else tr("The search reached its memory limit."))
        if known and start.game.clock.turn_based:
            self._offer(best := min(known, key=lambda one: len(one.steps)), tr("Looking for a shorter one."))
            shortest = yield from self._search("", Solver(start, shortest=True), SECONDS)
            proven = shortest.verdict == "solved"
            self._offer(
                shortest if proven else best,
                tr("There is none shorter.") if proven else tr("Time ran out for a shorter one."),
            )
        if known:
            yield from self._needs(stored)
        self.items[-1], self.back_label = Button(tr("Back to the editor"), self.close), tr("Editor")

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
        idle = untouched(self._setup, win.steps)
        self._mark([cell for cell, _ in idle])
        names = Counter(name.rpartition(":")[2].upper() if ":" in name else name for _, name in idle)
        listed = ", ".join(name + f" x{count}" * (count > 1) for name, count in names.most_common(8))
        self._say(
            "untouched",
            tr("Never touched, and marked on the board: {things}.", things=listed)
            if idle
            else tr("It touches everything."),
        )

    def _needs(self, stored: tuple[str, ...]) -> Iterator[None]:
        bypassed, verdicts = [], {"unsolvable": list[str](), "timeout": list[str]()}
        for need in self._setup.level.needs:
            script = next((one for one in stored if wins(lacking(self._setup, need), one)), None)
            if script is None and self._setup.game.clock.turn_based:
                result = yield from self._search("needs", Solver(lacking(self._setup, need)), SECONDS)
                script = result.script if result.verdict == "solved" else None
                verdicts.get(result.verdict, []).append(need.upper())
            if script is not None:
                bypassed.append(tr("It can be won without {need}: {script}.", need=need.upper(), script=script[:120]))
        proved, unsure = (tr(" or ").join(needs) for needs in verdicts.values())
        self.heading = tr("It can be bypassed") if bypassed else self.heading
        bypassed += [tr("It cannot be won without {need}.", need=proved)] * bool(proved)
        self._say(
            "needs",
            " ".join(bypassed + [tr("No way round {need} was found before time ran out.", need=unsure)] * bool(unsure)),
        )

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
