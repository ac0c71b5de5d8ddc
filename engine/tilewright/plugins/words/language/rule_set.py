"""What a set of rules comes to: which are in force, and what each kind of thing is and does."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from functools import cache, cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from tilewright.core.errors import RunawayError
from tilewright.plugins.words.components import Properties
from tilewright.plugins.words.language.areas import Area, square
from tilewright.plugins.words.language.grammar import MOST_RULES, NO_NOUN, Rule, check_count, worded
from tilewright.plugins.words.language.meaning import (
    ALL,
    BE,
    BLOCK,
    BRING,
    DIVERT,
    EMPTY,
    LISTED,
    MEMBERS,
    REDIRECT,
    STEP_TRIGGERS,
    VETO,
    WRITE,
    Clause,
    Meaning,
    Reaction,
    Term,
)
from tilewright.plugins.words.language.needs import Needs
from tilewright.plugins.words.language.vocabulary import Vocabulary

NOTHING = ""
"""After the verb `be`: the thing is removed."""
MULTIPLY = "be all"
"""In place of a verb: each of these nouns that is not in the thing's cell appears there."""
ITSELF = Term("")
"""In place of a condition: the thing is one of those that the noun stands for."""
GIVEN = Term(":given")
"""In place of a condition: an effect has given the thing this word."""


class Grant(NamedTuple):
    """What one rule gives to things of one kind, or denies them, while its clauses hold."""

    verb: str
    """A function's name; or for a verb that is all data, the name of its block."""
    word: str
    denied: bool
    clauses: tuple[Clause, ...]
    times: int
    rule: Rule | None = None


class Watch(NamedTuple):
    """When the conditions on one kind of thing must be judged again."""

    areas: frozenset[Area]
    """From a cell that has changed, to the things that can see it."""
    names: bool
    """Whenever a thing comes or goes."""
    waiting: bool
    always: bool


