"""Finds the things for which a reaction fires."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from typing import NamedTuple

from tilewright.core.errors import RunawayError, quote
from tilewright.core.state import Component
from tilewright.core.trace import current_trace
from tilewright.core.world import World
from tilewright.plugins.words.language.areas import Area
from tilewright.plugins.words.language.meaning import BLOCK, EMPTY, Reaction, Term
from tilewright.plugins.words.language.registry import Firing
from tilewright.plugins.words.language.rule_set import RuleSet
from tilewright.plugins.words.rules.aftermath import MOST_FIRINGS
from tilewright.plugins.words.rules.changes import subjects
from tilewright.plugins.words.rules.conditions import Judge
from tilewright.plugins.words.rules.contacts import Contacts, sharing_a_cell
from tilewright.plugins.words.rules.explaining import explain_skip, nothing_set_off
from tilewright.plugins.words.rules.meetings import same_height
from tilewright.plugins.words.rules.occasions import SOURCES
from tilewright.plugins.words.rules.occupants import (
    THE_LEVEL,
    heading_of,
    in_board_order,
    noun_of,
    place_of,
    rank,
)
from tilewright.plugins.words.rules.properties import properties, rule_set, unplaced
from tilewright.plugins.words.rules.things import BEFORE_DESTRUCTION, ON_DESTRUCTION, firing_for, is_due
from tilewright.plugins.words.rules.ways import front_first

Pair = tuple[int, int | None]


class Cue(NamedTuple):
    """What a trigger is told."""

    holders: AbstractSet[int]
    """The things that have the word."""
    others: AbstractSet[int] | None
    """The things that fit the reaction's `other`; None if it has none."""
    reflexive: bool
    """Whether a holder may be its own other: true where `other` is a property."""
    contacts: Contacts
    """The function that finds which things touch."""


class Beat(Component):
    """Board-wide: counts ticks for the reactions that fire only in `every` so many."""

    stored_as = "beat"
    ticks: int = 0


def match(world: World, rules: RuleSet, group: Sequence[Reaction], contacts: Contacts) -> list[tuple[Reaction, Firing]]:
    firings: list[tuple[Reaction, Firing]] = []
    for reaction in group:
        if not (world.having(reaction.word) or reaction.word in rules.unplaced_words or reaction.of_verb):
            continue
        found = _firings(world, rules, reaction, contacts)
        _check_count(reaction, len(firings) + len(found))
        if not found:
            continue
        if len(found) > 1:
            found.sort(key=lambda firing: [rank(world, thing) for thing in firing[:2] if thing is not None])
        firings += [(reaction, firing) for firing in _picked(world, reaction, found) if is_due(world, reaction, firing)]
    return front_first(world, firings) if len(firings) > 1 else firings


def _firings(world: World, rules: RuleSet, reaction: Reaction, contacts: Contacts) -> list[Firing]:
    found, trace = list[Firing](), current_trace()
    is_its_turn = reaction.every == 1 or (world[Beat].ticks + reaction.early) % reaction.every == 0
    for noun, holders in _holders(world, rules, reaction) if is_its_turn or trace else ():
        is_a_number = bool(noun) and rules.vocabulary.words[noun].kind == "number"
        wanted = reaction.other or ("" if is_a_number else noun)
        if not is_its_turn:
            own = []
        elif reaction.trigger.native and reaction.on in SOURCES:
            own = list(_on_occasions(world, rules, reaction, holders, wanted, noun))
        else:
            pairs = list(_pairs(world, rules, reaction, holders, wanted, contacts))
            _check_count(reaction, len(found) + len(pairs))
            own = [firing_for(world, holder, other, noun) for holder, other in pairs]
        found += own
        if trace and reaction.on not in (BEFORE_DESTRUCTION, ON_DESTRUCTION):
            reason = nothing_set_off(reaction, wanted) if is_its_turn else f"it fires once in {reaction.every} turns"
            explain_skip(trace, world, reaction, in_board_order(world, holders - {one.holder for one in own}), reason)
    return found


def _on_occasions(
    world: World, rules: RuleSet, reaction: Reaction, holders: AbstractSet[int], wanted: str, noun: str
) -> Iterator[Firing]:
    for holder, other, way, start in SOURCES[reaction.on](world, reaction, holders):
        if holder not in holders:
            continue
        if reaction.area:
            others = [found for _, found in _pairs(world, rules, reaction, {holder}, wanted, sharing_a_cell)]
        else:
            others = [other] if not wanted or other in _others(world, rules, wanted, reaction) else []
        yield from (firing_for(world, holder, one, noun)._replace(way=way, start=start) for one in others)


def _check_count(reaction: Reaction, count: int) -> None:
    if count > MOST_FIRINGS:
        raise RunawayError(f"{quote(reaction.word)} fires past the limit of {MOST_FIRINGS:,} times in a tick")


