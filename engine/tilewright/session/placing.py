"""Puts a map's things into a world."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from tilewright.core.components import GridPos, Terrain
from tilewright.core.errors import InputError, advice_so_far, advise, collecting_advice, complain, quote, suggest
from tilewright.core.state import Component
from tilewright.core.world import World
from tilewright.levels.limits import MAX_THINGS, Room
from tilewright.levels.model import Level, Placed
from tilewright.session.game import Game
from tilewright.session.plugin import Plugin


def check_population(game: Game, level: Level) -> None:
    """Refuses a level whose maps together hold more things than the limit. Terrain costs no entities, so it is free."""
    boards = [one.map for one in (level, *level.maps.values()) if one.map]
    if sum(board.count() for board in boards) > MAX_THINGS:
        room = Room(f"{level.source}: {'maps' if level.maps else 'map'}")
        for board in boards:
            room.take(things=board.count(but=game.terrain))


class MapPlacer:
    """Places one map in a world, with its terrain apart from its things."""

    def __init__(self, game: Game, level: Level, size: tuple[int, int], plugins: Sequence[Plugin]) -> None:
        self._game, self._level, self._plugins = game, level, plugins
        things, self._terrain, (width, height) = level.map, None, size
        if things and game.terrain:
            cells, things = things.split(game.terrain)
            rows = (
                cells[at : at + things.width][:width].ljust(width, b"\0") for at in range(0, len(cells), things.width)
            )
            self._terrain = Terrain(tuple(game.terrain), b"".join(rows).rjust(width * height, b"\0")[-width * height :])
        self._things = things

    def place(self, world: World) -> None:
        if self._terrain:
            world.spawn(self._terrain)
        if self._things:
            drop = world.height - self._things.height  # a map that is too short lies on the floor
            make = self._make if advice_so_far() is None else self._make_with_advice
            for x, y, placed in self._things:
                try:
                    world.spawn(GridPos(x, y + drop), *make(placed, x, y))
                except InputError as error:
                    complain(str(error))
        for plugin in self._plugins:
            plugin.placed(world)

    def _make_with_advice(self, placed: Placed, x: int, y: int) -> list[Component]:
        with collecting_advice() as advice:
            components = self._make(placed, x, y)
        for message in advice:
            advise(f"{self._level.cell(x, y)}: note: {quote(placed.name)}: {message}")
        return components

    def _make(self, placed: Placed, x: int, y: int) -> list[Component]:
        things = self._game.things
        matching = (maker for pattern, maker in things.items() if fnmatchcase(placed.name, pattern))
        maker = things.get(placed.name) or next(matching, None)
        for make in [maker] if maker else [plugin.make for plugin in self._plugins]:
            try:
                components = make(placed)
                if components is not None:
                    return list(components)
            except ValueError as error:
                raise InputError(f"{self._level.cell(x, y)}: {quote(placed.name)}: {error}") from error
            except InputError as error:
                raise InputError(f"{self._level.cell(x, y)}: {error}") from None
        known = [*self._game.terrain, *things, *(name for plugin in self._plugins for name in plugin.names())]
        problem = f"{self._game.name} has no thing {quote(placed.name)}; {suggest(placed.name, known)}"
        raise InputError(f"{self._level.cell(x, y)}: {problem}")
