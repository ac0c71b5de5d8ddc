"""Finds the sentences in a line of words.

sentence   = nouns [conditions] phrase {AND phrase}
conditions = {NOT} CONDITION nouns {AND {NOT} CONDITION nouns}
phrase     = VERB terms
nouns      = {NOT} NOUN {AND {NOT} NOUN}; terms likewise, with properties too after the verb `be`
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tilewright.errors import InputError, RunawayError, quote
from tilewright.words.vocabulary import Vocabulary

BE = "be"
MOST_RULES = 1000
"""Of one sentence, and of a whole board."""


class Term(NamedTuple):
    word: str
    negation: str = ""
    """The word that negates it, if one does."""

    def __str__(self) -> str:
        return f"{self.negation} {self.word}".lstrip()


class Clause(NamedTuple):
    condition: Term
    noun: Term


class Rule(NamedTuple):
    """One subject and one predicate."""

    subject: Term
    clauses: tuple[Clause, ...]
    verb: str
    predicate: Term


class Reading(NamedTuple):
    rule: Rule
    places: frozenset[int]
    """Of the words in the line that make it."""


class _Part(NamedTuple):
    """A term and where it stands, the conjunction before it included."""

    term: Term
    start: int
    end: int
    joined: bool

    @property
    def places(self) -> range:
        return range(self.start - self.joined, self.end)


def check_count(rules: int) -> None:
    if rules > MOST_RULES:
        raise RunawayError(f"the sentences make more than the limit of {MOST_RULES:,} rules")


def read_line(line: Sequence[str], vocabulary: Vocabulary) -> Iterator[Reading]:
    reader, start = _Reader(line, vocabulary), 0
    while start < len(line) - 2:
        readings, start = reader.sentence(start)
        yield from readings


def read_rule(text: str, vocabulary: Vocabulary, where: str) -> list[Rule]:
    """A sentence written out, as in a level's `rules`. Every word must have a part in it."""
    where = f"{where}: {quote(text)}"
    line = [vocabulary.find(word, where) for word in text.split()]
    try:
        readings = list(read_line(line, vocabulary))
    except RunawayError as error:
        raise InputError(f"{where}: {error}") from None
    if not readings or len({place for reading in readings for place in reading.places}) < len(line):
        raise InputError(f"{where} is not a sentence; write a noun, a verb, and then a property or a noun")
    return [reading.rule for reading in readings]


def worded(rule: Rule, vocabulary: Vocabulary) -> str:
    joiner = next((meaning.word for meaning in vocabulary.words.values() if meaning.kind == "and"), "")
    clauses = [
        f"{noun}" if index and condition == rule.clauses[index - 1].condition else f"{condition} {noun}"
        for index, (condition, noun) in enumerate(rule.clauses)
    ]
    return " ".join(filter(None, [str(rule.subject), f" {joiner} ".join(clauses), rule.verb, str(rule.predicate)]))


class _Reader:
    def __init__(self, line: Sequence[str], vocabulary: Vocabulary) -> None:
        self._meanings = [vocabulary.words[word] for word in line]
        self._kinds = [*(meaning.kind for meaning in self._meanings), "", ""]

    def sentence(self, start: int) -> tuple[list[Reading], int]:
        """The rules of the sentence that begins here, if one does, and where the next may begin."""
        if not (subjects := self._list(start, ("noun",))):
            return [], start + 1
        at = subjects[-1].end
        clauses: list[Clause] = []
        while (word := self._next(at, ("condition",), joined=bool(clauses))) and (
            nouns := self._list(word.end, ("noun",))
        ):
            clauses += [Clause(word.term, noun.term) for noun in nouns]
            at = nouns[-1].end
        shared = set(range(subjects[-1].end, at))

        readings: list[Reading] = []
        following = subjects[-1].end if not clauses else start + 1
        while (verb := self._next(at, ("verb",), joined=bool(readings))) and verb.end - verb.start == 1:
            kinds = ("noun", "property") if self._meanings[verb.start].function == BE else ("noun",)
            if not (predicates := self._list(verb.end, kinds)):
                break
            check_count(len(readings) + len(subjects) * len(predicates))
            for subject in subjects:
                for predicate in predicates:
                    rule = Rule(subject.term, tuple(clauses), verb.term.word, predicate.term)
                    readings.append(
                        Reading(rule, frozenset({*shared, *subject.places, *verb.places, *predicate.places}))
                    )
            # A sentence's last noun may be the subject of the next.
            following, at = predicates[-1].start, predicates[-1].end
        return readings, following

    def _list(self, at: int, kinds: tuple[str, ...]) -> list[_Part]:
        parts: list[_Part] = []
        while part := self._next(at, kinds, joined=bool(parts)):
            parts.append(part)
            at = part.end
        return parts

    def _next(self, at: int, kinds: tuple[str, ...], *, joined: bool) -> _Part | None:
        if joined and self._kinds[at] != "and":
            return None
        start = end = at + joined
        while self._kinds[end] == "not":
            end += 1
        if self._kinds[end] not in kinds:
            return None
        negation = self._meanings[start].word if (end - start) % 2 else ""
        return _Part(Term(self._meanings[end].word, negation), start, end + 1, joined)
