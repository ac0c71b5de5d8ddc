"""Checks what a definition says that a word does, and looks up its functions."""

import inspect
import typing
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from functools import cache, partial
from typing import Any, Protocol

import msgspec

from tilewright.core.errors import InputError, quote, suggest, tolerated
from tilewright.core.files.documents import choices_for, typed
from tilewright.core.values import lower_keys, whole
from tilewright.plugins.words.language.areas import ANYTHING, SOLID, Area, Where, area_of
from tilewright.plugins.words.language.meaning import (
    AFTER_STEPS_PRIORITY,
    BRING,
    DIVERT,
    LONE_OCCASIONS,
    POINTED,
    REDIRECT,
    STEP_TRIGGERS,
    USUAL_PRIORITY,
    VETO,
    Cause,
    Clause,
    Comparison,
    Condition,
    Meaning,
    Reaction,
    StepRule,
)
from tilewright.plugins.words.language.pack import Definition, ReactionEntry, StepEntry, spelling
from tilewright.plugins.words.language.registry import NATIVE, Ability, MemoryName, Noun, Property, look_up

FIND = "find"
"""The trigger that looks in a reaction's `where`."""

_LEAST_FACTOR = 0.01


class Lexicon(Protocol):
    """The part of a vocabulary that is known before any word's behaviour is."""

    words: dict[str, Meaning]
    traits: dict[str, Ability]
    verbs: dict[str, Ability]

    def find(self, word: str, where: str, *kinds: str) -> str: ...

    def conditions_in(self, text: str, where: str) -> tuple[Clause, ...]: ...


