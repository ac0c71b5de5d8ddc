"""The inputs that can be given in one tick, for the solver, random play and learning agents."""

from collections.abc import Iterator

from tilewright.components import FACINGS
from tilewright.core.input import Input
from tilewright.core.script import parse
from tilewright.core.world import World
from tilewright.errors import InputError, quote
from tilewright.session.game import Game
from tilewright.session.setup import Setup


def every_step(game: Game, width: int, height: int) -> Iterator[str]:
    """One player's. An action between cells goes to each of the four neighbours."""
    cells = [(x, y) for y in range(height) for x in range(width)] if game.on_cell or game.between_cells else []
    for action in game.actions:
        if action in game.on_cell:
            yield from (f"{action}@{x},{y}" for x, y in cells)
        elif action in game.between_cells:
            pairs = ((x, y, x + way.dx, y + way.dy) for x, y in cells for way in FACINGS.values())
            yield from (f"{action}@{x},{y}:{a},{b}" for x, y, a, b in pairs if 0 <= a < width and 0 <= b < height)
        else:
            yield action


class Moves:
    def __init__(self, setup: Setup) -> None:
        self._setup, self._game = setup, setup.game
        self._parsed: dict[str, Input] = {}
        self._all: dict[tuple[int, int], list[Input]] = {}

    def sensible(self, world: World) -> list[Input]:
        """Those that the game lists for this world; if it lists none, each of every player's on its own."""
        if self._game.moves:
            return [self.parsed(step) for step in self._game.moves(world)]
        if (size := (world.width, world.height)) not in self._all:
            steps, players = list(every_step(self._game, *size)), range(1, self._game.players + 1)
            self._all[size] = [self.parsed(f"{player}:{step}") for player in players for step in steps]
        return self._all[size]

    def parsed(self, step: str) -> Input:
        if not isinstance(step, str) or step not in self._parsed:
            source, controls = f"{self._game.name}: moves", self._setup.controls
            steps = (
                parse(step, self._game.actions, turn_based=True, source=source, controls=controls)
                if isinstance(step, str)
                else []
            )
            if [one.ticks for one in steps] != [1]:
                raise InputError(f'{source}: {quote(step)} is not one step, such as "left" or "dig@3,4"')
            self._parsed[step] = steps[0].first
        return self._parsed[step]
