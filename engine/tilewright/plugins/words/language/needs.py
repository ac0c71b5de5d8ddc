"""What must be kept up in a level from its first turn, because one of its words may call on it later."""

from collections.abc import Iterable
from typing import NamedTuple

from tilewright.plugins.words.language.meaning import Meaning
from tilewright.plugins.words.language.vocabulary import Vocabulary


class Needs(NamedTuple):
    earlier_places: bool = False
    earlier_nouns: bool = False
    given: frozenset[str] = frozenset()
    """The properties that an effect may give to a thing."""
    players: int = 1


def needs_of(meanings: Iterable[Meaning]) -> Needs:
    meanings = list(meanings)
    effects = [(effect.func.__name__, effect.keywords) for meaning in meanings for effect in meaning.effects]
    return Needs(
        earlier_places=any("earlier" in (keys.get("to"), keys.get("at")) for _, keys in effects),
        earlier_nouns=any(name == "revert" for name, _ in effects),
        given=frozenset(word for meaning in meanings for word in _given_by(meaning)),
        players=max([1, *(meaning.player for meaning in meanings)]),
    )


def within_reach(vocabulary: Vocabulary, words: Iterable[str]) -> list[Meaning]:
    """These words, and all that they may bring into play."""
    found = {*words, *(word for meaning in vocabulary.words.values() for word in meaning.always)}
    while more := {other for word in found for other in _named_by(vocabulary.words[word])} - found:
        found |= more
    return [vocabulary.words[word] for word in sorted(found)]


def _given_by(meaning: Meaning) -> list[str]:
    gifts = [effect for effect in meaning.effects if effect.func.__name__ == "give"]
    return [gift.keywords["word"] for gift in gifts if gift.func.__module__.startswith("tilewright.")]


def _named_by(meaning: Meaning) -> list[str]:
    clauses = meaning.clauses
    return [*meaning.also, *_given_by(meaning), *(clause.condition.word for clause in clauses)]