class Behaviour:
    """What one definition does. In our own packs, a part is left out if a word that it names has a new meaning."""

    def __init__(self, lexicon: Lexicon, word: str, definition: Definition, where: str, native: bool) -> None:
        self._word = word
        self._lexicon, self._definition, self._where, self._native = lexicon, definition, where, native

    def added_to(self, meaning: Meaning) -> Meaning:
        definition, where, find = self._definition, self._where, self._lexicon.find
        reactions, steps, listed = list[Reaction](), list[StepRule](), set[str]()
        for number, entry in enumerate(definition.reactions, 1):
            with self._part():
                reactions.append(self._reaction(entry, f"{where}: reaction {number}")._replace(number=number))
        for number, entry in enumerate(definition.steps, 1):
            with self._part():
                steps.append(self._step(entry, f"{where}: step {number}"))
        for name in definition.covers if isinstance(definition.covers, list) else ():
            with self._part():
                word = find(name, f"{where}: covers", "noun", "property")
                listed.add(word)
                if self._lexicon.words[word].covers and not self._lexicon.words[word].is_held:
                    listed.remove(word)
                    raise InputError(f"{where}: covers: {quote(word)} is itself computed; list what it stands for")
        function = self._keyed("verb", definition.verb, self._lexicon.verbs) if definition.verb else ""
        return meaning._replace(
            traits=frozenset(self._traits()),
            reactions=tuple(reactions),
            steps=tuple(steps),
            always=self._words(definition.always, "always", "property"),
            also=self._words(definition.also, "also", "property"),
            cancels="all"
            if definition.cancels == "all"
            else self._words(definition.cancels, "cancels", "property", "verb"),
            points_at=self._area(definition.where or "ahead", where) if definition.covers == POINTED else None,
            within=self._factors(definition.within, "within"),
            listed=frozenset(listed),
            function=function,
            condition=self._condition() if meaning.kind in ("condition", "prefix") else None,
            scales=self._factors(definition.scales, "scales"),
            underfoot=self._factors(definition.underfoot, "underfoot"),
        )

    def _part(self) -> AbstractContextManager[None]:
        return suppress(InputError) if self._native else tolerated()

    def _words(self, names: Iterable[str], key: str, *kinds: str) -> frozenset[str]:
        found = set()
        for name in names:
            with self._part():
                found.add(self._lexicon.find(name, f"{self._where}: {key}", *kinds))
        return frozenset(found)

    def _area(self, given: Where, where: str) -> Area:
        """With the words that it names looked up."""
        area, found = area_of(given), {}
        for key, name in (("until", area.until), ("turn_at", area.turn_at)):
            if name and (key, name) not in (("until", ANYTHING), ("until", SOLID)):
                found[key] = self._lexicon.find(name, f"{where}: where: {key}", "noun", "property")
        return msgspec.structs.replace(area, **found)

    def _look_up(self, table: str, name: str, where: str = "") -> Ability:
        return look_up(table, spelling(name), where or self._where, self._native)

    def _keyed(self, table: str, name: str, entries: dict[str, Ability]) -> str:
        """Things carry traits and verbs by name, so another package's that hides one of ours gets a name apart."""
        entry, name = self._look_up(table, name), spelling(name)
        key = name if entry.native or name not in NATIVE[table] else f"{name} (added)"
        entries[key] = entry
        return key

    def _traits(self) -> Iterator[str]:
        for name in map(spelling, self._definition.traits):
            with self._part():
                yield self._keyed("trait", name, self._lexicon.traits)
                if name in NATIVE["trait"] and not NATIVE["trait"][name].function:
                    yield name

    def _factors(self, factors: Mapping[str, float], key: str) -> tuple[tuple[str, float], ...]:
        for name, factor in factors.items():
            self._look_up("setting", name, f"{self._where}: {key}")
            if factor < _LEAST_FACTOR and spelling(name) != "gravity":
                raise InputError(f"{self._where}: {key}: {name}: must be at least {_LEAST_FACTOR}")
        return tuple((spelling(name), factor) for name, factor in factors.items())

    def _condition(self) -> Condition:
        definition, other = self._definition, None
        if definition.other:
            other = definition.other  # if it cannot be found, nothing matches it
            with self._part():
                other = self._lexicon.find(other, f"{self._where}: other", "noun", "property")
        is_compared = definition.number is not None or "number" in definition.takes
        comparison = Comparison(definition.compare or "exactly", definition.number or 0, spelling(definition.counter))
        return Condition(
            self._look_up("condition", definition.condition) if definition.condition else None,
            self._area(definition.where, self._where) if definition.where else None,
            definition.none,
            definition.edge,
            other,
            comparison if is_compared and not definition.condition else None,
            definition.chance,
        )

    def _other(self, word: str | None, where: str) -> str | None:
        if word is not None and self._definition.kind == "verb":
            raise InputError(f'{where}: other: for a verb, that is the word after it in the sentence; remove "other"')
        return None if word is None else self._lexicon.find(word, f"{where}: other", "noun", "property")

    def _step(self, given: Mapping[str, Any], where: str) -> StepRule:
        entry = typed(given, StepEntry, where)
        _check_step(entry, where)
        causes = [cause for cause in entry.cause or typing.get_args(Cause) if cause not in entry.but]
        if not causes:
            raise InputError(f'{where}: "but" leaves none of its causes')
        return StepRule(
            entry.priority,
            entry.say,
            entry.role,
            self._word,
            self._other(entry.other, where),
            same_height=entry.same_height,
            causes=tuple(causes),
            to=entry.to or "beyond",
            only_if_blocked=entry.only_if_blocked,
            pushes=entry.pushes,
            area=self._area(entry.where or "here", where) if entry.say == BRING else None,
            binding=entry.binding,
            heading=entry.heading,
            direction=entry.direction,
            clauses=self._lexicon.conditions_in(entry.when, f"{where}: if"),
        )

    def _reaction(self, given: Mapping[str, Any], where: str) -> Reaction:
        entry = typed(given, ReactionEntry, where)
        trigger, effects = self._look_up("trigger", entry.on, where), [self._effect(step, where) for step in entry.do]
        on = spelling(entry.on) if trigger.native else ""
        _check_reaction(entry, on, effects, where)
        usual_priority = AFTER_STEPS_PRIORITY if on in STEP_TRIGGERS else USUAL_PRIORITY
        counter = spelling(entry.counter) or self._word
        return Reaction(
            priority=usual_priority if entry.priority is None else entry.priority,
            word=self._word,
            on=spelling(entry.on),
            trigger=trigger,
            other=self._other(entry.other, where),
            effects=tuple(effects),
            clauses=self._lexicon.conditions_in(entry.when, f"{where}: if"),
            area=self._area(entry.where, where) if entry.where else None,
            early=entry.early,
            causes=tuple(entry.cause),
            key=spelling(entry.key),
            held=entry.held,
            comparison=None if entry.number is None else Comparison(entry.compare or "at_least", entry.number, counter),
            pick=entry.pick,
            level=entry.level,
            every=entry.every,
            chance=entry.chance,
            of_verb=self._definition.kind == "verb",
            native=trigger.native and all(effect.func.__module__.startswith("tilewright.") for effect in effects),
        )

    def _effect(self, step: Mapping[str, Any], where: str) -> "partial[None]":
        given = lower_keys(step, where)
        name = given.pop("effect", None)
        if not isinstance(name, str):
            raise InputError(f'{where}: each step of "do" needs an "effect", as in {{"effect": "score", "amount": 1}}')
        function, where = self._look_up("effect", name, where).function, f"{where}: effect {quote(name)}"
        assert function is not None
        parameters, hints = _signature(function)
        if (
            function is NATIVE["effect"]["become"].function
            and self._definition.kind != "verb"
            and not given.keys() - {"target"}
        ):
            raise InputError(f'{where}: the key "noun" is missing; add it')
        for key, parameter in parameters.items():
            if parameter.default is parameter.empty and key not in given and given.keys() <= parameters.keys():
                raise InputError(f"{where}: the key {quote(key)} is missing; add it")
        values: dict[str, object] = {key: self._word for key in parameters if hints.get(key) is MemoryName}
        for key, value in given.items():
            if key not in parameters:
                raise InputError(f"{where}: unknown key {quote(key)}; {suggest(key, parameters)}")
            values[key] = self._argument(value, hints.get(key, Any), f"{where}: {key}")
        return partial(function, **values)

    def _argument(self, value: object, kind: Any, where: str) -> object:
        if typing.get_origin(kind) is typing.Literal:
            chosen = spelling(value) if isinstance(value, str) else value
            choices = typing.get_args(kind)
            if chosen not in choices:
                raise InputError(f"{where}: {quote(value)} is not known; {suggest(str(chosen), map(str, choices))}")
            return chosen
        try:
            converted = msgspec.convert(whole(value), kind)
        except msgspec.ValidationError as error:
            raise InputError(
                f"{where}: {quote(value)}: {str(error).replace('`', '').lower()}{choices_for(error, kind)}"
            ) from None
        if kind is Where:
            return self._area(converted, where)
        if kind is MemoryName:
            return spelling(converted)
        if kind is Property:
            return self._lexicon.find(converted, where, "property")
        if kind is not Noun:
            return converted
        noun = self._lexicon.find(converted, where, "noun")
        if not self._lexicon.words[noun].is_a_thing:
            raise InputError(f"{where}: {quote(noun)} stands for other things, and is none itself")
        return noun


