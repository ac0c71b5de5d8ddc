"""The inputs that can be given in one tick, for the solver, random play and learning agents."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

from tilewright.core.components import Outcome
from tilewright.core.errors import InputError, quote
from tilewright.core.geometry import Cell, Grid
from tilewright.core.input import RESTART, UNDO, WAIT, Input, as_player
from tilewright.core.plans import Plan
from tilewright.core.script import inputs, parse
from tilewright.core.world import World
from tilewright.session.game import Game
from tilewright.session.setup import Setup

_MOST_KEPT = 100_000
_as_player = lru_cache(maxsize=8192)(as_player)


def every_step(game: Game, grid: Grid, width: int, height: int) -> Iterator[str]:
    """Every step of one player. A drag goes to each cell in reach, and an action has each of its listed values."""
    cells = [(x, y) for y in range(height) for x in range(width)] if game.on_cell or game.between_cells else []
    for action, written in _with_values(game, game.actions):
        if action in game.on_cell:
            yield from (f"{written}@{x},{y}" for x, y in cells)
        elif action in game.between_cells:
            pairs = ((*cell, *near) for cell in cells for near in _within(grid, cell, game.longest_drag))
            yield from (f"{written}@{x},{y}:{a},{b}" for x, y, a, b in pairs if 0 <= a < width and 0 <= b < height)
        else:
            yield written


def _with_values(game: Game, actions: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each action, with each way to write it: `left`, or `buy=sword` and `buy=shield`."""
    values = game.values
    for action in actions:
        if action in values:
            yield from ((action, f"{action}={value}") for value in values[action])
        else:
            yield action, action


def _within(grid: Grid, cell: Cell, reach: int) -> list[Cell]:
    """The nearest first. On squares they begin with left, right, up and down, which is the order of action numbers."""
    right, left, down, up, *others = grid.beside(cell)
    found = dict.fromkeys([left, right, up, down, *others])
    for _ in range(reach - 1):
        found |= dict.fromkeys(near for one in found for near in grid.beside(one) if near != cell)
    return list(found)


def _long_drags(game: Game, grid: Grid, width: int, height: int) -> Iterator[str]:
    if game.between_cells and (width * height) ** 2 > _MOST_KEPT:
        raise TooManyInputsError
    cells = list(product(range(width), range(height))) if game.between_cells else []
    for (_, written), (x, y), (to_x, to_y) in product(_with_values(game, game.between_cells), cells, cells):
        if grid.steps((x, y), (to_x, to_y)) > game.longest_drag:
            yield f"{written}@{x},{y}:{to_x},{to_y}"


def mover_in(setup: Setup, world: World) -> int:
    """Whose turn it is, in a game that says so and is not over."""
    assert setup.game.to_move
    player = setup.game.to_move(world)
    if player not in range(1, setup.players + 1):
        raise InputError(f"{setup.game.name}: to_move gave {quote(player)}, and the players are 1 to {setup.players}")
    return player


class TooManyInputsError(Exception):
    """One tick has more inputs than can be listed."""


class UnlistedValuesError(Exception):
    """An action carries values that the game does not list, so nobody can try them all."""


class MoveLister:
    def __init__(self, setup: Setup) -> None:
        self._setup, self._game = setup, setup.game
        self._players = 1 if setup.game.to_move else setup.players
        """How many can act in one tick."""
        self._parsed: dict[str, list[Input]] = {}
        self.has_whole_moves = False
        """So far, the game has listed one."""
        self._is_wide = False
        self._all: dict[tuple[int, int], list[Input]] = {}

    def listed(self, world: World) -> Iterator[Plan]:
        """The game's own moves, or else every step."""
        if not self._game.moves:
            yield from (Plan.of([given], given) for given in self._for_mover(world, self._every(world)))
        for move in self._game.moves(world) if self._game.moves else ():
            yield move if isinstance(move, Plan) else Plan.of(self._for_mover(world, self._script(move)), move)

    def sensible(self, world: World) -> list[Input]:
        """The single steps that the game lists. If it lists none or has whole moves, each of every player's."""
        if self._game.moves and not self.has_whole_moves:
            scripts = [None if isinstance(move, Plan) else self._script(move) for move in self._game.moves(world)]
            if all(script and len(script) == 1 for script in scripts):
                return self._for_mover(world, [script[0] for script in scripts if script])
            self.has_whole_moves = True
        return self._for_mover(world, self._every(world))

    def widen(self) -> bool:
        """From now on, `sensible` also has the inputs that are seldom needed. False if that adds none.

        Those are chords, drags past the next cell, and what several players do in one tick.
        """
        if self._is_wide or (self._game.moves and not self.has_whole_moves):
            return False
        if not all(self._game.values.values()):
            raise UnlistedValuesError
        self._is_wide, self._all = True, {}
        return bool(self._game.chords or self._game.between_cells or self._players > 1)

    def parsed(self, step: str) -> Input:
        return self._script(step)[0]

    def _for_mover(self, world: World, steps: list[Input]) -> list[Input]:
        if not self._game.to_move or not steps or world[Outcome].status != "playing":
            return steps
        player = mover_in(self._setup, world)
        return steps if player == 1 else [_as_player(player, given) for given in steps]

    def _every(self, world: World) -> list[Input]:
        size = world.width, world.height
        if size not in self._all:
            steps, players = list(every_step(self._game, world.grid, *size)), range(1, self._players + 1)
            if self._is_wide:
                self._all[size] = self._together(
                    [*steps, *self._game.chords, *_long_drags(self._game, world.grid, *size)]
                )
            else:
                self._all[size] = [self.parsed(f"{player}:{step}") for player in players for step in steps]
        return self._all[size]

    def _together(self, steps: list[str]) -> list[Input]:
        """Every choice of one of these steps, or of none, for each player."""
        own = [WAIT, *map(self.parsed, steps)]
        if len(own) ** self._players > _MOST_KEPT:
            raise TooManyInputsError
        return [Input.together(parts) for parts in product(own, repeat=self._players)][1:]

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
