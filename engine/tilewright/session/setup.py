"""Everything that decides how a game begins, and the world that it begins with."""

import os
import string
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from operator import itemgetter
from pathlib import Path, PurePosixPath
from typing import Any

from msgspec import UNSET

from tilewright.core.hashing import as_text, fingerprint
from tilewright.core.maps import MAIN, Maps
from tilewright.core.schedule import run
from tilewright.core.script import Controls
from tilewright.core.settings import checked, deciding, fields_of, from_text
from tilewright.core.world import Glossary, World
from tilewright.errors import InputError, RunawayError, complain, quote, tolerated
from tilewright.levels.formats import with_maps
from tilewright.levels.json_level import level_document, level_from, map_entry
from tilewright.levels.model import MAY_BE_SETTINGS, Level
from tilewright.session.catalog import LevelSource, find_game, find_level, game_names
from tilewright.session.game import Game
from tilewright.session.placing import Layout
from tilewright.storage.stored_setup import StoredSetup
from tilewright.values import plain
from tilewright.words.dialect import DialectName, dialect_named
from tilewright.words.meaning import BLOCK, LETTER
from tilewright.words.pack import Pack, PackSource, load_pack, own_packs, pack_of, spelling
from tilewright.words.rule_cache import Language
from tilewright.words.vocabulary import Vocabulary
from tilewright.words.without import Without


