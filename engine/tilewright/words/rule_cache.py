"""What a set of rules comes to: which are in force, and what each kind of thing is and does."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import groupby

from tilewright.components import Properties
from tilewright.words.grammar import BE, Reading, Rule, Term, check_count, read_line, worded
from tilewright.words.vocabulary import Reaction, Vocabulary

_REMEMBERED = 4096


class Language:
    """A vocabulary and a level's fixed rules. It remembers what it has worked out, since most turns change little."""

    def __init__(self, vocabulary: Vocabulary | None = None, fixed: Iterable[Rule] = ()) -> None:
        self.vocabulary = vocabulary or Vocabulary([])
        self.fixed = frozenset(fixed)
        self.read = lru_cache(_REMEMBERED)(self._read)
        self.rule_set = lru_cache(_REMEMBERED)(self._rule_set)
        self.resolve = lru_cache(_REMEMBERED)(self._resolve)

    def __deepcopy__(self, memo: object) -> "Language":
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return Language, (self.vocabulary, self.fixed)

    def covers(self, term: Term, noun: str) -> bool:
        """A negated noun is every other kind of thing, but not the word blocks."""
        return noun not in (term.word, self.vocabulary.block_noun) if term.negation else noun == term.word

    def _read(self, line: tuple[str, ...]) -> tuple[Reading, ...]:
        return tuple(read_line(line, self.vocabulary))

    def _rule_set(self, spelt: frozenset[Rule]) -> "RuleSet":
        return RuleSet(self, spelt | self.fixed)

    def _resolve(self, noun: str, rules: tuple[Rule, ...]) -> Properties:
        """For a thing of this noun, given the rules that hold for it."""
        words = self.vocabulary.words
        said, denied = (
            {(words[rule.verb].function, rule.predicate.word) for rule in rules if bool(rule.predicate.negation) == no}
            for no in (False, True)
        )
        said -= denied
        properties = {word for _, word in said if words[word].kind == "property"}
        properties |= words[noun].always if noun in words else set()
        statements = sorted(
            (verb, word)
            for verb, word in said
            if words[word].kind == "noun" and not (verb == BE and (BE, noun) in said)
        )
        return Properties(
            words=frozenset(properties),
            traits=frozenset(trait for word in properties for trait in words[word].traits),
            verbs=tuple(
                (verb, tuple(word for _, word in group))
                for verb, group in groupby(statements, lambda statement: statement[0])
            ),
        )


class RuleSet:
    def __init__(self, language: Language, rules: frozenset[Rule]) -> None:
        check_count(len(rules))
        self.language = language
        self._words = words = language.vocabulary.words
        self._rules = sorted(rules)
        self.about = cache(self._about)
        self.conditional = [rule for rule in self._rules if rule.clauses]
        self.with_nouns = [rule for rule in self._rules if words[rule.predicate.word].kind == "noun"]
        always = {word for meaning in words.values() for word in meaning.always}
        live = [words[word] for word in sorted(always | {rule.predicate.word for rule in rules})]
        self.words_with: dict[str, list[str]] = {}
        """By trait, the properties that give it and that something may have."""
        for meaning in live:
            for trait in sorted(meaning.traits):
                self.words_with.setdefault(trait, []).append(meaning.word)
        reactions = sorted((one for meaning in live for one in meaning.reactions), key=lambda one: one.priority)
        self.rounds: list[Sequence[Reaction]] = [[*group] for _, group in groupby(reactions, lambda one: one.priority)]
        """The reactions that something may have, grouped by priority."""

    def overruled(self, rule: Rule) -> bool:
        """Whether it holds for nothing at all, because of another."""
        subject, predicate = rule.subject, rule.predicate
        if predicate.negation:
            return self._goes_without_saying(rule)
        verb = self._words[rule.verb].function
        changes = verb == BE and self._words[predicate.word].kind == "noun" and predicate.word != subject.word
        for other in self._rules:
            wider = other.subject == subject or (
                not subject.negation and self.language.covers(other.subject, subject.word)
            )
            if wider and self._words[other.verb].function == verb and set(other.clauses) <= set(rule.clauses):
                if other.predicate.negation and other.predicate.word == predicate.word:
                    return not self._goes_without_saying(rule)
                if changes and not subject.negation and other.predicate == subject and not self.overruled(other):
                    return True
        return False

    @cached_property
    def sentences(self) -> list[str]:
        """Those in force, less what always holds."""
        in_force = (rule for rule in self._rules if not self.overruled(rule) and not self._goes_without_saying(rule))
        return sorted({worded(rule, self.language.vocabulary) for rule in in_force})

    def _goes_without_saying(self, rule: Rule) -> bool:
        return not rule.subject.negation and rule.predicate.word in self._words[rule.subject.word].always

    def _about(self, noun: str) -> tuple[Rule, ...]:
        return tuple(rule for rule in self._rules if self.language.covers(rule.subject, noun))
