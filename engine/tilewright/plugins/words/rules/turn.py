"""The whole turn of a word game, in the order that its dialect gives."""

import math
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice
from typing import Literal

from tilewright.core.components import Controllable, Outcome
from tilewright.core.errors import RunawayError
from tilewright.core.events import Destroyed
from tilewright.core.input import WAIT, Input
from tilewright.core.schedule import System
from tilewright.core.trace import current_trace, tracing
from tilewright.core.world import World
from tilewright.plugins.words.language.language import Language
from tilewright.plugins.words.language.meaning import JUDGING_PRIORITY
from tilewright.plugins.words.language.rule_set import RuleSet
from tilewright.plugins.words.rules.changes import change
from tilewright.plugins.words.rules.contacts import sharing_a_cell
from tilewright.plugins.words.rules.matching import Beat
from tilewright.plugins.words.rules.occupants import THE_LEVEL
from tilewright.plugins.words.rules.properties import all_with_trait, rule_set
from tilewright.plugins.words.rules.reactions import run_early_reactions, run_reactions, run_trait, run_traits
from tilewright.plugins.words.rules.reading import begin_turn, read_rules, refresh
from tilewright.plugins.words.rules.walk import convey, obey, turn_riders, wander

Part = Literal["start", "turn"]

_MOST_BEATS = 256
"""With more to try than this, the game is left to go on."""
_ANY_MOVE = Input.press("right")
"""With nobody to control, all that a move can do is not to be a wait."""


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
            previous, rules = rules, rule_set(world)
            if rules is not previous:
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
    pairs = rules.contact_pairs
    if pairs is None or current_trace() or world.terrain or Destroyed in map(type, world.events):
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
        "react_early": bool(rules.early_rounds),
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
    """The game is lost once nobody can be controlled, nothing wanders, and no later turn would change anything."""
    if world.each(Controllable) or world[Outcome].status != "playing":
        return
    if any(thing != THE_LEVEL for trait in ("controlled", "moving") for thing in all_with_trait(world, trait)):
        return
    rules = rule_set(world)
    inputs = [WAIT, _ANY_MOVE] if rules.reads_waiting else [WAIT]
    inputs += [Input.press(one.key) for meaning in rules.live for one in meaning.reactions if one.key]
    beats = list(islice(_distinct_beats(rules), _MOST_BEATS))
    if len(beats) < _MOST_BEATS and not any(_would_change(world, given, beat) for beat in beats for given in inputs):
        world.set(Outcome("lost"))


def _distinct_beats(rules: RuleSet) -> Iterator[int]:
    """One beat for each set of reactions that can be due together."""
    beats = [1]
    yield 1
    for interval in sorted(rules.intervals):
        for beat in sorted({math.lcm(earlier, interval) for earlier in beats} - {*beats}):
            beats.append(beat)
            yield beat


def _would_change(world: World, given: Input, beat: int) -> bool:
    def turn(world: World) -> None:
        if rule_set(world).period > 1:
            world.set(Beat(beat - 1))
        begin_turn(world)
        _run(world, "turn", giving_up=False)

    try:
        with tracing(None):
            return world.would_change(given, turn, but=Beat)
    except RunawayError:  # the turn would be refused
        return False


_react, _judge = (partial(run_reactions, contacts=sharing_a_cell, judging=judging) for judging in (False, True))
_REACTING = _react, _judge
_PHASES: dict[str, System] = {
    **{system.__name__: system for system in (obey, wander, convey, turn_riders, read_rules, change)},
    "use_traits": _use_other_traits,
    "react_early": partial(run_early_reactions, contacts=sharing_a_cell),
    "react": _react,
    "judge": _judge,
    "give_up": _give_up,
}
