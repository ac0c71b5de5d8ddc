"""Tells the solver what no word of a level can ever read."""

from tilewright.components import Controllable, Facing
from tilewright.core.world import World
from tilewright.state import Component
from tilewright.systems import standard_abilities
from tilewright.words.registry import TABLES
from tilewright.words.rule_cache import Language
from tilewright.words.vocabulary import BLOCK, Meaning

_TRAITS_THAT_FACE = {"moving", "conveying"}


def unread_by_words(world: World) -> set[type[Component]]:
    """`Controllable` follows from the rules. Facing matters only if a word that may come into force reads it."""
    words = world.resource(Language).vocabulary.words
    at_hand = {name.removeprefix(BLOCK) for name in world.names() if name.startswith(BLOCK)}
    at_hand |= {word for meaning in words.values() for word in meaning.always}
    for rule in world.resource(Language).fixed:
        at_hand |= {rule.verb, rule.predicate.word, *(clause.condition.word for clause in rule.clauses)}
    return {Controllable} if any(_may_read_facing(words[word]) for word in at_hand) else {Controllable, Facing}


def _may_read_facing(meaning: Meaning) -> bool:
    functions = [TABLES["trait"][trait].function for trait in meaning.traits]
    functions += [TABLES[meaning.kind][meaning.function].function] if meaning.function else []
    for reaction in meaning.reactions:
        functions += [reaction.trigger.function, *(effect.func for effect in reaction.effects)]
    # There is no telling what another package's function reads.
    foreign = any(function and function.__module__ != standard_abilities.__name__ for function in functions)
    return foreign or standard_abilities.move in functions or bool(meaning.traits & _TRAITS_THAT_FACE)
