"""Tries ideas and layouts until one is a puzzle.

Every budget is in states and tries, never in time, so a seed gives the same level on any machine.
"""

from collections.abc import Generator, Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Any, TypeVar

from tilewright.core.dice import Dice, DiceState
from tilewright.core.errors import InputError, TilewrightError
from tilewright.core.hashing import fingerprint
from tilewright.levels.json.level import legend_and_rows, level_from
from tilewright.plugins.words.generator.ideas import HERO, Idea, Inventor
from tilewright.plugins.words.generator.layout import Candidate, Layout, roomy, smallest, with_plaques
from tilewright.plugins.words.plugin import Words, words_of
from tilewright.search.lesson import within
from tilewright.search.result import Result
from tilewright.search.search import Solver
from tilewright.session.game import Game
from tilewright.session.packs import PackSource
from tilewright.session.session import Session
from tilewright.session.setup import Setup

T = TypeVar("T")
Work = Generator[None, None, T]

FEWEST_MOVES = 15
MOST_STATES = 40_000
"""For one level, over all its searches."""

_TO_TRY_AN_IDEA, _TO_TRY_A_ROOM, _TO_PROVE = 120, 300, 2500
_LIKELY_TO_PROVE, _STEPS_A_PUSH = 1800, 2
_STATES_A_SETUP = 10
_HERO_ALONE = 8
"""The most states in one of the smallest rooms where nothing else moves."""
_EXTENSIONS, _LAYOUTS, _FOR_ONE_IDEA = 25, 40, 4500


class Maker:
    def __init__(self, game: Game, needs: Sequence[str], packs: Sequence[PackSource] = ()) -> None:
        self.base = Setup.of(game, {"game": game.name, "map": [[HERO]]}, words=packs)
        words = words_of(self.base)
        if not words.is_played_with or not game.clock.turn_based:
            raise InputError(f"{game.name}: levels can be generated only for a game with rule words and turns")
        self.vocabulary = words.vocabulary
        # Thousands of levels are tried, and all have the same words.
        parts: dict[str, Any] = {one.name: getattr(game, one.name) for one in fields(Game)}
        parts["plugins"] = [*game.plugins, partial(Words, vocabulary=self.vocabulary)]
        self._game = Game(**parts)
        self.needs = list(dict.fromkeys(" ".join(need.lower().split()) for need in needs))
        self.base.lacking(self.needs, "--needs")
        self._spent, self._has_chance = 0, False

    def level(self, seed: object) -> Work[dict[str, Any] | None]:
        """With its `needs` and its shortest solution; or None, once the budget is spent."""
        state = [DiceState(fingerprint([str(seed), self.needs]) % 2**64)]
        dice, self._spent = Dice(lambda: state[0], lambda new: state.__setitem__(0, new)), 0
        inventor = Inventor(self.vocabulary, dice)
        while self._spent < MOST_STATES:
            idea = yield from self._idea(inventor, dice)
            level = (yield from self._laid_out(idea, dice)) if idea else None
            if level:
                return level
        return None

    def _laid_out(self, idea: Idea, dice: Dice) -> Work[dict[str, Any] | None]:
        before = self._spent
        yield from self._search(smallest(idea), _TO_TRY_AN_IDEA, idea.keys[-1])
        busy = self._spent - before - _STATES_A_SETUP > _HERO_ALONE or any(one.role == "tool" for one in idea.things)
        for tried in range(_LAYOUTS):
            draft = roomy(idea, dice, busy=busy, longer=tried > 2)
            level = (yield from self._puzzle(draft)) if draft else None
            if level:
                return level
            if self._spent > before + _FOR_ONE_IDEA:
                break
        return None

    def _idea(self, inventor: Inventor, dice: Dice) -> Work[Idea | None]:
        """All needs at once, or one at a time; then all that can be left out is."""
        idea, needs = inventor.start(), dice.shuffled(self.needs)
        if len(needs) > 1 and dice.chance(0.7):  # in one room, as OPEN and SHUT are
            for need in needs:
                idea = inventor.extended(idea, need, same_room=True)
            if not (yield from self._works(idea, needs)):
                return None
        for count, need in enumerate(needs if not idea.keys else (), 1):
            if idea.keys and (yield from self._works(idea, needs[:count])):
                continue
            for _ in range(_EXTENSIONS if idea.keys else 1):
                if self._spent < MOST_STATES:
                    wider = inventor.extended(idea, need)
                    if (yield from self._works(wider, needs[:count])):
                        idea = wider
                        break
            else:
                return None
        return (yield from self._simplest(idea, needs))

    def _simplest(self, idea: Idea, needs: list[str]) -> Work[Idea]:
        """Leave out one part after another, for as long as the idea still works."""
        while True:
            for simpler in idea.simpler():
                if (yield from self._works(simpler, needs)):
                    idea = simpler
                    break
            else:
                return idea

    def _works(self, idea: Idea, needs: Sequence[str]) -> Work[bool]:
        layout, budget = smallest(idea), _TO_TRY_AN_IDEA * (idea.rooms - 1)
        if len((yield from self._search(layout, budget)).steps) < 2:
            return False
        return (yield from self._needs_all(layout, [*needs, *idea.keys], budget))

    def _puzzle(self, draft: Candidate) -> Work[dict[str, Any] | None]:
        """The cheap searches come first, and say whether the dear ones are worth it."""
        rest = (yield from self._search(draft.whole, _TO_TRY_A_ROOM)).steps
        if not rest or len(rest) + _STEPS_A_PUSH * draft.pushes < FEWEST_MOVES:
            return None
        if (yield from self._search(draft.gap, _LIKELY_TO_PROVE // draft.places)).verdict != "unsolvable":
            return None
        layout, self._has_chance = with_plaques(draft.broken), False
        win = yield from self._search(layout, _TO_PROVE)
        if len(win.steps) < FEWEST_MOVES:
            return None
        if not (yield from self._needs_all(layout, self.needs, _TO_PROVE)):
            return None
        board = self._setup(layout).level.map
        assert board
        legend, rows = legend_and_rows(board, {"#": "hedge"})
        document: dict[str, Any] = {"game": self.base.game.name, "needs": self.needs, "rules": list(layout.rules)}
        if self._has_chance:  # then the proofs and the solution hold only for the seed that they were found with
            document["seed"] = self.base.seed
        return document | {"legend": legend, "map": rows, "solutions": [win.script]}

    def _needs_all(self, layout: Layout, needs: Sequence[str], budget: int) -> Work[bool]:
        for need in needs:
            result = yield from self._search(layout, budget, need)
            if result.verdict != "unsolvable":
                return False
        return True

    def _search(self, layout: Layout, budget: int, without: str = "") -> Work[Result]:
        """Breadth first, so that a win is the shortest, and the order never varies."""
        self._spent += _STATES_A_SETUP
        try:
            setup = self._setup(layout).lacking([without] if without else [], "--needs")
            solver = Solver(Session.from_setup(setup), shortest=True)
            result = yield from within(solver, budget)
        except TilewrightError:  # a sentence that the grammar refuses, or rules that run away
            return Result("timeout", [])
        self._spent += solver.states
        self._has_chance |= result.by_chance
        return result

    def _setup(self, layout: Layout) -> Setup:
        level = level_from({"game": self.base.game.name, **layout.document()}, name="level", source="level")
        return replace(self.base, game=self._game, level=level)
