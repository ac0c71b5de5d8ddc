"""Finds the keys of a word's definition that have no effect where they stand."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tilewright.core.errors import quote
from tilewright.plugins.words.language.areas import Area, area_of
from tilewright.plugins.words.language.meaning import (
    BRING,
    DIVERT,
    LONE_OCCASIONS,
    POINTED,
    REDIRECT,
    STEP_TRIGGERS,
    Meaning,
    Reaction,
)
from tilewright.plugins.words.language.pack import Definition, spelling

Idle = tuple[str, object, str]
"""A key, whether it is idle, and why it then is."""

_WITH_NO_OTHER = ("tick", "all_touch", *LONE_OCCASIONS)
_OF_A_DESTRUCTION = ("destroyed", "destroying")
_NEED_A_LIVING_THING = ("destroy", "move", "face", "damage", "fling", "count", "mark", "put", "give", "take", "revert")
_SAYS_OF_KEYS = {
    "direction": REDIRECT,
    **dict.fromkeys(("to", "only_if_blocked", "pushes"), DIVERT),
    **dict.fromkeys(("where", "binding"), BRING),
}


def idle_keys(definition: Definition, meaning: Meaning) -> Iterator[str]:
    """A line for each, which says where it is and why it does nothing."""
    yield from _lines(_in_definition(definition, meaning))
    if definition.where:
        yield from _lines(_in_area(area_of(definition.where)), "where: ")
    if len(meaning.reactions) == len(definition.reactions):  # else a fault in one has been named already
        for reaction in (one for one in meaning.reactions if one.trigger.native):
            place = f"reaction {reaction.number}: "
            yield from _lines(_in_reaction(reaction), place)
            yield from _lines(_in_area(reaction.area) if reaction.area else (), f"{place}where: ")
            for effect in reaction.effects if reaction.native else ():
                name = effect.func.__name__
                yield from _lines(_in_effect(name, effect.keywords, reaction), f"{place}effect {quote(name)}: ")
    for number, step in enumerate(definition.steps, 1):
        yield from _lines(_in_step(step), f"step {number}: ")


def _lines(keys: Iterable[Idle], place: str = "") -> Iterator[str]:
    return (f"{place}{quote(key)} has no effect here: {reason}" for key, is_idle, reason in keys if is_idle)


def _in_definition(given: Definition, meaning: Meaning) -> Iterator[Idle]:
    is_steered = "controlled" in meaning.traits or given.also
    yield "direction", given.direction and "pointing" not in meaning.traits, 'only the trait "pointing" reads it'
    yield "edge", given.edge and not given.where, 'it goes with "where", and this word has none'
    yield "other", given.other and not (given.where or given.condition), "this word looks for no thing"
    yield "picture", given.picture and not meaning.is_a_thing, "this noun stands for other things, and is never drawn"
    yield "where", given.kind == "noun" and given.where and given.covers != POINTED, 'it needs "covers": "pointed"'
    yield "player", given.player and not is_steered, 'it needs the trait "controlled", or "also": ["you"]'
    yield "tint", given.tint and given.hidden, "a hidden thing is not drawn"
    yield "number", given.number is not None and "number" in given.takes, "the number after the word is used"
    yield "number", given.number is not None and not (given.where or given.counter), "this word counts nothing"
    yield "takes", given.kind == "verb" and "direction" in given.takes, "a direction is a property after a verb"
    for name in {"fall_speed", "bullet_speed", "gravity"} & {*map(spelling, given.underfoot)}:
        yield "underfoot", True, f'{quote(name)} does not bear on a body that stands; use "within"'


def _in_area(area: Area) -> Iterator[Idle]:
    for key in ("reach", "until", "turn_at"):
        yield key, getattr(area, key) and not area.onward, 'it needs "onward": true'
    for key in ("turned", "onward", "pressed"):
        yield key, getattr(area, key) and not area.cells, 'there are no "cells"'


def _in_reaction(reaction: Reaction) -> Iterator[Idle]:
    on, is_alone = f'"on": {quote(reaction.on)}', _is_alone(reaction)
    is_of_destruction = reaction.on in _OF_A_DESTRUCTION
    advice = f'{on} fires with no other thing; use "touch", "find" or an "if"'
    yield "other", reaction.other and is_alone and reaction.on != "all_touch", advice
    yield "pick", reaction.pick != "all" and (is_alone or is_of_destruction), f"{on} has nothing to pick from"
    yield "every", reaction.every > 1 and is_of_destruction, f"{on} fires at each destruction"
    yield "level", reaction.level and is_of_destruction, "the level is never destroyed"
    yield "level", reaction.level and reaction.area, "the level is in no cell"
    yield "early", reaction.early and (is_of_destruction or reaction.on in STEP_TRIGGERS), f"{on} comes later in a turn"
    yield "cause", reaction.causes and reaction.on not in STEP_TRIGGERS, f"{on} is no step"
    yield "key", reaction.key and reaction.on != "key", 'it goes with "on": "key"'
    yield "held", reaction.held and reaction.on != "key", 'it goes with "on": "key"'
    yield "chance", reaction.chance == 0, "the reaction never fires"
    yield "do", not reaction.effects, "it lists no effect"


def _in_effect(name: str, keys: Mapping[str, Any], reaction: Reaction) -> Iterator[Idle]:
    on, is_alone, direction = f'"on": {quote(reaction.on)}', _is_alone(reaction), keys.get("direction")
    has_a_step = reaction.on in STEP_TRIGGERS
    yield "target", is_alone and keys.get("target") == "other", f"{on} fires with no other thing"
    is_gone = reaction.on == "destroyed" and keys.get("target") != "other" and name in _NEED_A_LIVING_THING
    yield "target", is_gone, 'the holder is gone by then; use "on": "destroying"'
    yield "direction", is_alone and direction in ("toward", "away", "other"), f"{on} fires with no other thing to go by"
    yield "direction", direction in ("step", "recoil") and not (has_a_step or reaction.key), f"{on} is no step"
    for key in ("at", "to"):
        yield key, is_alone and keys.get(key) == "other", f"{on} fires with no other thing"
        yield key, keys.get(key) == "start" and not has_a_step, f"{on} is no step"
    has_no_cells = "where" in keys and not area_of(keys["where"]).cells
    yield "where", has_no_cells, 'it names no cells; use one such as "here" or "beside"'
    yield "steps", "steps" in keys and keys.get("until_blocked"), 'it has "until_blocked"'
    yield "effect", name == "rest" and not reaction.early, 'steps have been taken by then; add "early": true'


def _in_step(written: Mapping[str, Any]) -> Iterator[Idle]:
    step = {key.lower(): value for key, value in written.items() if value is not None}
    say, causes = spelling(str(step.get("say"))), step.get("cause")
    for key, reader in _SAYS_OF_KEYS.items():
        yield key, key in step and say != reader, f'only "say": "{reader}" reads it'
    is_forced = isinstance(causes, list) and causes and all(cause in ("pushed", "towed") for cause in causes)
    yield "cause", say == REDIRECT and is_forced, "a step that is pushed or towed is never redirected"


def _is_alone(reaction: Reaction) -> bool:
    return reaction.on in _WITH_NO_OTHER and not reaction.level and not reaction.area
