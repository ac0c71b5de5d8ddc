"""Finds the keys of a word's definition that have no effect where they stand."""

from collections.abc import Iterator, Mapping
from typing import Any

from tilewright.core.errors import quote
from tilewright.plugins.words.language.areas import area_of
from tilewright.plugins.words.language.meaning import REDIRECT, Meaning, Reaction
from tilewright.plugins.words.language.pack import Definition, spelling

_WITH_NO_OTHER = ("tick", "all_touch")
_OF_A_DESTRUCTION = ("destroyed", "destroying")


def idle_keys(definition: Definition, meaning: Meaning) -> Iterator[str]:
    """A line for each, which says where it is and why it does nothing."""
    if definition.direction and "pointing" not in meaning.traits:
        yield _idle("direction", 'only the trait "pointing" reads it')
    if definition.edge and definition.condition:
        yield _idle("edge", 'it goes with "where", and this word has a "condition"')
    if definition.picture and not meaning.is_a_thing:
        yield _idle("picture", "this noun stands for other things, and is never drawn as one")
    if len(meaning.reactions) == len(definition.reactions):  # else a fault in one has been named already
        for number, reaction in enumerate(meaning.reactions, 1):
            yield from (f"reaction {number}: {line}" for line in _in_reaction(reaction))
    for number, step in enumerate(definition.steps, 1):
        yield from (f"step {number}: {line}" for line in _in_step(step))


def _in_reaction(reaction: Reaction) -> Iterator[str]:
    if not reaction.trigger.native:
        return
    on = f'"on": {quote(reaction.on)}'
    has_no_other = reaction.on in _WITH_NO_OTHER and not reaction.level
    if reaction.other and reaction.on == "tick" and has_no_other:
        yield _idle("other", f'{on} fires with no other thing; use "touch", "find" or an "if"')
    if reaction.pick != "all" and (has_no_other or reaction.on in _OF_A_DESTRUCTION):
        yield _idle("pick", f"{on} has nothing to pick from")
    if reaction.every > 1 and reaction.on in _OF_A_DESTRUCTION:
        yield _idle("every", f"{on} fires at each destruction")
    if reaction.level and (reaction.on in _OF_A_DESTRUCTION):
        yield _idle("level", "the level is never destroyed")
    if not reaction.effects:
        yield _idle("do", "it lists no effect")
    for effect in reaction.effects:
        lines = _in_effect(effect.func.__name__, effect.keywords, on if has_no_other else "")
        yield from (f"effect {quote(effect.func.__name__)}: {line}" for line in lines if reaction.native)


def _in_effect(name: str, keys: Mapping[str, Any], lone_trigger: str) -> Iterator[str]:
    if lone_trigger and keys.get("target") == "other":
        yield _idle("target", f"{lone_trigger} fires with no other thing")
    if lone_trigger and keys.get("direction") in ("toward", "away"):
        yield _idle("direction", f"{lone_trigger} fires with no other thing to go by")
    if name == "spawn" and "where" in keys and not area_of(keys["where"]).cells:
        yield _idle("where", 'it names no cells to make things in; use one such as "here" or "beside"')


def _in_step(written: Mapping[str, Any]) -> Iterator[str]:
    step = {key.lower(): value for key, value in written.items() if value is not None}
    if "direction" in step and spelling(str(step.get("say"))) != REDIRECT:
        yield _idle("direction", f'only "say": "{REDIRECT}" turns a step')


def _idle(key: str, reason: str) -> str:
    return f"{quote(key)} has no effect here: {reason}"
