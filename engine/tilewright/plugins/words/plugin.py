"""Rule words as a plug-in: all that the engine needs to know of them."""

import string
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from tilewright.core.components import Terrain
from tilewright.core.errors import complain, tolerated
from tilewright.core.settings import fields_of
from tilewright.core.state import Component
from tilewright.core.world import Glossary, World
from tilewright.levels.model import Placed
from tilewright.plugins.words.components import Properties
from tilewright.plugins.words.language import pack as packs
from tilewright.plugins.words.language.dialect import DialectName, dialect_named
from tilewright.plugins.words.language.language import Language
from tilewright.plugins.words.language.meaning import BLOCK, LETTER
from tilewright.plugins.words.language.pack import Pack, level_packs, load_pack, pack_in, spelling
from tilewright.plugins.words.language.placing import components_for
from tilewright.plugins.words.language.vocabulary import Vocabulary
from tilewright.plugins.words.language.without import Without
from tilewright.session.plugin import Document, NamedPicture, Plugin, PluginSetup
from tilewright.session.setup import Setup

_OF_TERRAIN = Properties(traits=frozenset({"solid"}))


class Words(Plugin):
    """With `own_packs` None, the game is not played with words: a pack may describe its things, but it has no rules.

    A `vocabulary` spares working that out again, for many levels that have the same words.
    """

    name = "words"

    def __init__(
        self, setup: PluginSetup, own_packs: Sequence[Path] | None = (), vocabulary: Vocabulary | None = None
    ) -> None:
        super().__init__(setup)
        self.is_played_with = own_packs is not None
        self.grids = ("square",) if self.is_played_with else None
        self._own_packs, self._given_vocabulary = own_packs or (), vocabulary
        if self.level.rules and not self.is_played_with:
            complain(f"{self.level.source}: rules: {setup.game} is not played with rule words; remove them")

    # The words

    @cached_property
    def game_packs(self) -> list[Pack]:
        return [load_pack(path) for path in self._own_packs]

    @cached_property
    def further_packs(self) -> list[Pack]:
        """The packs given beside the level, those that the level names, and last the level's own words."""
        return [*self._given_packs, *self._level_packs]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        if self._given_vocabulary:
            return self._given_vocabulary
        settings = self.setup.settings
        settings_class: type = type(settings)
        setting = fields_of(settings_class).get("dialect")
        name: DialectName = settings.dialect if setting and setting.kind == DialectName else "standard"
        return Vocabulary([*packs.own_packs(name), *self.game_packs, *self.further_packs], dialect_named(name))

    @cached_property
    def language(self) -> Language | None:
        """The level's language, or None for a level that has nothing to do with words."""
        level = self.level
        if not (self.is_played_with or self.setup.packs or level.words or level.packs):
            return None
        without = Without.of(self.setup.without, self.vocabulary, "without")
        fixed, names = [], self._names_on_maps()
        for text in {_one_spelling(rule): rule for rule in level.rules}.values():
            with tolerated():
                line, readings = self.vocabulary.read(text, f"{level.source}: rules")
                fixed += [reading.rule for reading in without.left_of(line, readings, self.vocabulary)]
                if self.setup.without:
                    names.update(line)  # so that ALL stands for the same kinds as in the whole level
        return Language(self.vocabulary, fixed, names, without)

    @cached_property
    def _given_packs(self) -> list[Pack]:
        return [pack_in(document).with_pictures(self.level.pictures) for document in self.setup.packs]

    @cached_property
    def _level_packs(self) -> list[Pack]:
        """The last holds the level's own words."""
        level = self.level
        loaded = level_packs(level.packs, level.words, level.source, level.folder, level.root)
        return [pack.with_pictures(level.pictures) for pack in loaded]

    @cached_property
    def _level_words(self) -> dict[str, Any]:
        """The level's own words, and those of its packs."""
        merged: dict[str, Any] = {}
        for name, pack in zip(self.level.packs, self._level_packs[:-1], strict=True):
            folder = PurePosixPath(name.replace("\\", "/")).parent
            merged |= {spelling(word): _with_picture_in(folder, entry) for word, entry in pack.words.items()}
        own = {spelling(word) for word in self.level.words}
        return {word: entry for word, entry in merged.items() if word not in own} | dict(self.level.words)

    def _names_on_maps(self) -> set[str]:
        names = set()
        for level in (self.level, *self.level.maps.values()):
            if level.map:
                entries = {entry for layer in level.map.layers for entry in set(layer) if entry}
                names |= {level.map.palette[entry - 1].name for entry in entries}
        return names

    # In play

    def resources(self) -> Iterable[object]:
        if self.language is None:
            return ()
        from tilewright.plugins.words.platformer.body_rules import WordBodyRules  # only now, for a quick start

        return self.language, Glossary(self.vocabulary.words), WordBodyRules()

    def players(self) -> int:
        return self.language.needs.players if self.language else 1

    def names(self) -> Iterable[str]:
        if not self.is_played_with:
            return ()
        vocabulary = self.vocabulary
        nouns = [
            word
            for word, meaning in vocabulary.words.items()
            if meaning.is_a_thing and meaning.word == word and word != vocabulary.block_noun
        ]
        return [*nouns, *(BLOCK + word for word in vocabulary.words), *(LETTER + one for one in string.ascii_lowercase)]

    def make(self, placed: Placed) -> Iterable[Component] | None:
        return components_for(placed, self.vocabulary) if self.is_played_with else None

    def placed(self, world: World) -> None:
        for thing, _ in world.each(Terrain):
            world.put(thing, _OF_TERRAIN)

    def arrive(self, world: World) -> None:
        if self.is_played_with:
            from tilewright.plugins.words.rules.reading import read_rules  # as above

            read_rules(world)

    # On screen

    def art(self, world: World) -> Any:
        from tilewright.plugins.words.art.things import WordArt

        return WordArt(world, self.level.tiled, self.language)

    def editor(self) -> Any:
        from tilewright.plugins.words.editor.extension import WordEditing

        return WordEditing(self.vocabulary, self.game_packs) if self.is_played_with else None

    # In files

    def deciding(self) -> Mapping[str, object]:
        added = [*(pack.words for pack in self._given_packs), self._level_words]
        return {
            "rules": sorted({_one_spelling(rule) for rule in self.level.rules}),
            "words": [words for words in added if words],
            "without": self.setup.without,
        }

    def pictures(self) -> Mapping[str, NamedPicture]:
        """By word."""
        found: dict[str, NamedPicture] = {}
        for group, travels in ((self.game_packs, False), (self.further_packs, True)):
            for pack in group:
                for word in pack.definitions:
                    found.pop(word, None)
                    path = pack.picture_of(word)
                    if path:
                        found[word] = NamedPicture(path, pack.root, travels)
        return found

    def files(self) -> Iterable[Path]:
        return [*super().files(), *(Path(pack.source) for pack in self._level_packs[:-1])]

    def stored(self, document: Document) -> Document:
        if not self.level.packs:
            return document
        return {key: value for key, value in document.items() if key != "packs"} | {"words": self._level_words}

    def shared(self, document: Document, pictures: Mapping[str, str]) -> Document:
        words: dict[str, Any] = {}
        for pack in self.further_packs:
            for written, entry in pack.words.items():
                word = spelling(written)
                words[word] = {key: value for key, value in entry.items() if key.lower() != "picture"}
                if word in pictures:
                    words[word]["picture"] = pictures[word]
        return document | {"packs": [], "words": words}

    def needs_tile_art(self, name: str) -> bool:
        """The engine draws its own nouns."""
        meaning = self.vocabulary.words.get(name) if self.language else None
        return meaning is not None and not meaning.picture and not self.vocabulary.pack_of[meaning.word].native

    def removable(self, texts: Collection[str], where: str) -> list[str] | None:
        if not self.is_played_with:
            return None
        Without.of(texts, self.vocabulary, where)
        return [" ".join(map(spelling, text.split())) for text in texts]


def words_of(setup: Setup) -> Words:
    return next(plugin for plugin in setup.plugins if isinstance(plugin, Words))


def _one_spelling(rule: str) -> str:
    return " ".join(rule.lower().split())


def _with_picture_in(folder: PurePosixPath, entry: Any) -> Any:
    """A pack's word as it would stand in the level, from whose folder the pack lies in this one."""
    if not isinstance(entry, dict):
        return entry
    return {
        key: (folder / str(value)).as_posix() if key.lower() == "picture" else value for key, value in entry.items()
    }