def _check_step(entry: StepEntry, where: str) -> None:
    says = {"floor": (VETO, REDIRECT, DIVERT), "companion": (BRING,)}.get(entry.role)
    if says and entry.say not in says:
        raise InputError(f"{where}: say: a {quote(entry.role)} can only {' or '.join(map(quote, says))} a step")
    if entry.say == BRING and entry.role not in ("mover", "companion"):
        raise InputError(
            f'{where}: as: "{BRING}" is for a "mover", which brings others, or a "companion", which goes along'
        )
    if entry.say == DIVERT and entry.to is None:
        raise InputError(
            f'{where}: the key "to" is missing; choose from beyond, across, twin, or an offset such as [2, 0]'
        )


def _check_reaction(entry: ReactionEntry, on: str, effects: Iterable["partial[None]"], where: str) -> None:
    """`on` is empty for another package's trigger."""
    if (on == FIND) != (entry.where is not None) and on not in LONE_OCCASIONS:
        raise InputError(f'{where}: "on": "{FIND}" and "where" go together')
    if on not in ("", "destroying") and any(effect.func is NATIVE["effect"][VETO].function for effect in effects):
        raise InputError(f'{where}: the effect "{VETO}" needs "on": "destroying"; to stop a step, use "steps"')
    if (entry.when or entry.number is not None) and on == "destroyed":
        key = "if" if entry.when else "number"
        raise InputError(f'{where}: {key}: a thing that is gone cannot be judged; use "on": "destroying"')
    if on == "key" and not entry.key:
        raise InputError(f'{where}: the key "key" is missing; name an action, such as "shoot"')
    if (entry.counter or entry.compare) and entry.number is None:
        raise InputError(f'{where}: the key "number" is missing; add what the counter is compared with')


@cache
def _signature(function: Callable[..., Any]) -> tuple[dict[str, inspect.Parameter], dict[str, Any]]:
    """An effect's own parameters, and their types."""
    parameters = dict(list(inspect.signature(function).parameters.items())[2:])
    return parameters, typing.get_type_hints(function, include_extras=True)