@dataclass(frozen=True)
class Setup:
    game: Game
    level: Level
    seed: int
    overrides: Mapping[str, Any]
    settings: Any
    packs: tuple[Pack, ...]
    without: tuple[str, ...] = ()
    """Words and sentences that have no force."""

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
        if level.tiled:
            level = _adopted(level, game)
        if level.game != game.name.lower():
            raise InputError(f"{level.source}: is a level of {quote(level.game)}, not of {quote(game.name)}")
        if level.rules and game.words is None:
            complain(f"{level.source}: rules: {game.name} is not played with rule words; remove them")
        if not isinstance(settings, Mapping | None):
            raise InputError(f"settings: expected a dict of names and values, not {quote(settings)}")
        if isinstance(words, str | Mapping) or not isinstance(words, Iterable | None):
            raise InputError(f"words: expected a list of paths or dicts, not {quote(words)}")
        overrides = checked(game.settings, plain(settings or {}, "settings"), game.name)
        return cls(
            game,
            level,
            _seed(level.seed or 0, f"{level.source}: seed") if seed is None else _seed(seed, "seed"),
            overrides,
            game.settings(**checked(game.settings, level.settings, level.source) | overrides),
            tuple(load_pack(pack) for pack in words or ()),
        )

    @classmethod
    def restored(cls, stored: StoredSetup, path: Path, game: Game | None = None) -> "Setup":
        try:
            level = level_from(stored.level, name=stored.level_name, source="its level", folder=path.parent)
            setup = cls.of(game or stored.game, level, stored.seed, stored.settings, stored.words)
            setup = setup.lacking(stored.without or (), "without")
            setup.build()
        except InputError as error:
            raise type(error)(f"{path}: {error}") from None
        return setup

    def __deepcopy__(self, memo: object) -> "Setup":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """An installed game is pickled by its name: its systems may be closures."""
        installed = self.game.name.lower() in game_names() and find_game(self.game.name) is self.game
        game = self.game.name if installed else self.game
        return _unpickled, (game, self.level, self.seed, self.overrides, self.settings, self.packs, self.without)

    def with_seed(self, seed: int) -> "Setup":
        """Nothing that has been worked out depends on the seed, so it is all kept."""
        other = object.__new__(Setup)
        vars(other).update(vars(self), seed=_seed(seed, "seed"))
        return other

    def with_level(self, level: Level) -> "Setup":
        """Another level that has the same words and settings. The vocabulary is not worked out again."""
        vars(other := replace(self, level=level))["_vocabulary"] = self._vocabulary
        return other

    def with_settings(self, settings: Mapping[str, Any]) -> "Setup":
        overrides = {**self.overrides, **checked(self.game.settings, settings, self.game.name)}
        return replace(self, overrides=overrides, settings=replace(self.settings, **overrides))

    def lacking(self, texts: Collection[str], where: str) -> "Setup":
        """With the force taken from these sentences too, and from every sentence that has one of these words."""
        if not texts:
            return self
        if self.game.words is None:
            raise InputError(f"{where}: {self.game.name} is not played with rule words")
        Without.of(texts, self._vocabulary, where)
        without = sorted({*self.without, *(" ".join(map(spelling, text.split())) for text in texts)})
        vars(other := replace(self, without=tuple(without)))["_vocabulary"] = self._vocabulary
        return other

    @property
    def level_settings(self) -> Any:
        """The level's own, with nothing overridden."""
        return self.game.settings(**checked(self.game.settings, self.level.settings, self.level.source))

    @property
    def files(self) -> set[Path]:
        """Those that it was read from."""
        pictures = (
            [one.picture for one in self.language.vocabulary.words.values() if one.picture] if self.language else []
        )
        levels, packs = [self.level, *self.level.maps.values()], [*self.packs, *self._level_packs]
        named = [*(Path(level.source) for level in levels), *(Path(pack.source) for pack in packs), *pictures]
        return {path for path in named if os.path.isfile(path)}.union(*(one.tiled.files for one in levels if one.tiled))  # noqa: PTH113

    @property
    def palette(self) -> list[str]:
        """The names that a map of this game may hold."""
        if not self.language or self.game.words is None:
            return self.palette_of(())
        return self.palette_of(self.language.vocabulary.words) + [LETTER + letter for letter in string.ascii_lowercase]

    def palette_of(self, words: Collection[str]) -> list[str]:
        """The game's own things, then the things and blocks of these words."""
        names = [*self.game.terrain, *(name for name in self.game.things if "*" not in name), *self.game.palette]
        if self.language:
            meanings, block_noun = self.language.vocabulary.words, self.language.vocabulary.block_noun
            names += [word for word in words if meanings[word].is_a_thing and meanings[word].word == word != block_noun]
        return names + [BLOCK + word for word in words]

    def stored(self) -> StoredSetup:
        return StoredSetup(
            game=self.game.name,
            level_name=self.level.name,
            level=self._document,
            seed=self.seed,
            settings=dict(self.overrides),
            words=[{"format": 1, "words": pack.words} for pack in self.packs],
            without=list(self.without) or UNSET,
        )

    @cached_property
    def _document(self) -> dict[str, Any]:
        document = {key: value for key, value in level_document(self.level).items() if not key.startswith("scenery")}
        if document.pop("packs", None):
            document["words"] = self._level_words
        return document | {"maps": self._maps} if self._maps else document

    @cached_property
    def _maps(self) -> dict[str, Any]:
        """The further ones, each written out in place."""
        return {name: map_entry(one.map) for name, one in self.level.maps.items() if one.map}

    @cached_property
    def size(self) -> tuple[int, int]:
        return self.game.size(self.level, self.settings)

    @cached_property
    def language(self) -> Language | None:
        level, own = self.level, self.game.words
        if own is None and not (self.packs or level.words or level.packs):
            return None
        vocabulary = self._vocabulary
        fixed, said, without = [], set[str](), Without.of(self.without, vocabulary, "without")
        for text in {" ".join(rule.lower().split()): rule for rule in level.rules}.values():
            with tolerated():
                line, readings = vocabulary.read(text, f"{level.source}: rules")
                fixed += [reading.rule for reading in without.left_of(line, readings, vocabulary)]
                said.update(line if self.without else ())  # ALL stands for the same kinds as with it
        boards = [one.map for one in (level, *level.maps.values()) if one.map]
        used = {
            board.palette[entry - 1].name for board in boards for layer in board.layers for entry in set(layer) if entry
        }
        return Language(vocabulary, fixed, used | said, without)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        field = fields_of(self.game.settings).get("dialect")
        name: DialectName = self.settings.dialect if field and field.kind == DialectName else "standard"
        return Vocabulary([*own_packs(name), *self.added_packs], dialect_named(name))

    @cached_property
    def added_packs(self) -> list[Pack]:
        """All but the engine's own, in the order in which they replace each other's words."""
        own = pack_of(self.level.words, self.level.source, self.level.folder)
        return [*map(load_pack, self.game.words or ()), *self.packs, *self._level_packs, own]

    @cached_property
    def _level_packs(self) -> list[Pack]:
        return [load_pack((self.level.folder or Path()) / name.replace("\\", "/")) for name in self.level.packs]

    @cached_property
    def _level_words(self) -> Mapping[str, Any]:
        """With those of its packs, so that a save needs no other file."""
        merged: dict[str, Any] = {}
        for name, pack in zip(self.level.packs, self._level_packs, strict=True):
            for word, entry in pack.words.items():
                picture = (
                    next((key for key in entry if key.lower() == "picture"), None) if isinstance(entry, dict) else None
                )
                moved = (
                    {picture: (PurePosixPath(name.replace("\\", "/")).parent / str(entry[picture])).as_posix()}
                    if picture
                    else {}
                )
                merged[spelling(word)] = entry | moved if moved else entry
        own = {spelling(word) for word in self.level.words}
        return {word: entry for word, entry in merged.items() if word not in own} | dict(self.level.words)

    @cached_property
    def fixed_hash(self) -> int:
        """A fingerprint of all that decides the future and never changes in play."""
        parts = {
            "game": self.game.name,
            "size": self.size,
            "settings": deciding(self.settings),
            "rules": sorted({" ".join(rule.lower().split()) for rule in self.level.rules}),
            "words": [words for words in (*(pack.words for pack in self.packs), self._level_words) if words],
            "without": self.without,
            "maps": {
                name: (self.sizes[name], sorted(_things_on(one), key=itemgetter(0, 1)))
                for name, one in self.level.maps.items()
            },
        }
        return fingerprint({name: part for name, part in parts.items() if part})

    @cached_property
    def version(self) -> str:
        """Changes with any edit that reaches the world or its hash, whatever the seed. Format 1 named files by it."""
        return as_text(fingerprint([self.level.name, as_text(self.fixed_hash), _things_on(self.level)]))[:12]

    def blank_world(self) -> World:
        return World(*self.size, settings=self.settings, seed=self.seed, resources=self._resources)

    @cached_property
    def _resources(self) -> tuple[object, ...]:
        words = (self.language, Glossary(self.language.vocabulary.words)) if self.language else ()
        return *words, Maps(self.sizes, self._place, self._arrive)

    def build(self, first_id: int = 1) -> World:
        """The world before its first tick."""
        world = self.blank_world()
        world.next_id = first_id
        world.pause_journal()
        self._layouts[MAIN].place(world)
        try:
            run(world, self.game.start)
        except (ValueError, RunawayError) as error:
            raise InputError(f"{self.level.source}: {error}") from error
        return world

    @cached_property
    def sizes(self) -> dict[str, tuple[int, int]]:
        """Of each map."""
        further = {name: (one.map.width, one.map.height) for name, one in self.level.maps.items() if one.map}
        return {MAIN: self.size, **further}

    @property
    def players(self) -> int:
        return self.game.players_for(self.settings) if self.game.players_for else self.game.players

    @cached_property
    def controls(self) -> Controls:
        widths, heights = zip(*self.sizes.values(), strict=True)
        return Controls(self.game.on_cell, self.game.between_cells, self.players, (max(widths), max(heights)))

    @cached_property
    def _layouts(self) -> dict[str, Layout]:
        """A fault in a further map is found now, and not when the player gets there."""
        levels = {MAIN: self.level, **self.level.maps}
        layouts = {name: Layout(self.game, level, self.sizes[name], self.language) for name, level in levels.items()}
        for name in self.level.maps:
            layouts[name].place(World(*self.sizes[name]))
        return layouts

    def _place(self, world: World, name: str) -> None:
        self._layouts[name].place(world)

    def _arrive(self, world: World) -> None:
        if self.game.words is not None:
            from tilewright.systems import read_rules  # only now: a game with no words starts without them

            read_rules(world)
        for system in self.game.arrive:
            system(world)


def _things_on(level: Level) -> list[tuple[int, int, str, Mapping[str, Any]]]:
    return [(x, y, placed.name, placed.properties) for x, y, placed in level.map or ()]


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
