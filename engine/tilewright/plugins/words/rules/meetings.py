"""The say that the dialect and the words have before a step."""

from collections.abc import Iterator
from functools import lru_cache

from tilewright.core.components import Facing, GridPos
from tilewright.core.world import World
from tilewright.plugins.words.components import Properties
from tilewright.plugins.words.language.language import Language
from tilewright.plugins.words.language.meaning import (
    BLOCK,
    BRING,
    DIVERT,
    PASS,
    REDIRECT,
    SWAP,
    UNLOCK,
    VETO,
    Cause,
    StepRule,
    Term,
)
from tilewright.plugins.words.language.vocabulary import Vocabulary
from tilewright.plugins.words.rules.conditions import Judge
from tilewright.plugins.words.rules.occupants import facing, name_of, occupants, place_of, turned
from tilewright.plugins.words.rules.properties import properties, rule_set

Described = tuple[str, Properties]
"""A thing's noun and properties, which is all that most rules look at."""


def meet(world: World, mover: int, other: int, way: Facing, cause: Cause) -> tuple[str, bool]:
    """What the first rule that fits says of an obstacle, and whether the two change places."""
    fitting = _fitting(world, mover, other, "ahead", way, cause)
    if not fitting:
        return PASS, False
    says = [rule.say for rule, _ in fitting if rule.say not in (REDIRECT, DIVERT, BRING)]
    swaps = SWAP in says and says[0] in (SWAP, UNLOCK)
    if swaps and rule_set(world).steers and is_vetoed(world, other, turned(way, "back"), "swapped"):
        return VETO, False
    return says[0] if says else PASS, swaps


def is_vetoed(world: World, mover: int, way: Facing, cause: Cause) -> bool:
    """By a word of its own, or of a thing in its cell."""
    return any(rule.say == VETO for rule, _ in _where_it_stands(world, mover, way, cause))


def redirected(world: World, mover: int, way: Facing, cause: Cause) -> Facing:
    """The way that a step really goes. It is turned once at most, and never when it is pushed or towed."""
    pos = place_of(world, mover)
    for rule, holder in says_on_the_way(world, mover, way, cause, REDIRECT, GridPos(pos.x + way.dx, pos.y + way.dy)):
        return turned(facing(world, holder) if rule.direction == "forward" else way, rule.direction)
    return way


def says_on_the_way(
    world: World, mover: int, way: Facing, cause: Cause, say: str, end: GridPos
) -> list[tuple[StepRule, int]]:
    """The rules with this say: the mover's, its floor's, and those of what is at the end. Each with its holder."""
    rules = list(_where_it_stands(world, mover, way, cause))
    for other in occupants(world, end.x, end.y):
        rules += _fitting(world, mover, other, "ahead", way, cause)
    return sorted((pair for pair in rules if pair[0].say == say), key=lambda pair: pair[0].priority)


def applies(world: World, rule: StepRule, holder: int, way: Facing) -> bool:
    if rule.heading and way != turned(facing(world, holder), rule.heading):
        return False
    return not rule.clauses or Judge(world, rule_set(world)).holds(holder, rule.clauses)


def same_height(one: Properties, other: Properties) -> bool:
    return ("airborne" in one.traits) == ("airborne" in other.traits)


def _where_it_stands(world: World, mover: int, way: Facing, cause: Cause) -> Iterator[tuple[StepRule, int]]:
    pos = place_of(world, mover)
    yield from _fitting(world, mover, mover, "alone", way, cause)
    for other in occupants(world, pos.x, pos.y, empties=False):
        if other != mover:
            yield from _fitting(world, mover, other, "floor", way, cause)


def _fitting(world: World, mover: int, other: int, where: str, way: Facing, cause: Cause) -> list[tuple[StepRule, int]]:
    """In order of priority, each with the thing whose word it is."""
    vocabulary, fitting = world.resource(Language).vocabulary, []
    ours = vocabulary.noun_of(name_of(world, mover)), properties(world, mover)
    theirs = vocabulary.noun_of(name_of(world, other)), properties(world, other)
    for rule, is_movers in _rules_between(vocabulary, ours, theirs, where, cause):
        holder = mover if is_movers else other
        if applies(world, rule, holder, way):
            fitting.append((rule, holder))
    return fitting


@lru_cache(maxsize=4096)
def _rules_between(
    vocabulary: Vocabulary, mover: Described, other: Described, where: str, cause: Cause
) -> list[tuple[StepRule, bool]]:
    found = [
        (StepRule(row.priority, row.say, same_height=row.same_height), False)
        for row in vocabulary.dialect.meetings
        if where == "ahead" and row.mover in {"", *mover[1].traits} and row.obstacle in {"", *other[1].traits}
    ]
    for rule, wanted in _rules_of(vocabulary, mover[1]):
        alone = rule.role == "mover" and not wanted and rule.say in (VETO, REDIRECT, DIVERT)
        if (
            rule.role in ("mover", "either")
            and where == ("alone" if alone else "ahead")
            and _is(vocabulary, other, wanted)
        ):
            found.append((rule, True))
    for rule, wanted in _rules_of(vocabulary, other[1]):
        roles = {"ahead": ("obstacle", "either"), "floor": ("floor",)}.get(where, ())
        if rule.role in roles and _is(vocabulary, mover, wanted):
            found.append((rule, False))
    level = same_height(mover[1], other[1])
    kept = [pair for pair in found if (level or not pair[0].same_height) and cause in (pair[0].causes or (cause,))]
    return sorted(kept, key=lambda pair: pair[0].priority)


def _rules_of(vocabulary: Vocabulary, held: Properties) -> Iterator[tuple[StepRule, str | None]]:
    """The step rules of a thing's words, each with the word that the other thing must fit."""
    for word in sorted(held.words & vocabulary.words.keys()):
        yield from ((rule, rule.other) for rule in vocabulary.words[word].steps)
    for verb, nouns in held.verbs:
        if verb.startswith(BLOCK):
            yield from ((rule, noun) for rule in vocabulary.words[verb.removeprefix(BLOCK)].steps for noun in nouns)


def _is(vocabulary: Vocabulary, thing: Described, wanted: str | None) -> bool:
    return not wanted or vocabulary.selects(Term(wanted), thing[0], thing[1].words.__contains__)
