"""Runs what words do: their traits, their verbs and their reactions."""

from collections.abc import Sequence
from collections.abc import Set as AbstractSet
from typing import NamedTuple

from tilewright.core.schedule import System
from tilewright.core.world import World
from tilewright.errors import RunawayError, quote
from tilewright.events import Destroyed
from tilewright.systems.rules.contacts import Contacts
from tilewright.systems.rules.properties import properties, read_rules, rule_set, subjects, with_trait
from tilewright.systems.rules.things import firing_for, in_reading_order, rank
from tilewright.words.grammar import BE
from tilewright.words.registry import TABLES, Firing
from tilewright.words.rule_cache import Language
from tilewright.words.vocabulary import JUDGING_PRIORITY, Reaction

MOST_FIRINGS = 100_000
"""Of the reactions of one priority, in one tick."""
LONGEST_CHAIN = 100
"""Of destructions that each set off the next, in one tick."""

ON_DESTRUCTION = "destroyed"


class Cue(NamedTuple):
    """What a trigger is told."""

    holders: AbstractSet[int]
    """The things that have the word."""
    others: AbstractSet[int] | None
    """The things that fit the reaction's `other`; None if it has none."""
    reflexive: bool
    """Whether a holder may be its own other: true where `other` is a property."""
    contacts: Contacts


def use_traits(world: World) -> None:
    """Run each registered trait's function on the things that have it."""
    for trait in sorted(rule_set(world).words_with):
        if (function := TABLES["trait"][trait].function) and (things := with_trait(world, trait)):
            function(world, in_reading_order(world, things))


def change(world: World) -> None:
    """Carry out the sentences with a noun after the verb. All are matched first, so a thing changes once at most."""
    if not (rules := rule_set(world).with_nouns):
        return
    statements = [
        (verb != BE, rank(world, thing), verb, firing_for(world, thing), nouns)
        for thing in subjects(world, rules)
        for verb, nouns in properties(world, thing).verbs
        if TABLES["verb"][verb].option != ON_DESTRUCTION
    ]
    for _, _, verb, subject, nouns in sorted(statements, key=lambda statement: statement[:3]):
        _say(world, verb, subject, nouns)


def reactions(contacts: Contacts) -> System:
    """The system that runs the words' reactions on these contacts, and leaves the rules up to date.

    Those of one priority are all matched, then all applied. The sentences are read again before the win is judged.
    """

    def react(world: World) -> None:
        handled = run_destruction_reactions(world, 0)
        for judging in (False, True):
            for group in rule_set(world).rounds:
                if (group[0].priority >= JUDGING_PRIORITY) == judging and (firings := _match(world, group, contacts)):
                    _apply(world, firings)
                    handled = run_destruction_reactions(world, handled)
            read_rules(world)

    return react


def _match(world: World, group: Sequence[Reaction], contacts: Contacts) -> list[tuple[Reaction, Firing]]:
    firings: list[tuple[Reaction, Firing]] = []
    for reaction in group:
        trigger, holders = reaction.trigger.function, world.having(reaction.word)
        if trigger and holders and (pairs := list(trigger(world, Cue(holders, *_others(world, reaction), contacts)))):
            if len(firings) + len(pairs) > MOST_FIRINGS:
                raise RunawayError(f"{quote(reaction.word)} fires past the limit of {MOST_FIRINGS:,} times in a tick")
            pairs.sort(key=lambda pair: [rank(world, thing) for thing in pair if thing is not None])
            firings += [(reaction, firing_for(world, *pair)) for pair in pairs]
    return firings


def _others(world: World, reaction: Reaction) -> tuple[AbstractSet[int] | None, bool]:
    other, vocabulary = reaction.other, world.resource(Language).vocabulary
    if other is None:
        return None, False
    if vocabulary.words[other].kind == "property":
        return world.having(other), True
    if other != vocabulary.block_noun:
        return world.all_named(other), False
    return {one for name in world.names() if vocabulary.noun_of(name) == other for one in world.all_named(name)}, False


def _apply(world: World, firings: Sequence[tuple[Reaction, Firing]]) -> None:
    for reaction, firing in firings:
        for effect in reaction.effects:
            effect(world, firing)


def run_destruction_reactions(world: World, seen: int) -> int:
    """Act on the destructions among the events after the first `seen`, and on those that follow from them."""
    words, noun_of = world.resource(Language).vocabulary.words, world.resource(Language).vocabulary.noun_of
    for _ in range(LONGEST_CHAIN):
        dead = [event for event in world.events[seen:] if type(event) is Destroyed]
        seen = len(world.events)
        if not dead:
            return seen
        # The one that destroyed a thing may be gone as well, and is then known by what it was.
        gone = {one.thing: {noun_of(one.name), *one.properties.words} for one in world.seen(Destroyed)}
        firings = []
        for one in dead:
            firing = Firing(one.thing, one.by, one.name, one.place, one.facing, destroyed=True)
            for verb, nouns in one.properties.verbs:
                if TABLES["verb"][verb].option == ON_DESTRUCTION:
                    _say(world, verb, firing, nouns)
            by = -1 if one.by is None else one.by
            culprit = gone.get(by) or {noun_of(world.name(by) or ""), *properties(world, by).words}
            for word in sorted(one.properties.words):
                fitting = (r for r in words[word].reactions if r.on == ON_DESTRUCTION and r.other in {None, *culprit})
                firings += [(reaction, firing) for reaction in fitting]
        if len(world.events) > MOST_FIRINGS * 10:
            break
        _apply(world, sorted(firings, key=lambda pair: pair[0].priority))
    raise RunawayError(
        f"{quote(dead[0].name)} keeps being destroyed and coming back, past the limit of {LONGEST_CHAIN} rounds in "
        "one tick; some reactions feed each other"
    )


def _say(world: World, verb: str, subject: Firing, nouns: tuple[str, ...]) -> None:
    if function := TABLES["verb"][verb].function:
        function(world, subject, nouns)
