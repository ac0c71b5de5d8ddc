"""All the words of one game: its packs merged, with every name that they use looked up and checked."""

import inspect
import typing
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

import msgspec

from tilewright.errors import InputError, complain, quote, suggest, tolerated
from tilewright.files.documents import typed
from tilewright.values import lower_keys, whole
from tilewright.words.pack import Definition, Pack, ReactionEntry, spelling
from tilewright.words.registry import Entry, Noun, look_up

BLOCK = "word:"

LONGEST_SYNONYM_CHAIN = 32

USUAL_PRIORITY = 100
JUDGING_PRIORITY = 1000
"""Reactions from here on run after the sentences have been read for the last time in a tick."""


class Reaction(NamedTuple):
    priority: float
    word: str
    on: str
    trigger: Entry
    other: str | None
    effects: tuple["partial[None]", ...]


class Meaning(NamedTuple):
    word: str
    """The word itself or, for a synonym, the one that it stands for."""
    kind: str
    color: str
    traits: frozenset[str] = frozenset()
    reactions: tuple[Reaction, ...] = ()
    function: str = ""
    """A verb's or a condition's name in the registry."""
    always: frozenset[str] = frozenset()


class Vocabulary:
    def __init__(self, packs: Iterable[Pack]) -> None:
        self._entries: dict[str, tuple[Definition, str]] = {}
        for pack in packs:
            for word, definition in pack.definitions.items():
                self._entries[word] = definition, f"{pack.source}: word {quote(word)}"
        self._roots = {word: self._root(word) for word in self._entries}
        plain = {root: self._meaning(root) for root in dict.fromkeys(self._roots.values())}
        self.words = {
            word: plain[root]._replace(color=self._entries[word][0].color or plain[root].color)
            for word, root in self._roots.items()
        }
        self.block_noun = next((word for word in reversed(plain) if self._entries[word][0].blocks), "")

    def find(self, word: str, where: str, *kinds: str) -> str:
        """The word that this spelling stands for. It must be known, and of one of these kinds if any are given."""
        word = spelling(word)

        def fits(known: str) -> bool:
            return not kinds or self._entries[self._roots[known]][0].kind in kinds

        if word in self._roots and fits(word):
            return self._roots[word]
        wanted = " or ".join(kinds) or "word"
        problem = f"{quote(word)} is not a {wanted}" if word in self._roots else f"unknown {wanted} {quote(word)}"
        raise InputError(f"{where}: {problem}; {suggest(word, filter(fits, self._roots))}")

    def noun_of(self, name: str) -> str:
        """Of a thing with this name."""
        return self.block_noun if name.startswith(BLOCK) else name

    def _root(self, word: str) -> str:
        chain = [word]
        while same_as := spelling(self._entries[chain[-1]][0].same_as):
            where = f"{self._entries[chain[-1]][1]}: same_as"
            if same_as not in self._entries:
                complain(f"{where}: unknown word {quote(same_as)}; {suggest(same_as, self._entries)}")
                break
            if same_as in chain:
                complain(f'{where}: {" -> ".join([*chain, same_as])} goes in a circle; give one a "kind"')
                return word
            if len(chain) > LONGEST_SYNONYM_CHAIN:
                raise InputError(f"{where}: synonyms lead on past the limit of {LONGEST_SYNONYM_CHAIN}")
            chain.append(same_as)
        return chain[-1]

    def _meaning(self, word: str) -> Meaning:
        definition, where = self._entries[word]
        traits, reactions, always, function = set[str](), list[Reaction](), set[str](), ""
        for name in map(spelling, definition.traits):
            with tolerated():
                look_up("trait", name, where)
                traits.add(name)
        for number, entry in enumerate(definition.reactions, 1):
            with tolerated():
                reactions.append(self._reaction(word, entry, f"{where}: reaction {number}"))
        for name in definition.always:
            with tolerated():
                always.add(self.find(name, f"{where}: always", "property"))
        if definition.kind in ("verb", "condition"):
            look_up(definition.kind, function := spelling(definition.verb or definition.condition), where)
        kind, color = definition.kind, definition.color
        return Meaning(word, kind, color, frozenset(traits), tuple(reactions), function, frozenset(always))

    def _reaction(self, word: str, given: Mapping[str, Any], where: str) -> Reaction:
        entry = typed(given, ReactionEntry, where)
        return Reaction(
            priority=USUAL_PRIORITY if entry.priority is None else entry.priority,
            word=word,
            on=spelling(entry.on),
            trigger=look_up("trigger", spelling(entry.on), where),
            other=None if entry.other is None else self.find(entry.other, f"{where}: other", "noun", "property"),
            effects=tuple(self._effect(step, where) for step in entry.do),
        )

    def _effect(self, step: Mapping[str, Any], where: str) -> "partial[None]":
        given = lower_keys(step, where)
        if not isinstance(name := given.pop("effect", None), str):
            raise InputError(f'{where}: each step of "do" needs an "effect", as in {{"effect": "score", "amount": 1}}')
        function, where = look_up("effect", spelling(name), where).function, f"{where}: effect {quote(name)}"
        assert function is not None
        parameters = dict(list(inspect.signature(function).parameters.items())[2:])
        hints = typing.get_type_hints(function, include_extras=True)
        for key, parameter in parameters.items():
            if parameter.default is parameter.empty and key not in given and given.keys() <= parameters.keys():
                raise InputError(f"{where}: the key {quote(key)} is missing; add it")
        values = {}
        for key, value in given.items():
            if key not in parameters:
                raise InputError(f"{where}: unknown key {quote(key)}; {suggest(key, parameters)}")
            values[key] = self._argument(value, hints.get(key, Any), f"{where}: {key}")
        return partial(function, **values)

    def _argument(self, value: object, kind: Any, where: str) -> object:
        if typing.get_origin(kind) is typing.Literal:
            chosen = spelling(value) if isinstance(value, str) else value
            if chosen not in (choices := typing.get_args(kind)):
                raise InputError(f"{where}: {quote(value)} is not known; {suggest(str(chosen), map(str, choices))}")
            return chosen
        try:
            converted = msgspec.convert(whole(value), kind)
        except msgspec.ValidationError as error:
            raise InputError(f"{where}: {quote(value)}: {str(error).replace('`', '').lower()}") from None
        return self.find(converted, where, "noun") if kind is Noun else converted
