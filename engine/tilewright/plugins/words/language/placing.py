"""The components for a noun or a word block on a map."""

import re

from tilewright.core.components import FACINGS, Facing, Health, Thing
from tilewright.core.errors import InputError, quote, suggest
from tilewright.core.state import Component
from tilewright.core.values import whole
from tilewright.levels.model import Placed
from tilewright.plugins.words.components import Word
from tilewright.plugins.words.language.meaning import BLOCK, LETTER
from tilewright.plugins.words.language.pack import spelling
from tilewright.plugins.words.language.vocabulary import Vocabulary


def components_for(placed: Placed, vocabulary: Vocabulary) -> list[Component]:
    """The message of its `InputError` says nothing of the place, which the caller adds."""
    way = spelling(str(placed.properties.get("facing", "right")))
    lives = whole(placed.properties.get("health", 1))
    components = [_naming(placed.name, vocabulary)]
    if way not in FACINGS:
        raise InputError(f"facing: {quote(way)} is not a direction; {suggest(way, FACINGS)}")
    if type(lives) is not int or lives < 1:
        raise InputError(f"health: {quote(lives)} is not a whole number, 1 or more")
    return components + [part for part in (FACINGS[way], Health(lives)) if part not in (Facing(), Health())]


def _naming(name: str, vocabulary: Vocabulary) -> Component:
    if name.startswith(BLOCK):
        word = spelling(name.removeprefix(BLOCK))
        vocabulary.find(word, "")
        return Word(word)
    if name.startswith(LETTER):
        letters = spelling(name.removeprefix(LETTER))
        if not re.fullmatch(r"[^\s:]{1,3}", letters):
            raise InputError(f"{quote(name)}: a letter block has one to three letters")
        return Word(letters, letter=True)
    if name in vocabulary.words and vocabulary.words[name].kind != "noun":
        raise InputError(f'{quote(name)} is not a noun; for its block, write "{BLOCK}{name}"')
    noun = vocabulary.find(name, "", "noun")
    if noun == vocabulary.block_noun:
        raise InputError(f'{quote(noun)} is the noun of all blocks; for its own, write "{BLOCK}{noun}"')
    if not vocabulary.words[noun].is_a_thing:
        raise InputError(f'{quote(noun)} stands for other things; for its block, write "{BLOCK}{noun}"')
    return Thing(noun)
