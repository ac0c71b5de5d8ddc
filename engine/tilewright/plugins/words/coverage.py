"""Which words of a level none of its game's systems would act on."""

from collections.abc import Iterable, Iterator

from tilewright.core.schedule import System, flattened
from tilewright.plugins.bodies.physics import physics
from tilewright.plugins.bodies.projectile import projectile
from tilewright.plugins.words.language.meaning import EMPTY, PASS, STEP_TRIGGERS, Meaning
from tilewright.plugins.words.language.vocabulary import Vocabulary
from tilewright.plugins.words.platformer.carry import carry
from tilewright.plugins.words.platformer.embody import embody
from tilewright.plugins.words.rules.changes import change
from tilewright.plugins.words.rules.reactions import GRID_TRAITS, Reactions, use_traits
from tilewright.plugins.words.rules.turn import word_turn
from tilewright.plugins.words.rules.walk import convey, walk, wander

_ALWAYS = {"controlled", "airborne", "legible", "looks"}
_BODIES = {"solid", "pushable", "unlocking", "locked", "passing"}
_GRID = {*_BODIES, "towed", "fragile", "asleep", "steps", "empty cells"}
_FOR_BODIES = {"shot", "stood_on", "fling", "fire", "grant_jump", "jump", "drift", "jumped", "landed"}
_FOR_GRIDS = {*STEP_TRIGGERS, "rest"}
"""Triggers and effects."""
_ACTS_ON: dict[object, set[str]] = {
    walk: _GRID | _FOR_GRIDS,
    wander: {"moving"},
    convey: {"conveying"},
    change: {"verbs"},
    use_traits: {"traits with a function"},
    Reactions: {"reactions"},
    word_turn: {
        *_GRID,
        *_FOR_GRIDS,
        *GRID_TRAITS,
        "moving",
        "conveying",
        "verbs",
        "traits with a function",
        "reactions",
    },
    physics: {*_BODIES, "scales", *_FOR_BODIES - {"shot"}},
    projectile: {"shot"},
    embody: {"moving", "falling"},
    carry: {"conveying"},
}


def idle_words(
    vocabulary: Vocabulary, words: Iterable[str], systems: Iterable[System]
) -> Iterator[tuple[str, list[str], bool]]:
    """Each idle word, with the parts of it that no system acts on, and whether those are the whole word."""
    served = set(_ALWAYS)
    for system in flattened(systems):
        served |= _ACTS_ON.get(Reactions if isinstance(system, Reactions) else system, set())
    if "traits with a function" in served and "scales" not in served:
        served |= set(GRID_TRAITS)
    for word in sorted(words):
        parts = list(_needs(vocabulary.words[word], vocabulary))
        idle = [part - served for part in parts if part - served]
        if idle:
            yield word, sorted(set().union(*idle)), len(idle) == len(parts)


def _needs(meaning: Meaning, vocabulary: Vocabulary) -> Iterator[set[str]]:
    """For each part of a word."""
    for trait in meaning.traits:
        entry = vocabulary.traits.get(trait)
        has_function = entry and entry.function and trait not in GRID_TRAITS
        yield {"traits with a function" if has_function else trait}
    for reaction in meaning.reactions:
        yield {"reactions"} | (_FOR_BODIES | _FOR_GRIDS) & {
            reaction.on,
            *(effect.func.__name__ for effect in reaction.effects),
        }
    yield from ({"passing" if step.say == PASS else "steps"} for step in meaning.steps)
    for need, present in (
        ("verbs", meaning.function),
        ("scales", meaning.scales or meaning.underfoot or meaning.within),
        ("looks", any(meaning.appearance) or meaning.covers == EMPTY),
        ("empty cells", meaning.covers == EMPTY),
    ):
        if present:
            yield {need}
