"""Keeps each thing's `Properties` as the rules in force would have them."""

from collections.abc import Iterable, Iterator
from collections.abc import Set as AbstractSet

from tilewright.components import Controllable, GridPos, Properties
from tilewright.core.world import World
from tilewright.events import RulesChanged
from tilewright.state import Derived
from tilewright.systems.rules.conditions import Judge
from tilewright.systems.rules.occupants import THE_LEVEL, Tick, empty_cells
from tilewright.systems.rules.sentences import spelt_rules
from tilewright.words.areas import Area
from tilewright.words.meaning import BLOCK, LETTER
from tilewright.words.rule_cache import Language, SpeltRules
from tilewright.words.rule_set import RuleSet

NO_PROPERTIES = Properties()

Disturbed = dict[int, tuple[str | None, GridPos | None]]


class Waited(Derived):
    """Board-wide: conditions were last judged in a turn that was a wait."""

    stored_as = "waited"
    waited: bool = False


def read_rules(world: World) -> None:
    """Bring the rules and every thing's properties up to date. It must be the last system that moves or makes things.

    The cost follows what changed. Sentences are parsed only if a block did; a thing is looked at only if it is new,
    the rules about its noun differ, or it has a condition and something that this reads has changed.
    """
    disturbed, rules = world.take_disturbed(), rule_set(world)
    if disturbed or not rules.is_static or not world.in_tick or world[SpeltRules].with_things:
        _update(world, disturbed, reading=True)


def refresh(world: World) -> None:
    """In a dialect with fresh conditions, judge them again if anything has changed. The sentences stay as last read."""
    if world.resource(Language).dialect.fresh_conditions and world.scratch(Tick).judged_at != world.writes:
        _update(world, world.take_disturbed(), reading=False)


def begin_turn(world: World) -> None:
    if not (rules := rule_set(world)).dialect.new_things_change:
        world.scratch(Tick).first_new = world.next_id
    if rules.reads_waiting:
        _update(world, world.take_disturbed(), reading=False)


def is_waiting(world: World) -> bool:
    return world.in_tick and not world.input.held and not world.input.others


def rules_in_force(world: World) -> list[str]:
    """One sentence for each subject and predicate."""
    return list(rule_set(world).sentences)


def rule_set(world: World) -> RuleSet:
    return world.resource(Language).rule_set(world[SpeltRules])


def properties(world: World, thing: int) -> Properties:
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
    if not (words := (rules := rule_set(world)).words_with.get(trait)):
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


def set_properties(world: World, thing: int, judge: Judge) -> None:
    new, old = judge.properties(thing), properties(world, thing)
    if new == old:
        return
    if new == NO_PROPERTIES:
        world.remove(thing, Properties)
    else:
        world.put(thing, new)
    if "controlled" in new.traits:
        world.put(thing, world.find(thing, Controllable) or Controllable())
    elif "controlled" in old.traits:
        world.remove(thing, Controllable)


def _update(world: World, disturbed: Disturbed, reading: bool) -> None:
    tick, spelt = world.scratch(Tick), world[SpeltRules]
    language = world.resource(Language)
    old = rules = language.rule_set(spelt)
    stale, came_or_went = set[int](), False
    for thing, (was, place) in disturbed.items():
        if (name := world.name(thing)) != was:
            came_or_went = True
            stale.update([thing] if name else [])
        if not tick.unread and (name != was or place != world.places.get(thing)):
            tick.unread = (name or "").startswith((BLOCK, LETTER)) or (was or "").startswith((BLOCK, LETTER))

    if reading and (tick.unread or spelt.with_things or not world.in_tick):
        tick.unread = False
        if (now := spelt_rules(world)) != spelt:
            world.set(now)
            if now.spelt != spelt.spelt:
                world.emit(RulesChanged())
            rules, noun_of = language.rule_set(now), language.vocabulary.noun_of
            for name in world.names():
                if rules.about(noun_of(name)) != old.about(noun_of(name)):
                    stale |= world.all_named(name)
    if rules.conditional:
        stale |= _under_changed_conditions(world, rules, disturbed, came_or_went)
    if stale:
        judge = Judge(world, rules)
        for thing in stale:
            set_properties(world, thing, judge)
    tick.judged_at = world.writes
    tick.properties.clear()


def _under_changed_conditions(world: World, rules: RuleSet, disturbed: Disturbed, came_or_went: bool) -> set[int]:
    waited = rules.reads_waiting and is_waiting(world)
    began_or_ceased_waiting = waited != world[Waited].waited
    world.set(Waited(waited))
    stale, areas, watching = set[int](), set[Area](), set[str]()
    for name in world.names():
        if watch := rules.watch(rules.vocabulary.noun_of(name)):
            if watch.always or (watch.names and came_or_went) or (watch.waiting and began_or_ceased_waiting):
                stale |= world.all_named(name)
            else:
                areas |= watch.areas
                watching.add(name)
    places = {pos for thing, (_, was) in disturbed.items() for pos in (was, world.places.get(thing)) if pos}
    cells = {
        cell for area in areas for pos in places for cell in area.around(pos.x, pos.y, None, world.width, world.height)
    }
    return stale | {thing for cell in cells for thing in world.occupied.get(cell, ()) if world.name(thing) in watching}