def _holders(world: World, rules: RuleSet, reaction: Reaction) -> Iterable[tuple[str, AbstractSet[int]]]:
    """For a verb, by each noun after it."""
    if not reaction.of_verb:
        holders = _having(world, rules, reaction.word, reaction)
        return [("", holders)] if holders else ()
    by_noun: dict[str, set[int]] = {}
    verb = BLOCK + reaction.word
    for thing in subjects(world, rules, [verb]):
        for noun in dict(properties(world, thing).verbs).get(verb, ()) if thing >= 0 or reaction.native else ():
            by_noun.setdefault(noun, set()).add(thing)
    return sorted(by_noun.items())


def _having(world: World, rules: RuleSet, word: str, reaction: Reaction) -> AbstractSet[int]:
    if word not in rules.unplaced_words or not reaction.native:
        return world.having(word)
    others = (one for one in unplaced(world, rules, [word]) if one != THE_LEVEL or reaction.level)
    return world.having(word) | {one for one in others if word in properties(world, one).words}


def _others(world: World, rules: RuleSet, word: str, reaction: Reaction) -> AbstractSet[int]:
    vocabulary, meaning = rules.vocabulary, rules.vocabulary.words[word]
    if meaning.is_held:
        return _having(world, rules, word, reaction)
    if not meaning.covers and word != vocabulary.block_noun:
        return world.all_named(word)
    selected = set()
    for name in world.names():
        noun = vocabulary.noun_of(name)
        if vocabulary.selects(Term(word), noun):
            for thing in world.all_named(name):
                if vocabulary.selects(Term(word), noun, properties(world, thing).words.__contains__):
                    selected.add(thing)
    return selected


def _pairs(
    world: World, rules: RuleSet, reaction: Reaction, holders: AbstractSet[int], wanted: str, contacts: Contacts
) -> Iterable[Pair]:
    others = _others(world, rules, wanted, reaction) if wanted else None
    if reaction.area:
        empties = bool(wanted) and rules.vocabulary.words[wanted].covers == EMPTY and reaction.native
        return _found(world, reaction, reaction.area, holders, others, empties)
    trigger = reaction.trigger.function
    if not trigger:
        return ()
    reflexive = bool(reaction.other) and rules.vocabulary.words[wanted].kind == "property"
    if rules.unplaced_words.isdisjoint((BLOCK * reaction.of_verb + reaction.word, wanted)):
        return () if reaction.level == "only" else trigger(world, Cue(holders, others, reflexive, contacts))

    def placed(world: World, things: AbstractSet[int]) -> Iterable[tuple[int, int]]:
        return contacts(world, {thing for thing in things if thing >= 0})

    pairs = [] if reaction.level == "only" else list(trigger(world, Cue(holders, others, reflexive, placed)))
    if reaction.level:
        level, everything = properties(world, THE_LEVEL), world.places.keys() if others is None else others
        pairs += [
            (THE_LEVEL, one)
            for one in everything
            if THE_LEVEL in holders and one != THE_LEVEL and same_height(level, properties(world, one))
        ]
        if THE_LEVEL in everything and reaction.level != "only":
            pairs += [
                (one, THE_LEVEL) for one in holders if one != THE_LEVEL and same_height(level, properties(world, one))
            ]
    return pairs


def _found(
    world: World,
    reaction: Reaction,
    area: Area,
    holders: AbstractSet[int],
    others: AbstractSet[int] | None,
    empties: bool,
) -> Iterator[Pair]:
    everyone: Collection[int] = ()
    if area.everywhere:
        everyone = world.places.keys() if others is None else others
    _check_count(reaction, len(holders) * len(everyone) // 10)
    count, sight = 0, Judge(world, rule_set(world)).sight
    for holder in holders:
        near = sight.things(holder, area, sight.cells(holder, area, heading_of(world, holder)), empties)
        far = everyone if area.is_plain else [other for other in everyone if sight.admits(holder, other, area)]
        seen = [
            other
            for other in {*near, *far, holder}
            if (other != holder or area.itself) and (other < 0 or other in world.places)
            if others is None or other in others or (empties and other < 0)
        ]
        if seen and reaction.pick == "nearest":
            least = min(_distance(world, holder, other) for other in seen)
            seen = [other for other in seen if _distance(world, holder, other) == least]
        count = count + len(seen)
        _check_count(reaction, count)
        yield from ((holder, other) for other in seen)


def _distance(world: World, one: int, other: int | None) -> int:
    here, there = place_of(world, one), place_of(world, one if other is None else other)
    return abs(here.x - there.x) + abs(here.y - there.y)


def _picked(world: World, reaction: Reaction, firings: list[Firing]) -> Iterator[Firing]:
    """For `once`, each holder takes the last of each kind, or itself, and nothing is used twice."""
    if reaction.pick == "all":
        yield from firings
        return
    by_holder, used = dict[int, list[Firing]](), set[int | None]()
    for firing in firings:
        by_holder.setdefault(firing.holder, []).append(firing)
    for holder, own in by_holder.items():
        if reaction.pick == "nearest":
            yield min(own, key=lambda firing: _distance(world, holder, firing.other))
        elif holder not in used:
            unused = sorted((one for one in own if one.other not in used), key=lambda one: one.other == holder)
            chosen = {noun_of(world, holder if one.other is None else one.other): one for one in unused}.values()
            used.update(thing for one in chosen for thing in one[:2] if thing is not None)
            yield from chosen
