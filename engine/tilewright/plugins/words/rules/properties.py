"""Answers what the rules in force say of a thing."""

from collections.abc import Iterable, Iterator
from collections.abc import Set as AbstractSet

from tilewright.core.world import World
from tilewright.plugins.words.components import Properties
from tilewright.plugins.words.language.language import Language, SpeltRules
from tilewright.plugins.words.language.rule_set import RuleSet
from tilewright.plugins.words.rules.conditions import Judge
from tilewright.plugins.words.rules.occupants import THE_LEVEL, Tick, empty_cells

NO_PROPERTIES = Properties()


def is_waiting(world: World) -> bool:
    return world.in_tick and not world.input.held and not world.input.others


def rules_in_force(world: World) -> list[str]:
    """One sentence for each subject and predicate."""
    return list(rule_set(world).sentences)


def rule_set(world: World) -> RuleSet:
    return world.resource(Language).rule_set(world[SpeltRules])


def properties(world: World, thing: int) -> Properties:
    """What the rules in force make of a thing: its `words` and their `traits`."""
    if thing >= 0:
        return world.find(thing, Properties) or NO_PROPERTIES
    known = world.scratch(Tick).properties
    return known.get(thing) or known.setdefault(thing, Judge(world, rule_set(world)).properties(thing))


def with_trait(world: World, trait: str) -> AbstractSet[int]:
    """The things that have it, in no order."""
    words = rule_set(world).words_with.get(trait)
    return {thing for word in words for thing in world.having(word)} if words else frozenset()


def all_with_trait(world: World, trait: str) -> list[int]:
    """With any empty cells that have it, and the level."""
    rules = rule_set(world)
    words = rules.words_with.get(trait)
    if not words:
        return []
    things = {thing for word in words for thing in world.having(word)}
    return [*things, *(one for one in unplaced(world, rules, words) if trait in properties(world, one).traits)]


def unplaced(world: World, rules: RuleSet, words: Iterable[str]) -> Iterator[int]:
    """The empty cells and the level, if a rule may give them any of these words or verbs."""
    if not rules.unplaced_words.isdisjoint(words):
        if not rules.unplaced.get(rules.vocabulary.empty_noun, set()).isdisjoint(words):
            yield from empty_cells(world)
        if not rules.unplaced.get(rules.vocabulary.level_noun, set()).isdisjoint(words):
            yield THE_LEVEL


def times(world: World, thing: int, trait: str) -> int:
    """How many rules give it a trait that it has."""
    words = world.resource(Language).vocabulary.words
    return 1 + sum(trait in words[word].traits for word in properties(world, thing).repeats)
