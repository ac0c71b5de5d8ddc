"""The whole turn of a word game, in the order that its dialect gives."""

from functools import lru_cache, partial
from typing import Literal

from tilewright.components import Controllable, Outcome
from tilewright.core.input import WAIT
from tilewright.core.schedule import System
from tilewright.core.world import World
from tilewright.errors import RunawayError
from tilewright.events import Destroyed
from tilewright.systems.rules.changes import change
from tilewright.systems.rules.contacts import sharing_a_cell
from tilewright.systems.rules.occupants import THE_LEVEL
from tilewright.systems.rules.properties import all_with_trait, begin_turn, read_rules, refresh, rule_set
from tilewright.systems.rules.reactions import run_reactions, run_trait, run_traits
from tilewright.systems.rules.walk import convey, obey, turn_riders, wander
from tilewright.words.meaning import JUDGING_PRIORITY
from tilewright.words.rule_cache import Language
from tilewright.words.rule_set import RuleSet

Part = Literal["start", "turn"]


def word_start(world: World) -> None:
    """For `Game.start`: reads the sentences, and turns things the way that they say."""
    _run(world, "start")


def word_turn(world: World) -> None:
    """All that words do in one turn on a grid."""
    begin_turn(world)
    _run(world, "turn")


def _run(world: World, part: Part, giving_up: bool = True) -> None:
    """A phase that has nothing to read is left out."""
    rules = rule_set(world)
    phases, fresh = iter(_plan(rules, part)), rules.dialect.fresh_conditions
    read_at = idle_at = -1
    while step := next(phases, None):
        place, phase = step
        if phase is read_rules:
            if world.writes == read_at and rules.is_static:
                continue
            read_rules(world)
            read_at = world.writes
            if rules is not (rules := rule_set(world)):
                phases, read_at = iter(_plan(rules, part, place)), -1
        elif phase in _REACTING and (world.writes == idle_at or (not world.crowded and _nothing_reacts(world, rules))):
            idle_at = world.writes
            continue
        elif giving_up or phase is not _give_up:
            phase(world)
        if fresh:
            refresh(world)


def _nothing_reacts(world: World, rules: RuleSet) -> bool:
    """On a board where no two things share a cell."""
    if (pairs := rules.contact_pairs) is None or world.terrain or Destroyed in map(type, world.events):
        return False
    for word, other in pairs:  # noqa: SIM110 (a generator would cost more than the test)
        if not world.having(word).isdisjoint(world.having(other)):
            return False
    return True


@lru_cache(maxsize=1024)
def _plan(rules: RuleSet, part: Part, after: int = -1) -> list[tuple[int, System]]:
    """The later phases that have anything to do under these rules, each with its place in the dialect's list."""
    traits, placed = rules.words_with, rules.dialect.turn
    functions = {trait for trait in traits if (entry := rules.vocabulary.traits.get(trait)) and entry.function}
    busy = {
        "wander": "moving" in traits,
        "convey": "conveying" in traits,
        "turn_riders": "conveying" in traits,
        "use_traits": not functions.issubset(placed),
        "change": rules.changes,
        "judge": any(group[0].priority >= JUDGING_PRIORITY for group in rules.rounds),
    }
    return [
        (place, _PHASES.get(name) or partial(run_trait, trait=name))
        for place, name in enumerate(getattr(rules.dialect, part))
        if place > after and busy.get(name, name in _PHASES or name in functions)
    ]


def _use_other_traits(world: World) -> None:
    run_traits(world, but=world.resource(Language).dialect.turn)


def _give_up(world: World) -> None:
    """The game is lost once nobody can be controlled, nothing wanders, and waiting would change nothing."""
    if world.each(Controllable) or world[Outcome].status != "playing" or rule_set(world).reads_waiting:
        return
    if any(thing != THE_LEVEL for trait in ("controlled", "moving") for thing in all_with_trait(world, trait)):
        return

    def wait(world: World) -> None:
        begin_turn(world)
        _run(world, "turn", giving_up=False)

    try:
        goes_on = world.would_change(WAIT, wait)
    except RunawayError:  # the wait would be refused
        goes_on = False
    if not goes_on:
        world.set(Outcome("lost"))


_react, _judge = (partial(run_reactions, contacts=sharing_a_cell, judging=judging) for judging in (False, True))
_REACTING = _react, _judge
_PHASES: dict[str, System] = {
    **{system.__name__: system for system in (obey, wander, convey, turn_riders, read_rules, change)},
    "use_traits": _use_other_traits,
    "react": _react,
    "judge": _judge,
    "give_up": _give_up,
}
