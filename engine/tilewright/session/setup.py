"""Everything that decides how a game begins."""

import os
from collections.abc import Collection, Iterable, Mapping
from dataclasses import InitVar, dataclass, field, fields, replace
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple

from tilewright.core.errors import InputError, quote
from tilewright.core.files.root import Root
from tilewright.core.script import Controls
from tilewright.core.settings import checked, fields_of, from_text
from tilewright.core.state import Component
from tilewright.core.storable import check_storable
from tilewright.core.values import plain
from tilewright.core.world import World
from tilewright.levels.formats import with_maps
from tilewright.levels.model import MAY_BE_SETTINGS, Level
from tilewright.levels.sharing.untrusted import named_from, said_of
from tilewright.session.builder import Builder, Handling
from tilewright.session.catalog import LevelSource, find_game, find_level, portable
from tilewright.session.game import Game
from tilewright.session.packs import PackDocument, PackSource, read_pack
from tilewright.session.placing import check_population
from tilewright.session.plugin import Plugin, PluginSetup


class Saved(NamedTuple):
    """What a resumed game keeps from its save, where today's version of the game would begin differently."""

    size: tuple[int, int]
    settings: Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Setup:
    game: Game
    level: Level
    seed: int
    overrides: Mapping[str, Any]
    settings: Any
    packs: tuple[PackDocument, ...]
    without: tuple[str, ...] = ()
    """What a plug-in is to take out of the level."""
    roots: Mapping[str, Root] = field(default_factory=dict)
    """By setting, the root of each value that did not come with the level."""
    saved: Saved | None = None
    profile: Component | None = None
    """The player's profile when the game began, if it was not at its defaults."""
    handling: Handling = field(default_factory=dict)
    like: InitVar["Setup | None"] = None
    """A setup that differs from this one only in its seed or its profile, and shares what it has worked out."""
    builder: Builder = field(init=False, repr=False)
    look_files: set[Path] = field(init=False, repr=False)
    """The files that a look has read for this setup. `look_for` adds to it."""

    def __post_init__(self, like: "Setup | None") -> None:
        for_plugins = PluginSetup(self.game.name, self.level, self.settings, self.packs, self.without)
        saved_size = self.saved.size if self.saved else None
        builder = like.builder if like else Builder(self.game, for_plugins, saved_size, self.handling)
        object.__setattr__(self, "builder", builder)
        object.__setattr__(self, "look_files", like.look_files if like else set())

    @classmethod
    def of(
        cls,
        game: str | Game,
        level: LevelSource | Level = None,
        seed: int | None = None,
        settings: Mapping[str, Any] | None = None,
        words: Iterable[PackSource] | None = None,
    ) -> "Setup":
        if not isinstance(game, Game):
            game = find_game(game)
        if not isinstance(level, Level):
            level = find_level(game, level)
        level = with_maps(level)
        check_population(game, level)
        if level.tiled or not level.game:
            level = _adopted(level, game)
        if level.game != game.name.lower():
            raise InputError(f"{level.source}: is a level of {quote(level.game)}, not of {quote(game.name)}")
        if not isinstance(settings, Mapping | None):
            raise InputError(f"settings: expected a dict of names and values, not {quote(settings)}")
        if isinstance(words, str | Mapping) or not isinstance(words, Iterable | None):
            raise InputError(f"words: expected a list of paths or dicts, not {quote(words)}")
        overrides = checked(game.settings, plain(settings or {}, "settings"), game.name)
        setup = cls(
            game,
            level,
            _seed(level.seed or 0, f"{level.source}: seed") if seed is None else _seed(seed, "seed"),
            overrides,
            game.settings(**checked(game.settings, level.settings, level.source) | overrides),
            tuple(read_pack(pack) for pack in words or ()),
            roots=dict.fromkeys(overrides, Root(level.folder or Path())),
        )
        if level.code:
            with named_from(level.root.folder, ""):
                setup.check_confined()
        return setup

    def __deepcopy__(self, memo: object) -> "Setup":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        parts = [getattr(self, one.name) for one in fields(self)[1:] if one.init]
        return _unpickled, (portable(self.game), *parts)

    def with_seed(self, seed: int) -> "Setup":
        return replace(self, seed=_seed(seed, "seed"), like=self)

    def with_profile(self, profile: Component | None) -> "Setup":
        kind = self.game.profile
        if profile is not None and type(profile) is not kind:
            wanted = f"takes a {kind.__name__}(...), and not {profile!r:.60}" if kind else "has none"
            raise InputError(f"profile: {self.game.name} {wanted}")
        if profile is not None:
            check_storable([profile])
        profile = None if kind and profile == kind() else profile
        return self if profile == self.profile else replace(self, profile=profile, like=self)

    def with_handling(self, player: int, given: Mapping[str, Any], where: str) -> "Setup":
        """With one player's own settings of handling. Any other setting is refused."""
        known, values = fields_of(self.game.settings), checked(self.game.settings, given, where)
        for name in values:
            if not known[name].handling:
                raise InputError(f"{where}: {quote(name)} is no setting of handling, and so is the same for all")
        own = {name: value for name, value in values.items() if value != getattr(self.settings, name)}
        if not own:
            return self
        return self.with_settings(own) if player == 1 else replace(self, handling={**self.handling, player: own})

    def dealt_like(self, other: "Setup") -> "Setup":
        """With the other's seed and profile."""
        return replace(self, seed=other.seed, profile=other.profile, like=self)

    def with_settings(self, settings: Mapping[str, Any], root: Root | None = None) -> "Setup":
        """With these values, which are the player's own unless they come with a root."""
        given = checked(self.game.settings, settings, self.game.name)
        roots = dict.fromkeys(given, root or Root(self.level.folder or Path()))
        return replace(
            self,
            overrides={**self.overrides, **given},
            settings=replace(self.settings, **given),
            roots={**self.roots, **roots},
        )

    def as_saved(self, size: tuple[int, int], settings: Mapping[str, Any]) -> "Setup":
        """With the board's size and the settings that a save was made with."""
        differing = {name: value for name, value in settings.items() if value != getattr(self.settings, name)}
        if not differing and size == self.size:
            return self
        return replace(self, settings=replace(self.settings, **differing), saved=Saved(size, differing))

    def as_today(self) -> "Setup":
        """Undoes `as_saved`, for a new game."""
        if self.saved is None:
            return self
        todays = replace(self.level_settings, **self.overrides)
        changed = {name: getattr(todays, name) for name in self.saved.settings}
        return replace(self, settings=replace(self.settings, **changed), saved=None)

    def in_standard_look(self) -> "Setup":
        """With every cosmetic setting at its default, for a save or a replay whose theme is not at hand."""
        known = fields_of(self.game.settings)
        return self.with_settings({name: one.default for name, one in known.items() if one.cosmetic})

    def root_of(self, setting: str) -> Root:
        """For a setting that names a file. The player's own value may name any, and a stranger's level only its own."""
        return self.roots.get(setting, self.level.root)

    def lacking(self, texts: Collection[str], where: str) -> "Setup":
        """With these taken out of the level too."""
        if not texts:
            return self
        for plugin in self.plugins:
            spelt = plugin.removable(texts, where)
            if spelt is not None:
                return replace(self, without=tuple(sorted({*self.without, *spelt})))
        raise InputError(f"{where}: {self.game.name} is not played with rule words")

    def check_confined(self) -> None:
        """For a stranger's level: raises `InputError` if it names a file outside its root."""
        with said_of(self.level):
            for plugin in self.plugins:
                for picture in plugin.pictures().values():
                    picture.root.checked(picture.path)

    @property
    def level_settings(self) -> Any:
        """The level's own, with nothing overridden."""
        return self.game.settings(**checked(self.game.settings, self.level.settings, self.level.source))

    @property
    def files(self) -> set[Path]:
        """The files that the setup was read from."""
        levels = [self.level, *self.level.maps.values()]
        named = [Path(level.source) for level in levels]
        named += [Path(pack.source) for pack in self.packs]
        named += self.look_files
        named += [path for plugin in self.plugins for path in plugin.files()]
        of_tiled = [one.tiled.files for one in levels if one.tiled]
        return {path for path in named if os.path.isfile(path)}.union(*of_tiled)

    @property
    def palette(self) -> list[str]:
        """The names that a map of this game may hold."""
        game = self.game
        own = [*game.terrain, *(name for name in game.things if "*" not in name), *game.palette]
        return [*own, *(name for plugin in self.plugins for name in plugin.names())]

    # What the builder has worked out

    @property
    def plugins(self) -> list[Plugin]:
        return self.builder.plugins

    @property
    def size(self) -> tuple[int, int]:
        return self.builder.size

    @property
    def controls(self) -> Controls:
        return self.builder.controls

    @property
    def players(self) -> int:
        return self.builder.players

    @property
    def undo_limit(self) -> int | None:
        """How many moves can be taken back, or None for all."""
        return getattr(self.settings, "undo_limit", None) if self.game.undo.enabled else 0

    @property
    def version(self) -> str:
        return self.builder.version

    def blank_world(self) -> World:
        return self.builder.blank_world(self.seed)

    def build(self, first_id: int = 1) -> World:
        """The world before its first tick."""
        return self.builder.first_world(self.seed, self.profile, first_id)


def _unpickled(game: str | Game, *parts: Any) -> Setup:
    return Setup(find_game(game) if isinstance(game, str) else game, *parts)


def _adopted(level: Level, game: Game) -> Level:
    """A Tiled map's properties that this game knows become settings; one left as text is read as `--set` reads it."""
    known = {name: value for name, value in level.notes.items() if name in fields_of(game.settings)}
    settings = {
        name: from_text(game.settings, name, value) if isinstance(value, str) else value
        for name, value in known.items()
    }
    notes = {name: value for name, value in level.notes.items() if name not in (*known, *MAY_BE_SETTINGS)}
    unsaid: dict[str, Any] = {name: () for name in MAY_BE_SETTINGS if name in known}
    return replace(level, **unsaid, game=level.game or game.name, settings={**level.settings, **settings}, notes=notes)


def _seed(seed: object, where: str) -> int:
    if isinstance(seed, bool) or not isinstance(seed, Integral) or not -(2**63) <= int(seed) < 2**64:
        raise InputError(f"{where}: {quote(seed)} is not a whole number of at most 64 bits")
    return int(seed)
