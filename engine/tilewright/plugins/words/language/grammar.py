"""Finds the sentences in a line of words.

sentence   = [prefixes] nouns [conditions] phrase {AND phrase}
prefixes   = {NOT} PREFIX {AND {NOT} PREFIX}
conditions = {NOT} CONDITION terms {AND {NOT} CONDITION terms}
phrase     = VERB terms
nouns      = {NOT} NOUN {AND {NOT} NOUN}; terms likewise, of the kinds that the word before them takes
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tilewright.core.errors import RunawayError
from tilewright.plugins.words.language.meaning import Clause, Meaning, Term

MOST_RULES = 1000
"""The most rules that one sentence may make, and that a whole board may."""
NO_NOUN = Term("")

Words = Mapping[str, Meaning]


class Rule(NamedTuple):
    """One subject and one predicate."""

    subject: Term
    clauses: tuple[Clause, ...]
    verb: str
    predicate: Term


class Reading(NamedTuple):
    rule: Rule
    places: frozenset[int]
    """The places in the line of the words that make the rule."""
    counted: tuple[int, ...]
    """The places of the nouns, verb and predicate. With another block in any of them, the rule counts again."""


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


def read_line(line: Sequence[str], words: Words, joint: bool) -> Iterator[Reading]:
    """With `joint`, a condition's nouns are judged together."""
    reader, start = _Reader(line, words, joint), 0
    while start < len(line) - 2:
        readings, start = reader.sentence(start)
        yield from readings


def read_conditions(line: Sequence[str], words: Words, joint: bool) -> tuple[Clause, ...] | None:
    """Conditions and prefixes on their own, joined by AND. None unless they are all of the line."""
    clauses, _, end = _Reader(line, words, joint).conditions(0, ("condition", "prefix"))
    return tuple(clauses) if end == len(line) else None


def worded(rule: Rule, words: Words) -> str:
    joiner = f" {next((meaning.word for meaning in words.values() if meaning.kind == 'and'), '')} "
    in_front = [clause for clause in rule.clauses if clause.noun == NO_NOUN or words[clause.condition.word].points_at]
    prefixes = [str(clause.condition) for clause in in_front]
    clauses = [
        f"{clause.noun}"
        if index and clause.condition == rule.clauses[index - 1].condition
        else f"{clause.condition} {clause.noun}"
        for index, clause in enumerate(rule.clauses)
        if clause not in in_front
    ]
    parts = [joiner.join(prefixes), str(rule.subject), joiner.join(clauses), rule.verb, str(rule.predicate)]
    return " ".join(filter(None, parts))


class _Reader:
    def __init__(self, line: Sequence[str], words: Words, joint: bool) -> None:
        self._meanings, self._joint = [words[word] for word in line], joint
        self._kinds = [*(meaning.kind for meaning in self._meanings), "", ""]

    def sentence(self, start: int) -> tuple[list[Reading], int]:
        """The rules of the sentence that begins here, if one does, and where the next may begin."""
        prefixes, _, first = self.conditions(start, ("prefix",))
        subjects = self._list(first, ("noun",))
        if not subjects:
            return [], start + 1
        clauses, nouns, at = self.conditions(subjects[-1].end, ("condition",))
        shared = {*range(start, first), *range(subjects[-1].end, at)}

        readings: list[Reading] = []
        following = subjects[-1].end if not clauses else start + 1
        while (verb := self._next(at, ("verb",), joined=bool(readings))) and verb.end - verb.start == 1:
            predicates = self._list(verb.end, self._meanings[verb.start].takes)
            if not predicates:
                break
            check_count(len(readings) + len(subjects) * len(predicates))
            for subject in subjects:
                for predicate in predicates:
                    rule = Rule(subject.term, (*prefixes, *clauses), verb.term.word, predicate.term)
                    places = frozenset({*shared, *subject.places, *verb.places, *predicate.places})
                    readings.append(Reading(rule, places, (subject.end - 1, *nouns, verb.start, predicate.end - 1)))
            # A sentence's last noun may be the subject of the next.
            following, at = predicates[-1].start, predicates[-1].end
        return readings, following

    def conditions(self, at: int, kinds: tuple[str, ...]) -> tuple[list[Clause], list[int], int]:
        """The conditions that begin here, the places of their nouns, and where the conditions end."""
        clauses, places = list[Clause](), list[int]()
        while word := self._next(at, kinds, joined=bool(clauses)):
            meaning = self._meanings[word.end - 1]
            if meaning.kind == "prefix":
                clauses, at = [*clauses, Clause(word.term, NO_NOUN)], word.end
            elif nouns := self._list(word.end, meaning.takes):
                clauses += [Clause(word.term, noun.term, self._joint and noun.joined) for noun in nouns]
                places, at = places + [noun.end - 1 for noun in nouns], nouns[-1].end
            else:
                break
        return clauses, places, at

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
        if self._kinds[end] not in kinds and not (
            "direction" in kinds and self._kinds[end] and self._meanings[end].direction
        ):
            return None
        negation = self._meanings[start].word if (end - start) % 2 else ""
        return _Part(Term(self._meanings[end].word, negation), start, end + 1, joined)
