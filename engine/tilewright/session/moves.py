"""The inputs that can be given in one tick, for the solver, random play and learning agents."""

from collections.abc import Iterator
from itertools import product

from tilewright.core.components import FACINGS
from tilewright.core.errors import InputError, quote
from tilewright.core.input import RESTART, UNDO, WAIT, Input
from tilewright.core.plans import Plan
from tilewright.core.script import inputs, parse
from tilewright.core.world import World
from tilewright.session.game import Game
from tilewright.session.setup import Setup

_MOST_KEPT = 100_000


def every_step(game: Game, width: int, height: int) -> Iterator[str]:
    """Every step of one player. An action between cells goes to each of the four neighbours."""
    cells = [(x, y) for y in range(height) for x in range(width)] if game.on_cell or game.between_cells else []
    for action in game.actions:
        if action in game.on_cell:
            yield from (f"{action}@{x},{y}" for x, y in cells)
        elif action in game.between_cells:
            pairs = ((x, y, x + way.dx, y + way.dy) for x, y in cells for way in FACINGS.values())
            yield from (f"{action}@{x},{y}:{a},{b}" for x, y, a, b in pairs if 0 <= a < width and 0 <= b < height)
        else:
            yield action


def _long_drags(game: Game, width: int, height: int) -> Iterator[str]:
    if game.between_cells and (width * height) ** 2 > _MOST_KEPT:
        raise TooManyInputsError
    cells = list(product(range(width), range(height))) if game.between_cells else []
    for action, (x, y), (to_x, to_y) in product(game.between_cells, cells, cells):
        if abs(to_x - x) + abs(to_y - y) > 1:
            yield f"{action}@{x},{y}:{to_x},{to_y}"


class TooManyInputsError(Exception):
    """One tick has more inputs than can be listed."""


class MoveLister:
    def __init__(self, setup: Setup) -> None:
        self._setup, self._game = setup, setup.game
        self._parsed: dict[str, list[Input]] = {}
        self.has_whole_moves = False
        """So far, the game has listed one."""
        self._is_wide = False
        self._all: dict[tuple[int, int], list[Input]] = {}

    def listed(self, world: World) -> Iterator[Plan]:
        """The game's own moves, or else every step."""
        if not self._game.moves:
            yield from (Plan.of([given], given) for given in self._every(world))
        for move in self._game.moves(world) if self._game.moves else ():
            yield move if isinstance(move, Plan) else Plan.of(self._script(move), move)

    def sensible(self, world: World) -> list[Input]:
        """The single steps that the game lists. If it lists none or has whole moves, each of every player's."""
        if self._game.moves and not self.has_whole_moves:
            scripts = [None if isinstance(move, Plan) else self._script(move) for move in self._game.moves(world)]
            if all(script and len(script) == 1 for script in scripts):
                return [script[0] for script in scripts if script]
            self.has_whole_moves = True
        return self._every(world)

    def widen(self) -> bool:
        """From now on, `sensible` also has the inputs that are seldom needed. False if that adds none.

        Those are chords, drags past the next cell, and what several players do in one tick.
        """
        if self._is_wide or (self._game.moves and not self.has_whole_moves):
            return False
        self._is_wide, self._all = True, {}
        return bool(self._game.chords or self._game.between_cells or self._setup.players > 1)

    def parsed(self, step: str) -> Input:
        return self._script(step)[0]

    def _every(self, world: World) -> list[Input]:
        size = world.width, world.height
        if size not in self._all:
            steps, players = list(every_step(self._game, *size)), range(1, self._setup.players + 1)
            if self._is_wide:
                self._all[size] = self._together([*steps, *self._game.chords, *_long_drags(self._game, *size)])
            else:
                self._all[size] = [self.parsed(f"{player}:{step}") for player in players for step in steps]
        return self._all[size]

    def _together(self, steps: list[str]) -> list[Input]:
        """Every choice of one of these steps, or of none, for each player."""
        own = [WAIT, *map(self.parsed, steps)]
        if len(own) ** self._setup.players > _MOST_KEPT:
            raise TooManyInputsError
        return [Input.together(parts) for parts in product(own, repeat=self._setup.players)][1:]

    def _script(self, move: str) -> list[Input]:
        if not isinstance(move, str) or move not in self._parsed:
            source, controls = f"{self._game.name}: moves", self._setup.controls
            text = move if isinstance(move, str) else ""
            steps = [*inputs(parse(text, self._game.actions, turn_based=True, source=source, controls=controls))]
            if not steps or UNDO in steps or RESTART in steps:
                raise InputError(f'{source}: {quote(move)} is not a move, such as "left", "dig@3,4" or "left*3 up"')
            if len(self._parsed) > _MOST_KEPT:
                self._parsed.clear()
            self._parsed[move] = steps
        return self._parsed[move]
