"""Tells the solver what no word of a level can ever read."""

from tilewright.core.components import Controllable, Facing
from tilewright.core.state import Component
from tilewright.core.world import World
from tilewright.plugins.words.components import Properties
from tilewright.plugins.words.language.areas import Area, area_of
from tilewright.plugins.words.language.language import Language, SpeltRules
from tilewright.plugins.words.language.meaning import BLOCK, LETTER, Meaning
from tilewright.plugins.words.language.vocabulary import Vocabulary
from tilewright.plugins.words.rules.reading import Waited

_TRAITS_THAT_FACE = {"moving", "conveying"}


def unread_by_words(world: World) -> set[type[Component]]:
    """Facing matters only if a word that may come into force reads it.

    What the rules give follows from the board, unless a condition of another package's has a say in it.
    """
    language = world.resource(Language)
    words = language.vocabulary.words
    at_hand = {name.removeprefix(BLOCK) for name in world.names() if name.startswith(BLOCK)} | language.words_at_start
    at_hand |= {word for meaning in words.values() for word in meaning.always}
    letters = {letter for name in world.names() if name.startswith(LETTER) for letter in name[len(LETTER) :]}
    if letters:
        at_hand |= {word for word in language.spellable if letters.issuperset(word)}
    unread: set[type[Component]] = set()
    if not any(map(_has_foreign_condition, (words[word] for word in at_hand))):
        unread |= {Controllable, Properties, SpeltRules, Waited}
    if not any(_may_read_facing(words[word], language.vocabulary) for word in at_hand):
        unread.add(Facing)
    return unread


def _has_foreign_condition(meaning: Meaning) -> bool:
    return bool(meaning.condition and meaning.condition.entry and not meaning.condition.entry.native)


def _may_read_facing(meaning: Meaning, vocabulary: Vocabulary) -> bool:
    """There is no telling what another package's function reads."""
    condition = meaning.condition
    entries = [
        *map(vocabulary.traits.get, meaning.traits),
        vocabulary.verbs.get(meaning.function),
        condition and condition.entry,
    ]
    effects = [effect for reaction in meaning.reactions for effect in reaction.effects]
    areas: list[Area | None] = [condition and condition.area, *(reaction.area for reaction in meaning.reactions)]
    areas += [
        area_of(effect.keywords["where"])
        for effect in effects
        if effect.func.__name__ == "spawn" and "where" in effect.keywords
    ]
    return (
        not all(entry.native for entry in entries if entry)
        or not all(reaction.native and not reaction.clauses for reaction in meaning.reactions)
        or bool(meaning.traits & _TRAITS_THAT_FACE)
        or "direction" in meaning.takes
        or any(area.turned for area in areas if area)
        or any("direction" in effect.func.__annotations__ for effect in effects)
        or any(step.heading or step.clauses or step.direction == "forward" for step in meaning.steps)
    )
