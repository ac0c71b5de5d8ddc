"""Reads the sentences on the board, and sets each thing's `Properties`."""

from collections.abc import Iterable, Iterator
from collections.abc import Set as AbstractSet

from tilewright.components import Controllable, GridPos, Properties
from tilewright.core.world import World
from tilewright.events import RulesChanged
from tilewright.state import Derived
from tilewright.systems.rules.sentences import spelt_rules
from tilewright.words.grammar import Clause, Rule
from tilewright.words.registry import TABLES
from tilewright.words.rule_cache import Language, RuleSet
from tilewright.words.vocabulary import BLOCK

NO_PROPERTIES = Properties()


class SpeltRules(Derived):
    """Board-wide: the rules that the blocks spell."""

    stored_as = "laws"
    spelt: frozenset[Rule] = frozenset()


def read_rules(world: World) -> None:
    """Bring the rules and every thing's properties up to date. It must be the last system that moves or makes things.

    The cost follows what changed. Sentences are parsed only if a block did; a thing is looked at only if it is new,
    the rules about its noun differ, or it has a condition and something near it changed.
    """
    disturbed = world.take_disturbed()
    old = rules_now = rule_set(world)
    if not disturbed and not rules_now.conditional:
        return
    stale: set[int] = set()
    blocks_changed = False
    for thing, (was_named, _) in disturbed.items():
        name = world.name(thing)
        if name and name != was_named:
            stale.add(thing)
        blocks_changed = blocks_changed or (name or "").startswith(BLOCK) or (was_named or "").startswith(BLOCK)

    if blocks_changed and (spelt := spelt_rules(world)) != world[SpeltRules].spelt:
        world.set(SpeltRules(spelt))
        world.emit(RulesChanged())
        rules_now, noun_of = rule_set(world), world.resource(Language).vocabulary.noun_of
        for name in world.names():
            if rules_now.about(noun_of(name)) != old.about(noun_of(name)):
                stale |= world.all_named(name)
    if rules_now.conditional:
        places = {pos for _, pos in disturbed.values() if pos} | {world.place(t) for t in disturbed if world.name(t)}
        stale.update(_under_changed_conditions(world, rules_now, places))
    for thing in stale:
        set_properties(world, thing, rules_now)


def rules_in_force(world: World) -> list[str]:
    """One sentence for each subject and predicate."""
    return list(rule_set(world).sentences)


def rule_set(world: World) -> RuleSet:
    return world.resource(Language).rule_set(world[SpeltRules].spelt)


def properties(world: World, thing: int) -> Properties:
    return world.find(thing, Properties) or NO_PROPERTIES


def with_trait(world: World, trait: str) -> AbstractSet[int]:
    """The things that have it, in no order."""
    words = rule_set(world).words_with.get(trait)
    return {thing for word in words for thing in world.having(word)} if words else frozenset()


def subjects(world: World, rules: Iterable[Rule]) -> set[int]:
    """The things of the nouns that these rules are about."""
    language, terms = world.resource(Language), {rule.subject for rule in rules}
    if not any(term.negation or term.word == language.vocabulary.block_noun for term in terms):
        return {thing for term in terms for thing in world.all_named(term.word)}
    return {
        thing
        for name in (world.names() if terms else ())
        if any(language.covers(term, language.vocabulary.noun_of(name)) for term in terms)
        for thing in world.all_named(name)
    }


def set_properties(world: World, thing: int, rules_now: RuleSet) -> None:
    noun = world.resource(Language).vocabulary.noun_of(world.name(thing) or "")
    rules = rules_now.about(noun)
    if rules_now.conditional:
        rules = tuple(rule for rule in rules if all(_holds(world, thing, clause) for clause in rule.clauses))
    new, old = world.resource(Language).resolve(noun, rules), properties(world, thing)
    if new == old:
        return
    if new == NO_PROPERTIES:
        world.remove(thing, Properties)
    else:
        world.put(thing, new)
    if "controlled" in new.traits:
        world.put(thing, Controllable())
    elif "controlled" in old.traits:
        world.remove(thing, Controllable)


def _holds(world: World, thing: int, clause: Clause) -> bool:
    language = world.resource(Language)

    def matches(other: int) -> bool:
        return language.covers(clause.noun, language.vocabulary.noun_of(world.name(other) or ""))

    test = TABLES["condition"][language.vocabulary.words[clause.condition.word].function].function
    return bool(test and test(world, thing, matches)) != bool(clause.condition.negation)


def _under_changed_conditions(world: World, rules_now: RuleSet, places: set[GridPos]) -> Iterator[int]:
    words = world.resource(Language).vocabulary.words
    for rule in rules_now.conditional:
        reaches = [TABLES["condition"][words[clause.condition.word].function].option for clause in rule.clauses]
        if None in reaches:
            yield from subjects(world, [rule])
        else:
            near = range(-max(reaches), max(reaches) + 1)
            cells = {(pos.x + dx, pos.y + dy) for pos in places for dx in near for dy in near}
            yield from (thing for cell in cells for thing in world.at(*cell) if world.name(thing))
