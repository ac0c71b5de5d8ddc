"""The components for a noun or a word block on a map."""

import re

from tilewright.components import FACINGS, Facing, Health, Thing, Word
from tilewright.errors import InputError, quote, suggest
from tilewright.levels.model import Placed
from tilewright.state import Component
from tilewright.values import whole
from tilewright.words.meaning import BLOCK, LETTER
from tilewright.words.pack import spelling
from tilewright.words.vocabulary import Vocabulary


def components_for(placed: Placed, vocabulary: Vocabulary, where: str) -> list[Component]:
    components: list[Component] = []
    if placed.name.startswith(BLOCK):
        vocabulary.find(word := spelling(placed.name.removeprefix(BLOCK)), where)
        components.append(Word(word))
    elif placed.name.startswith(LETTER):
        if not re.fullmatch(r"[^\s:]{1,3}", letters := spelling(placed.name.removeprefix(LETTER))):
            raise InputError(f"{where}: {quote(placed.name)}: a letter block has one to three letters")
        components.append(Word(letters, letter=True))
    elif placed.name in vocabulary.words and vocabulary.words[placed.name].kind != "noun":
        raise InputError(f'{where}: {quote(placed.name)} is not a noun; for its block, write "{BLOCK}{placed.name}"')
    elif (noun := vocabulary.find(placed.name, where, "noun")) == vocabulary.block_noun:
        raise InputError(f'{where}: {quote(noun)} is the noun of all blocks; for its own, write "{BLOCK}{noun}"')
    elif not vocabulary.words[noun].is_a_thing:
        raise InputError(f'{where}: {quote(noun)} stands for other things; for its block, write "{BLOCK}{noun}"')
    else:
        components.append(Thing(noun))

    way, lives = spelling(str(placed.properties.get("facing", "right"))), whole(placed.properties.get("health", 1))
    if way not in FACINGS:
        raise InputError(f"{where}: facing: {quote(way)} is not a direction; {suggest(way, FACINGS)}")
    if type(lives) is not int or lives < 1:
        raise InputError(f"{where}: health: {quote(lives)} is not a whole number, 1 or more")
    return components + [part for part in (FACINGS[way], Health(lives)) if part not in (Facing(), Health())]
