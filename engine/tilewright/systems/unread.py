"""Tells the solver what no word of a level can ever read."""

from tilewright.components import Controllable, Facing
from tilewright.core.world import World
from tilewright.state import Component
from tilewright.words.areas import Area, area_of
from tilewright.words.meaning import BLOCK, LETTER, Meaning
from tilewright.words.rule_cache import Language
from tilewright.words.vocabulary import Vocabulary

_TRAITS_THAT_FACE = {"moving", "conveying"}


def unread_by_words(world: World) -> set[type[Component]]:
    """`Controllable` follows from the rules. Facing matters only if a word that may come into force reads it."""
    language = world.resource(Language)
    words = language.vocabulary.words
    at_hand = {name.removeprefix(BLOCK) for name in world.names() if name.startswith(BLOCK)} | language.words_at_start
    at_hand |= {word for meaning in words.values() for word in meaning.always}
    if letters := {letter for name in world.names() if name.startswith(LETTER) for letter in name[len(LETTER) :]}:
        at_hand |= {word for word in language.spellable if letters.issuperset(word)}
    reads = any(_may_read_facing(words[word], language.vocabulary) for word in at_hand)
    return {Controllable} if reads else {Controllable, Facing}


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
