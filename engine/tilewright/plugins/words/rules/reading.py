"""Reads the sentences on the board, and gives each thing the `Properties` that they call for."""

from tilewright.core.components import Controllable, GridPos
from tilewright.core.state import Derived
from tilewright.core.trace import current_trace
from tilewright.core.world import World
from tilewright.plugins.words.components import Properties
from tilewright.plugins.words.events import RulesChanged
from tilewright.plugins.words.language.areas import Area
from tilewright.plugins.words.language.language import Language, ReadInWait, SpeltRules
from tilewright.plugins.words.language.meaning import BLOCK, LETTER
from tilewright.plugins.words.language.rule_set import RuleSet
from tilewright.plugins.words.rules.conditions import Judge
from tilewright.plugins.words.rules.explaining import explain_properties
from tilewright.plugins.words.rules.occupants import Tick, in_board_order
from tilewright.plugins.words.rules.parsing import spelt_rules
from tilewright.plugins.words.rules.properties import NO_PROPERTIES, is_waiting, properties, rule_set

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
    if disturbed or not rules.is_static or rules.has_chance or not world.in_tick or world[SpeltRules].with_things:
        _update(world, disturbed, reading=True)


def refresh(world: World) -> None:
    """In a dialect with fresh conditions, judge them again if anything has changed. The sentences stay as last read."""
    if world.resource(Language).dialect.fresh_conditions and world.scratch(Tick).judged_at != world.writes:
        _update(world, world.take_disturbed(), reading=False)


def begin_turn(world: World) -> None:
    rules = rule_set(world)
    if not rules.dialect.new_things_change:
        world.scratch(Tick).first_new = world.next_id
    if rules.reads_waiting or rules.has_chance:
        _update(world, world.take_disturbed(), reading=False)


def set_properties(world: World, thing: int, judge: Judge) -> None:
    new, old = judge.properties(thing), properties(world, thing)
    trace = current_trace()
    if trace:
        explain_properties(trace, world, thing, judge, old, new)
    if new == old:
        return
    if new == NO_PROPERTIES:
        world.remove(thing, Properties)
    else:
        world.put(thing, new)
    if "controlled" in new.traits:
        player, kept = _player_of(world, new), None if _player_of(world, old) else world.find(thing, Controllable)
        world.put(thing, Controllable(player) if player else kept or Controllable())
    elif "controlled" in old.traits:
        world.remove(thing, Controllable)


def _player_of(world: World, held: Properties) -> int:
    """The one that its words name, or 0."""
    return min(filter(None, (world.word(word).player for word in held.words)), default=0)


def _update(world: World, disturbed: Disturbed, reading: bool) -> None:
    tick, spelt = world.scratch(Tick), world[SpeltRules]
    rules = world.resource(Language).rule_set(spelt)
    stale, came_or_went = set[int](), False
    for thing, (was, place) in disturbed.items():
        name = world.name(thing)
        if name != was:
            came_or_went = True
            stale.update([thing] if name else [])
        if not tick.unread and (name != was or place != world.places.get(thing)):
            tick.unread = (name or "").startswith((BLOCK, LETTER)) or (was or "").startswith((BLOCK, LETTER))

    if reading and (tick.unread or spelt.with_things or not world.in_tick):
        tick.unread = False
        rules = _read_sentences(world, rules, stale)
    if rules.has_chance and tick.luck is None and world.in_tick:
        tick.luck = world.random.below(2**53)
    if rules.conditional:
        stale |= _under_changed_conditions(world, rules, disturbed, came_or_went)
    if stale:
        judge = Judge(world, rules)
        for thing in in_board_order(world, stale) if current_trace() else stale:
            set_properties(world, thing, judge)
    tick.judged_at = world.writes
    tick.properties.clear()


def _under_changed_conditions(world: World, rules: RuleSet, disturbed: Disturbed, came_or_went: bool) -> set[int]:
    waited = rules.reads_waiting and is_waiting(world)
    began_or_ceased_waiting = waited != world[Waited].waited
    world.set(Waited(waited))
    stale, areas, watching = set[int](), set[Area](), set[str]()
    for name in world.names():
        watch = rules.watch(rules.vocabulary.noun_of(name))
        if watch:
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


def _read_sentences(world: World, old: RuleSet, stale: set[int]) -> RuleSet:
    """Returns the rules now in force, and adds to `stale` the things of each noun whose rules have changed."""
    rules, spelt, now = old, world[SpeltRules], spelt_rules(world)
    if now != spelt:
        world.set(now)
        if now.spelt != spelt.spelt:
            world.emit(RulesChanged())
        language = world.resource(Language)
        rules, noun_of = language.rule_set(now), language.vocabulary.noun_of
        for name in world.names():
            if rules.about(noun_of(name)) != old.about(noun_of(name)):
                stale |= world.all_named(name)
    if now.with_things or spelt.with_things:
        world.set(ReadInWait(now.with_things and rules.reads_waiting and is_waiting(world)))
    return rules
