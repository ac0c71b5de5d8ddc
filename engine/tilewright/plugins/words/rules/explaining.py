"""Puts into words, for a trace, why a thing has a word, why a reaction fired or did not, and what blocked a step."""

from collections.abc import Iterable

from tilewright.core.components import FACINGS, Facing
from tilewright.core.trace import Trace
from tilewright.core.world import World
from tilewright.plugins.words.components import Properties
from tilewright.plugins.words.language.grammar import NO_NOUN, worded
from tilewright.plugins.words.language.meaning import BE, Clause, Reaction
from tilewright.plugins.words.language.registry import Firing
from tilewright.plugins.words.language.rule_set import Grant, is_cancelled
from tilewright.plugins.words.rules.conditions import Judge
from tilewright.plugins.words.rules.occupants import THE_LEVEL, name_of, noun_of, place_of
from tilewright.plugins.words.rules.properties import rule_set

WAY_NAMES: dict[Facing, str] = {way: name for name, way in FACINGS.items()}

_WAITS_FOR = {
    "touch": "it touches nothing",
    "all_touch": "not all of them touch a thing",
    "find": "it finds nothing",
    "stood_on": "nothing stands on it",
    "shot": "it is not shot by anything",
    "entered": "its cell is entered by nothing",
    "left": "its cell is left by nothing",
    "blocked": "it is blocked by nothing",
}


def say(trace: Trace, world: World, thing: int, text: str) -> None:
    trace.note(name_of(world, thing), text, None if thing == THE_LEVEL else place_of(world, thing))


def described(world: World, thing: int) -> str:
    if thing not in world.places and thing >= THE_LEVEL:
        return "the level" if thing == THE_LEVEL else "the terrain" if thing in world else "a thing that is gone"
    pos = place_of(world, thing)
    return f"{name_of(world, thing)} at {pos.x},{pos.y}"


def explain_properties(trace: Trace, world: World, thing: int, judge: Judge, old: Properties, new: Properties) -> None:
    """What the thing has gained and lost; and for each sentence about it that gives it nothing, why."""
    grants = rule_set(world).about(noun_of(world, thing))
    holding = [grant for grant in grants if judge.holds(thing, grant.clauses)]
    for grant in (one for one in grants if not one.denied):
        if grant in holding and _has(new, grant):
            if not _has(old, grant):
                gift = f"is {grant.word.upper()} by" if grant.verb == BE and grant.word in new.words else "obeys"
                say(trace, world, thing, f"{gift} {_sentence(world, grant)}")
        elif grant.rule:
            reason = _why_not(world, thing, judge, grant, holding, new)
            if reason:
                say(trace, world, thing, f"{_sentence(world, grant)} does not hold: {reason}")
    for word in sorted(old.words - new.words):
        say(trace, world, thing, f"is no longer {word.upper()}")


def explain_skip(trace: Trace, world: World, reaction: Reaction, holders: Iterable[int], reason: str) -> None:
    for holder in holders:
        say(trace, world, holder, f"{_title(reaction)} is skipped: {reason}")


def nothing_set_off(reaction: Reaction, wanted: str) -> str:
    if reaction.on == "key" and not reaction.area:
        return f'"{reaction.key}" is not {"held" if reaction.held else "pressed"}'
    reason = _WAITS_FOR.get(
        reaction.on, f'"{reaction.on}" has not happened' + (" near anything" if reaction.area else "")
    )
    return f"{reason} that is {wanted.upper()}" if wanted else reason


def title_of_firing(world: World, reaction: Reaction, firing: Firing) -> str:
    other = "" if firing.other is None else f" with {described(world, firing.other)}"
    return f"{_title(reaction)} fires{other}"


def failing(judge: Judge, thing: int, clauses: Iterable[Clause]) -> str:
    """The first condition that does not hold."""
    for clause in clauses:
        if not judge.holds(thing, [clause._replace(joined=False)]):
            words = [clause.condition] if clause.noun == NO_NOUN else [clause.condition, clause.noun]
            return f'"{" ".join(map(str, words)).strip()}" is false'
    return "its conditions need a thing each"


def _title(reaction: Reaction) -> str:
    return f"reaction {reaction.number} of {reaction.word.upper()}"


def _has(held: Properties, grant: Grant) -> bool:
    return (grant.verb == BE and grant.word in held.words) or grant.word in dict(held.verbs).get(grant.verb, ())


def _sentence(world: World, grant: Grant) -> str:
    if grant.rule:
        return f'"{worded(grant.rule, rule_set(world).vocabulary.words)}"'
    return "an effect" if grant.clauses else "its noun"


def _why_not(world: World, thing: int, judge: Judge, grant: Grant, holding: list[Grant], held: Properties) -> str:
    if grant not in holding:
        return failing(judge, thing, grant.clauses)
    for other in holding:
        if other.denied and other[:2] == grant[:2]:
            return f"{_sentence(world, other)} overrules it"
    for meaning in rule_set(world).cancelling:
        if meaning.word in held.words and is_cancelled(grant, meaning):
            return f"{meaning.word.upper()} cancels it"
    return ""