class RuleSet:
    """`kinds` are the nouns that ALL stands for."""

    def __init__(
        self, vocabulary: Vocabulary, kinds: AbstractSet[str], rules: Mapping[Rule, int], needs: Needs
    ) -> None:
        self.needs = needs
        check_count(len(rules))
        self.vocabulary, self.dialect, self._kinds, self._times = vocabulary, vocabulary.dialect, kinds, rules
        self._words = words = vocabulary.words
        self._rules = sorted(rules)
        self.about, self.watch = cache(self._about), cache(self._watch)
        self.resolve = lru_cache(1024)(self._resolve)
        self.conditional = bool(needs.given) or any(
            rule.clauses or vocabulary.depends_on_properties(rule.subject) for rule in rules
        )
        self.is_static = not self.conditional and not self.dialect.fresh_conditions
        """Only a thing that comes, goes or moves can call for the sentences to be read again."""
        self.changes = any(words[rule.verb].function and self._acts(rule) for rule in rules)
        """Whether any rule has a verb to carry out."""

        said = {word for rule in rules for word in (rule.verb, rule.predicate.word)}
        said = said.union(needs.given, *(meaning.always for meaning in words.values()))
        self.live = [words[word] for word in sorted(vocabulary.with_companions(said))]
        """The words that may be doing something."""
        self.words_with: dict[str, list[str]] = {}
        """By trait, the properties that give it and that something may have."""
        for meaning in self.live:
            for trait in sorted(meaning.traits):
                self.words_with.setdefault(trait, []).append(meaning.word)
        reactions = sorted((one for meaning in self.live for one in meaning.reactions), key=lambda one: one.priority)
        self.rounds = _by_priority(one for one in reactions if not one.early)
        """The reactions that something may have, grouped by priority."""
        self.early_rounds = _by_priority(one for one in reactions if one.early)
        self.intervals = frozenset(reaction.every for reaction in reactions)
        """Each `every` among those reactions."""
        self.period = min(math.lcm(*self.intervals), 2**31)
        steps = [step for meaning in self.live for step in meaning.steps]
        self.steers = any(step.say in (VETO, REDIRECT) for step in steps)
        self.has_steps = bool(steps)
        self.triggers = {reaction.on for reaction in reactions}
        self.diverts = any(step.say == DIVERT for step in steps)
        self.bringing = [step for step in steps if step.say == BRING]
        self.watches_steps = needs.earlier_places or not self.triggers.isdisjoint(STEP_TRIGGERS)
        self.cancelling = [meaning for meaning in self.live if meaning.cancels]
        self.implying = [meaning for meaning in self.live if meaning.also]
        self.scales = any(meaning.scales or meaning.underfoot or meaning.within for meaning in self.live)
        self.scales_within = any(meaning.within for meaning in self.live)
        self.unplaced: dict[str, set[str]] = {
            noun: vocabulary.with_companions(
                word for grant in self.about(noun) if not grant.denied for word in (grant.verb, grant.word)
            )
            for noun in filter(None, (vocabulary.empty_noun, vocabulary.level_noun))
        }
        """For empty cells and the level itself, the words and verbs that they may have."""
        self.unplaced_words = set().union(*self.unplaced.values())

    def overruled(self, rule: Rule) -> bool:
        """Whether it holds for nothing at all, because of another."""
        subject, predicate = rule.subject, rule.predicate
        if predicate.negation:
            return self._goes_without_saying(rule) and not self.dialect.always_can_be_denied
        verb = self._verb(rule)
        changes = verb == BE and not self._words[predicate.word].is_held and predicate.word != subject.word
        for other in self._rules:
            wider = other.subject == subject or (
                not subject.negation
                and self._words[subject.word].covers in ("", EMPTY)
                and not self.vocabulary.depends_on_properties(other.subject)
                and self.vocabulary.selects(other.subject, subject.word)
            )
            if wider and self._verb(other) == verb and set(other.clauses) <= set(rule.clauses):
                if other.predicate.negation and other.predicate.word == predicate.word:
                    return self.dialect.always_can_be_denied or not self._goes_without_saying(rule)
                if changes and not subject.negation and other.predicate == subject and not self.overruled(other):
                    return True
        return False

    @cached_property
    def sentences(self) -> list[str]:
        """The sentences in force, less those that always hold."""
        in_force = (rule for rule in self._rules if not self.overruled(rule))
        return sorted(
            {
                worded(rule, self._words)
                for rule in in_force
                if rule.predicate.negation or not self._goes_without_saying(rule)
            }
        )

    @cached_property
    def reads_waiting(self) -> bool:
        return self._watching(clause for rule in self._rules for clause in rule.clauses).waiting

    @cached_property
    def has_chance(self) -> bool:
        """Whether a condition in force is a matter of chance."""
        clauses = [clause for rule in self._rules for clause in rule.clauses]
        clauses += [clause for meaning in self.live for clause in meaning.clauses]
        conditions = [self._words[clause.condition.word].condition for clause in clauses]
        return any(condition and condition.chance is not None for condition in conditions)

    @cached_property
    def steps_plainly(self) -> bool:
        """A step into an empty cell moves the thing that takes it, and one off the board does nothing."""
        special: object = self.has_steps or self.unplaced.get(self.vocabulary.empty_noun) or self.dialect.steps_together
        special = special or self.watches_steps or self.early_rounds
        controls_no_thing = self.unplaced_words.intersection(self.words_with.get("controlled", ()))
        return bool(self._words) and not (
            special or controls_no_thing or {"towed", "asleep", "fragile"} & self.words_with.keys()
        )

    @cached_property
    def contact_pairs(self) -> list[tuple[str, str]] | None:
        """If every reaction waits for a touch: the pairs of words by which one thing alone can set one off."""
        reactions = [reaction for group in self.rounds for reaction in group]
        if self.period > 1 or any(
            one.on not in ("touch", "all_touch") or not one.native or one.area or one.of_verb for one in reactions
        ):
            return None
        words = {word for one in reactions for word in (one.word, one.other)}
        return None if words & self.unplaced_words else [(one.word, one.other) for one in reactions if one.other]

    def _acts(self, rule: Rule) -> bool:
        return self._words[rule.verb].function != BE or not self._words[rule.predicate.word].is_held

    def _verb(self, rule: Rule) -> str:
        return self._words[rule.verb].function or BLOCK + rule.verb

    def _goes_without_saying(self, rule: Rule) -> bool:
        always = self._words[rule.subject.word].always
        return not rule.subject.negation and self._verb(rule) == BE and rule.predicate.word in always

    def _about(self, noun: str) -> tuple[Grant, ...]:
        own = list(self._said_of(noun))
        inherited = [
            (rule, (*first, *clauses))
            for link, first in own
            if self._words[link.verb].inherits and not link.predicate.negation and not self.overruled(link)
            for model in self._targets(link)
            if model != noun
            for rule, clauses in self._said_of(model)
            if not self._words[rule.verb].inherits
        ]
        grants = [
            Grant(verb, word, bool(rule.predicate.negation), clauses, self._times[rule], rule)
            for rule, clauses in own + inherited
            for verb in self._verbs(rule)
            for word in self._targets(rule)
        ]
        if len(grants) > 20 * MOST_RULES:
            raise RunawayError(f"the sentences say more than the limit of {20 * MOST_RULES:,} things of one noun")
        always = self._words[noun].always if noun in self._words and self.dialect.always_can_be_denied else ()
        grants += [Grant(BE, word, False, (), 1) for word in sorted(always)]
        if noun not in (self.vocabulary.empty_noun, self.vocabulary.level_noun):
            grants += [Grant(BE, word, False, (Clause(GIVEN, Term(word)),), 1) for word in sorted(self.needs.given)]
        return tuple(grants)

    def _said_of(self, noun: str) -> Iterator[tuple[Rule, tuple[Clause, ...]]]:
        for rule in self._rules:
            subject = rule.subject
            if not self.vocabulary.selects(subject, noun):
                continue
            if not self.vocabulary.depends_on_properties(subject):
                yield rule, rule.clauses
            elif self._words[subject.word].covers != MEMBERS or (
                (self._verb(rule), rule.predicate.word) != (BE, subject.word)
                and (subject.negation or self._may_join(noun, subject.word))
            ):
                yield rule, (*rule.clauses, Clause(ITSELF, subject))

    def _may_join(self, noun: str, group: str) -> bool:
        return any(
            (self._verb(rule), rule.predicate) == (BE, Term(group))
            and rule.subject.word != group
            and self.vocabulary.selects(rule.subject, noun)
            for rule in self._rules
        )

    def _verbs(self, rule: Rule) -> set[str]:
        meaning = self._words[rule.verb]
        if meaning.reactions or meaning.steps:
            return {self._verb(rule), BLOCK + rule.verb}
        return {self._verb(rule)}

    def _targets(self, rule: Rule) -> list[str]:
        """A computed noun after a verb stands for the kinds that it may cover."""
        verb, (word, negation), vocabulary = self._verb(rule), rule.predicate, self.vocabulary
        covers = self._words[word].covers
        if verb == WRITE or (verb == BE and (covers == MEMBERS or (covers == ALL and not negation))):
            return [word]
        if covers == MEMBERS:
            nouns = {*self._kinds, vocabulary.block_noun, vocabulary.level_noun} - {""}
            return sorted(noun for noun in nouns if self._may_join(noun, word))
        if covers == ALL:
            return sorted(self._kinds)
        return sorted(self._words[word].listed) if covers == LISTED else [word]

    def _resolve(self, noun: str, grants: tuple[Grant, ...]) -> Properties:
        """For a thing of this noun, given the grants that hold for it."""
        words, adding = self._words, self.dialect.rules_add_up
        denied = {(grant.verb, grant.word) for grant in grants if grant.denied}
        said = Counter[tuple[str, str]]()
        for verb, word, _, _, times, _ in self._not_cancelled(grants, denied):
            if (verb, word) not in denied:
                said[verb, word] = min(said[verb, word] + times, MOST_RULES) if adding else 1
        held = {word for verb, word in said if verb == BE and words[word].is_held}
        held = {word for word in self.vocabulary.with_companions(held) if (BE, word) not in denied}
        repeats = [word for word in sorted(held) for _ in range(said[BE, word] - 1)]
        if noun in words and not self.dialect.always_can_be_denied:
            held |= words[noun].always
        verbs: dict[str, list[str]] = {}
        for verb, word in sorted(said.elements()):
            if verb == WRITE:
                verbs.setdefault(BE, []).append(BLOCK + word)
            elif verb != BE or not words[word].is_held:
                verbs.setdefault(verb, []).append(word)

        becomes = verbs.pop(BE, [])
        if self.dialect.self_denial_removes and (BE, noun) in denied:
            verbs[BE] = [NOTHING]
        elif any(word in words and words[word].covers == ALL for word in becomes):
            verbs[MULTIPLY] = [kind for kind in sorted(self._kinds) if (BE, kind) not in denied]
        elif becomes and noun not in becomes:
            verbs[BE] = becomes
        return Properties(
            words=frozenset(held),
            traits=frozenset(trait for word in held for trait in words[word].traits),
            verbs=tuple((verb, tuple(nouns)) for verb, nouns in sorted(verbs.items())),
            repeats=tuple(repeats),
        )

    def _not_cancelled(self, grants: tuple[Grant, ...], denied: set[tuple[str, str]]) -> Sequence[Grant]:
        if not self.cancelling:
            return grants
        said = [grant.word for grant in grants if grant.verb == BE and (BE, grant.word) not in denied]
        cancelling = [meaning for meaning in self.cancelling if meaning.word in self.vocabulary.with_companions(said)]
        return [grant for grant in grants if not any(is_cancelled(grant, meaning) for meaning in cancelling)]

    def _watch(self, noun: str) -> Watch | None:
        clauses = {clause for grant in self.about(noun) for clause in grant.clauses}
        return self._watching(clauses) if clauses else None

    def _watching(self, clauses: Iterable[Clause]) -> Watch:
        areas, names, waiting, always = set[Area](), False, False, False
        for clause in (one for one in clauses if one.condition != GIVEN):
            meaning = self._words.get(clause.condition.word)
            condition = meaning.condition if meaning else None
            if not meaning or not condition or condition.comparison:
                always = True
                continue
            term = clause.noun if clause.noun != NO_NOUN else Term(condition.other or "")
            argument = self._words.get(term.word)
            if not (argument and argument.direction and "direction" in meaning.takes):
                always |= self.vocabulary.depends_on_properties(term)
            if condition.area:
                always |= not condition.area.is_plain
                names |= condition.area.everywhere
                always |= condition.area.everywhere and bool(argument and argument.covers == EMPTY)
                areas.add(condition.area.inverse())
            elif condition.entry and condition.entry.option.waiting:
                waiting = True
            elif condition.entry and condition.entry.option.reach is not None:
                areas.add(square(condition.entry.option.reach))
            else:
                always = True
        return Watch(frozenset(areas), names, waiting, always)


def is_cancelled(grant: Grant, by: Meaning) -> bool:
    """A word that cancels others never cancels itself, or what a noun always has."""
    if not grant.rule and not grant.clauses:
        return False
    return by.cancels_word(grant.word if grant.verb == BE or not grant.rule else grant.rule.verb)


def _by_priority(reactions: Iterable[Reaction]) -> list[Sequence[Reaction]]:
    return [[*group] for _, group in groupby(reactions, lambda one: one.priority)]
