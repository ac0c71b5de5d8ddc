"""Puts a map's things into a world."""

from fnmatch import fnmatchcase

from tilewright.components import GridPos, Properties, Terrain
from tilewright.core.world import World
from tilewright.errors import InputError, complain, quote, suggest
from tilewright.levels.limits import check_room
from tilewright.levels.model import Level, Placed
from tilewright.session.game import Game
from tilewright.state import Component
from tilewright.words.placing import components_for
from tilewright.words.rule_cache import Language


class Layout:
    """One map, with its terrain apart from its things."""

    def __init__(self, game: Game, level: Level, size: tuple[int, int], language: Language | None) -> None:
        self._game, self._level, self._language = game, level, language
        things, self._terrain, (width, height) = level.map, None, size
        if things and game.terrain:
            cells, things = things.split(game.terrain)
            rows = (
                cells[at : at + things.width][:width].ljust(width, b"\0") for at in range(0, len(cells), things.width)
            )
            self._terrain = Terrain(tuple(game.terrain), b"".join(rows).rjust(width * height, b"\0")[-width * height :])
        if things:
            check_room(f"{level.source}: map", 0, 0, sum(len(layer) - layer.count(0) for layer in things.layers))
        self._things = things

    def place(self, world: World) -> None:
        if self._terrain:
            world.spawn(self._terrain, Properties(traits=frozenset({"solid"})))
        if self._things:
            drop = world.height - self._things.height  # a map that is too short lies on the floor
            for x, y, placed in self._things:
                try:
                    world.spawn(GridPos(x, y + drop), *self._make(placed, x, y))
                except InputError as error:
                    complain(str(error))

    def _make(self, placed: Placed, x: int, y: int) -> list[Component]:
        things = self._game.things
        matching = (maker for pattern, maker in things.items() if fnmatchcase(placed.name, pattern))
        maker = things.get(placed.name) or next(matching, None)
        if maker is None and self._language and self._game.words is not None:
            return components_for(placed, self._language.vocabulary, self._level.cell(x, y))
        if maker is None:
            choice = suggest(placed.name, [*self._game.terrain, *things])
            problem = f"{self._game.name} has no thing {quote(placed.name)}; {choice}"
            raise InputError(f"{self._level.cell(x, y)}: {problem}")
        try:
            return list(maker(placed))
        except ValueError as error:
            raise InputError(f"{self._level.cell(x, y)}: {quote(placed.name)}: {error}") from error
