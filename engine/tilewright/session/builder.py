"""Builds the worlds of one setup. It keeps what it works out, none of which depends on the seed."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from operator import itemgetter
from typing import Any

from tilewright.core.errors import InputError, RunawayError, complain, quote, suggest
from tilewright.core.geometry import GRIDS, SQUARE
from tilewright.core.hashing import as_text, fingerprint
from tilewright.core.maps import MAIN, MAX_SIDE, Maps
from tilewright.core.schedule import grids_needed, run
from tilewright.core.script import Controls
from tilewright.core.settings import PlayerSettings, deciding
from tilewright.core.state import Component
from tilewright.core.world import World
from tilewright.levels.json.level import level_document, map_entry
from tilewright.levels.model import Level
from tilewright.session.catalog import find_game, portable
from tilewright.session.game import Game
from tilewright.session.placing import MapPlacer
from tilewright.session.plugin import Plugin, PluginSetup

Handling = Mapping[int, Mapping[str, Any]]
"""By player, the settings of handling in which that player differs from the first."""


class Builder:
    """`saved_size` is the board's size in a resumed game, where today's version of the game would give another."""

    def __init__(self, game: Game, setup: PluginSetup, saved_size: tuple[int, int] | None, handling: Handling) -> None:
        self._handling = handling
        self._game, self._setup, self._saved_size = game, setup, saved_size
        self._level, self._settings = setup.level, setup.settings

    def __deepcopy__(self, memo: object) -> "Builder":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (portable(self._game), self._setup, self._saved_size, self._handling)

    @cached_property
    def plugins(self) -> list[Plugin]:
        plugins = [make(self._setup) for make in self._game.all_plugins()]
        names = [plugin.name for plugin in plugins]
        for name in self._level.plugins.keys() - set(names):
            complain(f"{self._level.source}: plugins: {self._game.name} has no {quote(name)}; {suggest(name, names)}")
        if self._level.grid not in _grids_allowed(self._game, plugins):
            raise InputError(f"{self._level.source}: grid: {_why_refused(self._level.grid, self._game, plugins)}")
        return plugins

    @property
    def grids(self) -> list[str]:
        """The grids that the game's systems and plug-ins all work on."""
        return _grids_allowed(self._game, self.plugins)

    @cached_property
    def players(self) -> int:
        own = self._game.players_for(self._settings) if self._game.players_for else self._game.players
        return max([own, *(plugin.players() for plugin in self.plugins)])

    @cached_property
    def size_for_agents(self) -> tuple[int, int]:
        """Wide and high enough for each of the level's maps, and for those that the game says it makes."""
        widths, heights = zip(*self.sizes.values(), self._game.largest_map or (1, 1), strict=True)
        return max(widths), max(heights)

    @cached_property
    def size(self) -> tuple[int, int]:
        return self._saved_size or self._game.size(self._level, self._settings)

    @cached_property
    def sizes(self) -> dict[str, tuple[int, int]]:
        """The size of each map."""
        further = {name: (one.map.width, one.map.height) for name, one in self._level.maps.items() if one.map}
        return {MAIN: self.size, **further}

    @cached_property
    def controls(self) -> Controls:
        game = self._game
        may_make_maps = game.arrive and not game.largest_map
        size = (MAX_SIDE, MAX_SIDE) if may_make_maps else self.size_for_agents
        return Controls(game.on_cell, game.between_cells, self.players, size, game.values)

    # What tells this setup from others

    @cached_property
    def document(self) -> dict[str, Any]:
        """The level as saves and replays hold it: with its further maps in place, and with no scenery."""
        document = {key: value for key, value in level_document(self._level).items() if not key.startswith("scenery")}
        for plugin in self.plugins:
            document = plugin.stored(document)
        maps = {name: map_entry(one.map) for name, one in self._level.maps.items() if one.map}
        return document | {"maps": maps} if maps else document

    @cached_property
    def fixed_hash(self) -> int:
        """A fingerprint of all that decides the future and never changes in play."""
        return self.fixed_hash_at(self.size)

    def fixed_hash_at(self, size: tuple[int, int]) -> int:
        """What `fixed_hash` would be on a board of this size."""
        return fingerprint(self._fixed_parts | {"size": size})

    @cached_property
    def version(self) -> str:
        """A text that changes with any edit that reaches the world or its hash. Saves and records are named by it."""
        return as_text(fingerprint([self._level.name, as_text(self.fixed_hash), _things_on(self._level)]))[:12]

    @cached_property
    def _fixed_parts(self) -> dict[str, object]:
        maps = {
            name: (self.sizes[name], sorted(_things_on(one), key=itemgetter(0, 1)))
            for name, one in self._level.maps.items()
        }
        parts: dict[str, object] = {"game": self._game.name, "settings": deciding(self._settings), "maps": maps}
        if self._level.grid != SQUARE.name:
            parts["grid"] = self._level.grid
        parts["handling"] = {str(player): own for player, own in self._handling.items()}
        for plugin in self.plugins:
            parts |= plugin.deciding()
        return {name: part for name, part in parts.items() if part}

    # Worlds

    def blank_world(self, seed: int) -> World:
        return World(*self.size, settings=self._settings, seed=seed, resources=self._resources)

    def first_world(self, seed: int, profile: Component | None, first_id: int) -> World:
        """The world before its first tick."""
        world = self.blank_world(seed)
        world.next_id = first_id
        world.pause_journal()
        if profile is not None:
            world.set(profile)
        self._place(world, MAIN)
        try:
            run(world, self._game.start)
        except (ValueError, RunawayError) as error:
            raise InputError(f"{self._level.source}: {error}") from error
        return world

    @cached_property
    def _resources(self) -> list[object]:
        given = [resource for plugin in self.plugins for resource in plugin.resources()]
        of_players = {player: replace(self._settings, **own) for player, own in self._handling.items()}
        return [
            *given,
            PlayerSettings(of_players),
            GRIDS[self._level.grid],
            Maps(self.sizes, self._place, self._arrive),
        ]

    @cached_property
    def _placers(self) -> dict[str, MapPlacer]:
        """A fault in a further map is found now, and not when the player gets there."""
        levels = {MAIN: self._level, **self._level.maps}
        placers = {name: MapPlacer(self._game, level, self.sizes[name], self.plugins) for name, level in levels.items()}
        for name in self._level.maps:
            placers[name].place(World(*self.sizes[name]))
        return placers

    def _place(self, world: World, name: str) -> None:
        self._placers[name].place(world)

    def _arrive(self, world: World) -> None:
        for plugin in self.plugins:
            plugin.arrive(world)
        for system in self._game.arrive:
            system(world)


def _needs(game: Game, plugins: Sequence[Plugin]) -> list[tuple[str, Collection[str]]]:
    """Each part of a game that works only on some grids, with those grids."""
    of_plugins = [(f"the plug-in {plugin.name}", plugin.grids) for plugin in plugins if plugin.grids is not None]
    return [*of_plugins, *((f"the system {name}", grids) for name, grids in grids_needed(game.all_systems))]


def _grids_allowed(game: Game, plugins: Sequence[Plugin]) -> list[str]:
    needs = _needs(game, plugins)
    return [name for name in GRIDS if all(name in grids for _, grids in needs)]


def _why_refused(grid: str, game: Game, plugins: Sequence[Plugin]) -> str:
    part, grids = next(need for need in _needs(game, plugins) if grid not in need[1])
    return f"{game.name} cannot be played on {quote(grid)}, since {part} needs a {' or '.join(grids)} grid"


def _things_on(level: Level) -> list[tuple[int, int, str, Mapping[str, Any]]]:
    return [(x, y, placed.name, placed.properties) for x, y, placed in level.map or ()]


def _unpickled(game: str | Game, *parts: Any) -> Builder:
    return Builder(find_game(game) if isinstance(game, str) else game, *parts)
