"""Which words of a level none of its game's systems would act on."""

from collections.abc import Iterable, Iterator

from tilewright.core.schedule import System
from tilewright.systems.bodies.carry import carry
from tilewright.systems.bodies.embody import embody
from tilewright.systems.bodies.physics import physics
from tilewright.systems.bodies.projectile import projectile
from tilewright.systems.rules.changes import change
from tilewright.systems.rules.reactions import GRID_TRAITS, reactions, use_traits
from tilewright.systems.rules.turn import word_turn
from tilewright.systems.rules.walk import convey, walk, wander
from tilewright.words.meaning import EMPTY, PASS, Meaning
from tilewright.words.vocabulary import Vocabulary

_ALWAYS = {"controlled", "airborne", "legible", "looks"}
_BODIES = {"solid", "pushable", "unlocking", "locked", "passing"}
_GRID = {*_BODIES, "towed", "fragile", "asleep", "steps", "empty cells"}
_FOR_BODIES = {"shot", "stood_on", "fling", "fire", "grant_jump"}
"""Triggers and effects."""
_ACTS_ON: dict[object, set[str]] = {
    walk: _GRID,
    wander: {"moving"},
    convey: {"conveying"},
    change: {"verbs"},
    use_traits: {"traits with a function"},
    reactions: {"reactions"},
    word_turn: {*_GRID, *GRID_TRAITS, "moving", "conveying", "verbs", "traits with a function", "reactions"},
    physics: {*_BODIES, "scales", *_FOR_BODIES - {"shot"}},
    projectile: {"shot"},
    embody: {"moving", "falling"},
    carry: {"conveying"},
}


def idle_words(
    vocabulary: Vocabulary, words: Iterable[str], systems: Iterable[System]
) -> Iterator[tuple[str, list[str], bool]]:
    """Each with the parts of it that nothing acts on, and whether those are all of it."""
    served = _ALWAYS.union(*(_ACTS_ON.get(system, ()) for system in _flattened(systems)))
    if "traits with a function" in served and "scales" not in served:
        served |= set(GRID_TRAITS)
    for word in sorted(words):
        parts = list(_needs(vocabulary.words[word], vocabulary))
        if idle := [part - served for part in parts if part - served]:
            yield word, sorted(set().union(*idle)), len(idle) == len(parts)


def _flattened(systems: Iterable[System]) -> Iterator[System]:
    for system in systems:
        yield system
        yield from _flattened(getattr(system, "systems", ()))


def _needs(meaning: Meaning, vocabulary: Vocabulary) -> Iterator[set[str]]:
    """For each part of a word."""
    for trait in meaning.traits:
        has_function = (entry := vocabulary.traits.get(trait)) and entry.function and trait not in GRID_TRAITS
        yield {"traits with a function" if has_function else trait}
    for reaction in meaning.reactions:
        yield {"reactions"} | _FOR_BODIES & {reaction.on, *(effect.func.__name__ for effect in reaction.effects)}
    yield from ({"passing" if step.say == PASS else "steps"} for step in meaning.steps)
    for need, present in (
        ("verbs", meaning.function),
        ("scales", meaning.scales or meaning.underfoot),
        ("looks", any(meaning.appearance) or meaning.covers == EMPTY),
        ("empty cells", meaning.covers == EMPTY),
    ):
        yield from [{need}] * bool(present)
