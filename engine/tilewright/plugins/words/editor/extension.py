"""The editor in a game with rule words."""

import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from tilewright.app.editor.draft import Draft
from tilewright.app.editor.extension import EditorExtension
from tilewright.app.editor.level_forms import list_row
from tilewright.app.menus.forms import Form
from tilewright.core.world import World
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.ui.widget import Control
from tilewright.plugins.words.art.words import appearance, noun_kind
from tilewright.plugins.words.editor.drawn_words import drawn_words
from tilewright.plugins.words.editor.forms import add_noun, word_rows
from tilewright.plugins.words.language.pack import Pack
from tilewright.plugins.words.language.vocabulary import Vocabulary
from tilewright.plugins.words.rules.parsing import block_states
from tilewright.plugins.words.rules.properties import properties
from tilewright.session.setup import Setup

_HEIGHTS = {"ground": 0, "object": 1, "creature": 2}
_OF_A_BLOCK = 3


class WordEditing(EditorExtension):
    def __init__(self, vocabulary: Vocabulary, game_packs: Sequence[Pack]) -> None:
        self._vocabulary, self._game_packs = vocabulary, game_packs

    def level_rows(self, draft: Draft, form: Form) -> list[Control]:
        about_needs = tr("A word or sentence without which it must not be won. Solve looks for a way round.")
        about_rules = tr('A sentence that always holds, such as "wall is stop".')
        return [
            list_row(draft, form, "rules", tr("Fixed rules"), about_rules),
            list_row(draft, form, "needs", tr("Needs"), about_needs),
            form.form_row(tr("Own words"), str(len(draft.now.level.words) or ""), partial(word_rows, draft)),
            list_row(draft, form, "packs", tr("Word packs"), tr("A pack's path from the level's folder.")),
        ]

    def takes_pictures(self) -> bool:
        return True

    def add_picture(self, draft: Draft, path: str) -> str:
        return add_noun(draft, path)

    def details(self, world: World) -> Mapping[int, Mapping[str, Any]]:
        states = block_states(world)
        return {
            thing: {"state": states.get(thing, ""), "Tint": appearance(world, thing).tint} for thing in world.places
        }

    def height(self, name: str) -> int:
        return _OF_A_BLOCK if ":" in name else _HEIGHTS[noun_kind(name)]

    def at_work(self, world: World, at_start: bool) -> Collection[int]:
        """The blocks of a sentence; and what is solid at the start, as a wall is."""
        solid = [one for one in world.places if at_start and "solid" in properties(world, one).traits]
        return {*block_states(world), *solid}

    def pictures_for_tiled(self, setup: Setup, map_path: Path) -> tuple[dict[str, str], dict[str, str]]:
        own = {}
        for word, meaning in self._vocabulary.words.items():
            if meaning.picture and meaning.word == word and meaning.picture.is_file():
                with suppress(ValueError):  # it is on another drive
                    own[word] = Path(os.path.relpath(meaning.picture, map_path.parent)).as_posix()
        return own, drawn_words(setup.blank_world(), self._game_packs, map_path)
