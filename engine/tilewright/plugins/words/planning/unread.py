"""Tells the solver what no word of a level can ever read."""

from tilewright.core.components import Controllable, Facing
from tilewright.core.state import Component
from tilewright.core.world import World
from tilewright.plugins.words.components import Properties
from tilewright.plugins.words.language.areas import Area, area_of
from tilewright.plugins.words.language.language import Language, SpeltRules
from tilewright.plugins.words.language.meaning import BLOCK, LETTER, Meaning
from tilewright.plugins.words.language.needs import within_reach
from tilewright.plugins.words.language.vocabulary import Vocabulary
from tilewright.plugins.words.rules.reading import Waited

_TRAITS_THAT_FACE = {"moving", "conveying"}


def unread_by_words(world: World) -> set[type[Component]]:
    """Facing matters only if a word that may come into force reads it.

    What the rules give follows from the board, unless chance, a count, a noun that points, or a condition of
    another package's has a say in it.
    """
    language = world.resource(Language)
    words = language.vocabulary.words
    at_hand = {name.removeprefix(BLOCK) for name in world.names() if name.startswith(BLOCK)} | language.words_at_start
    letters = {letter for name in world.names() if name.startswith(LETTER) for letter in name[len(LETTER) :]}
    if letters:
        at_hand |= {word for word in language.spellable if letters.issuperset(word)}
    at_hand = {meaning.word for meaning in within_reach(language.vocabulary, at_hand)}
    unread: set[type[Component]] = set()
    if not any(map(_is_beyond_the_board, (words[word] for word in at_hand))):
        unread |= {Controllable, Properties, SpeltRules, Waited}
    if not any(_may_read_facing(words[word], language.vocabulary) for word in at_hand):
        unread.add(Facing)
    return unread


def _is_beyond_the_board(meaning: Meaning) -> bool:
    condition = meaning.condition
    is_foreign = condition and condition.entry and not condition.entry.native
    return bool(
        is_foreign or meaning.points_at or (condition and (condition.chance is not None or condition.comparison))
    )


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
    areas += [area_of(effect.keywords["where"]) for effect in effects if "where" in effect.keywords]
    areas += [meaning.points_at, *(step.area for step in meaning.steps)]
    return (
        not all(entry.native for entry in entries if entry)
        or not all(reaction.native and not reaction.clauses for reaction in meaning.reactions)
        or bool(meaning.traits & _TRAITS_THAT_FACE)
        or "direction" in meaning.takes
        or any(area.turned or area.turn_at or area.faces for area in areas if area)
        or any("direction" in effect.func.__annotations__ for effect in effects)
        or any(step.heading or step.clauses or step.direction == "forward" for step in meaning.steps)
    )
