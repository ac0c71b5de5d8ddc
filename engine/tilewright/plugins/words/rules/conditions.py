"""Judges conditions against the board as it stands."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from tilewright.core.errors import RunawayError, quote
from tilewright.core.hashing import fingerprint
from tilewright.core.world import World
from tilewright.levels.limits import MAX_THINGS
from tilewright.plugins.words.components import Properties
from tilewright.plugins.words.language.areas import Area
from tilewright.plugins.words.language.grammar import NO_NOUN
from tilewright.plugins.words.language.language import Language
from tilewright.plugins.words.language.meaning import (
    ALL,
    BE,
    EMPTY,
    LEVEL,
    Clause,
    Comparison,
    Condition,
    Meaning,
    Term,
)
from tilewright.plugins.words.language.rule_set import GIVEN, ITSELF, RuleSet
from tilewright.plugins.words.rules.memory import memory_of
from tilewright.plugins.words.rules.occupants import Tick, empty_cells, heading_of, name_of, noun_of, place_of, rank
from tilewright.plugins.words.rules.sight import Sight

MOST_QUESTIONS = 200_000
"""To settle one property that rests on itself."""

_DEEPEST, _MOST_STEPS = 24, 1000


class _TangledError(Exception):
    pass


class Judge:
    """It remembers its answers, so it lasts only while the board does not change.

    A condition may ask for a property, and that for a condition. A property cannot rest on itself.
    """

    def __init__(self, world: World, rules: RuleSet) -> None:
        self._world, self._rules, self._vocabulary = world, rules, rules.vocabulary
        self._asking: set[tuple[int, str]] = set()
        self._steps = 0
        self._answers: dict[tuple[int, str], bool] = {}
        self._grown: dict[str, set[int]] = {}
        self._anywhere: dict[tuple[Term, int], list[int]] = {}

    @property
    def sight(self) -> Sight:
        return Sight(self._world, self._rules, self.matches)

    def properties(self, thing: int) -> Properties:
        noun = noun_of(self._world, thing)
        grants = self._rules.about(noun)
        if self._rules.conditional:
            grants = tuple([grant for grant in grants if not grant.clauses or self.holds(thing, grant.clauses)])
        return self._rules.resolve(noun, grants)

    def holds(self, thing: int, clauses: Sequence[Clause]) -> bool:
        for at, (condition, noun, joined) in enumerate(clauses):
            if condition == ITSELF:
                if not self.matches(thing, noun):
                    return False
            elif condition == GIVEN:
                if noun.word not in memory_of(self._world, thing).words:
                    return False
            elif not joined:
                terms = [noun]
                while at + len(terms) < len(clauses) and clauses[at + len(terms)].joined:
                    terms.append(clauses[at + len(terms)].noun)
                if self._test(thing, self._vocabulary.words[condition.word], terms) == bool(condition.negation):
                    return False
        return True

    def matches(self, thing: int, term: Term) -> bool:
        return term == NO_NOUN or self._vocabulary.selects(term, noun_of(self._world, thing), partial(self.has, thing))

    def has(self, thing: int, word: str) -> bool:
        if word in self._grown:
            return thing in self._grown[word]
        if self._asking:
            return self._ask(thing, word)
        if (thing, word) not in self._answers:
            try:
                self._steps = 0
                self._answers[thing, word] = self._ask(thing, word)
            except _TangledError:
                return thing in self._grow(word)
        return self._answers[thing, word]

    def candidates(self, word: str) -> Iterator[int]:
        """The things that some rule may give this property."""
        world = self._world
        return (thing for name in world.names() if self._may_have(name, word) for thing in world.all_named(name))

    def _may_have(self, name: str, word: str) -> bool:
        noun = self._vocabulary.noun_of(name)
        said = [grant.word for grant in self._rules.about(noun) if grant.verb == BE and not grant.denied]
        return self._always_has(noun, word) or word in self._vocabulary.with_companions(said)

    def _always_has(self, noun: str, word: str) -> bool:
        words = self._vocabulary.words
        return noun in words and word in words[noun].always and not self._rules.dialect.always_can_be_denied

    def _ask(self, thing: int, word: str) -> bool:
        question = (thing, word)
        if question in self._asking:
            return False
        self._steps += 1
        if len(self._asking) >= _DEEPEST or self._steps > _MOST_STEPS:
            raise _TangledError
        self._asking.add(question)
        try:
            return self._granted(thing, word)
        finally:
            self._asking.remove(question)

    def _granted(self, thing: int, word: str) -> bool:
        noun = noun_of(self._world, thing)
        grants = [one for one in self._rules.about(noun) if one[:2] == (BE, word)]
        rules = self._rules
        return self._always_has(noun, word) or (
            (
                any(self.holds(thing, one.clauses) for one in grants if not one.denied)
                or any(self.has(thing, other.word) for other in rules.implying if word in other.also)
            )
            and not any(self.holds(thing, one.clauses) for one in grants if one.denied)
            and not any(self.has(thing, other.word) for other in rules.cancelling if other.cancels_word(word))
        )

    def _grow(self, word: str) -> set[int]:
        """Along a wire or over a field there are too many paths to follow. Then holders join until no more do."""
        holders = self._grown[word] = set()
        waiting, asked = sorted(self.candidates(word), key=partial(rank, self._world)), 0
        while True:
            count = len(holders)
            for thing in waiting:
                self._anywhere.clear()
                if self._granted(thing, word):
                    holders.add(thing)
            asked = asked + len(waiting)
            if asked > MOST_QUESTIONS:
                raise RunawayError(f"{quote(word)} rests on itself past the limit of {MOST_QUESTIONS:,} questions")
            if len(holders) == count:
                return holders
            waiting = [thing for thing in reversed(waiting) if thing not in holders]

    def _test(self, thing: int, meaning: Meaning, terms: list[Term]) -> bool:
        world, condition = self._world, meaning.condition
        if condition is None:  # a noun that points, and the cell that it points at
            pos = place_of(world, thing)
            return terms[0].word == f"{pos.x},{pos.y}"
        if condition.other and "number" not in meaning.takes:
            terms = [Term(condition.other)]
        found: Iterable[bool]
        if condition.chance is not None:
            found = [self._draw(thing, meaning.word) < condition.chance]
        elif condition.comparison:
            found = [self._compare(thing, condition, condition.comparison, term) for term in terms]
        elif condition.area:
            found = self._look(thing, meaning, condition, condition.area, terms)
        elif condition.entry and (test := condition.entry.function) and (thing >= 0 or condition.entry.native):
            found = (test(world, thing, partial(self.matches, term=term)) for term in terms)
        else:
            found = [False]
        return not any(found) if condition.none else all(found)

    def _draw(self, thing: int, word: str) -> float:
        """From 0 up to 1, once for each thing in a tick. It goes by what the thing is, and never by its id."""
        world, tick = self._world, self._world.scratch(Tick)
        if tick.luck is None:
            return 1
        if (thing, word) not in tick.draws:
            pos = place_of(world, thing)
            tick.draws[thing, word] = (
                fingerprint([tick.luck, word, name_of(world, thing), pos.x, pos.y]) % 2**32 / 2**32
            )
        return tick.draws[thing, word]

    def _compare(self, thing: int, condition: Condition, comparison: Comparison, term: Term) -> bool:
        """`term` is either the number to compare with, or what is counted."""
        number, is_denied = self._vocabulary.words.get(term.word), False
        if number and number.kind == "number":
            comparison, is_denied = comparison._replace(number=number.value), bool(term.negation)
            term = Term(condition.other or "")
        if condition.area:
            return comparison.holds(self._count(thing, condition.area, term)) != is_denied
        return comparison.holds(memory_of(self._world, thing).counter(comparison.counter)) != is_denied

    def _count(self, thing: int, area: Area, term: Term) -> int:
        world, sight, itself = self._world, self.sight, area.itself and self.matches(thing, term)
        if not area.everywhere:
            cells = sight.cells(thing, area, heading_of(world, thing))
            return itself + sum(self.matches(one, term) for one in sight.things(thing, area, cells, term != NO_NOUN))
        name = name_of(world, thing)
        if (area.only, area.faces, term) == ("alike", None, NO_NOUN) and self._vocabulary.noun_of(name) == name:
            return itself + len(world.all_named(name)) - (thing >= 0)
        others = self._find_anywhere(term, MAX_THINGS)
        if area.is_plain:
            return itself + len(others) - self.matches(thing, term)
        return itself + sum(sight.admits(thing, other, area) for other in others if other != thing)

    def _look(
        self, thing: int, meaning: Meaning, condition: Condition, area: Area, terms: list[Term]
    ) -> Iterator[bool]:
        """For each term, whether it is found. Each uses up a thing of its own: plain nouns first, negated ones last."""
        world, words = self._world, self._vocabulary.words
        way, sight = heading_of(world, thing), self.sight
        cells = sight.cells(thing, area, way)
        seen = sight.things(thing, area, cells, terms != [NO_NOUN])
        if area.itself:
            seen.append(thing)
        used = set[int]() if area.itself else {thing}
        for term in sorted(terms, key=lambda term: (bool(term.negation), self._vocabulary.depends_on_properties(term))):
            argument = words.get(term.word)
            covers = argument.covers if argument and not term.negation else ""
            if argument and argument.direction and "direction" in meaning.takes:
                yield (way == argument.direction) != bool(term.negation)
            elif covers == LEVEL:
                yield not condition.edge or not all(world.inside(x, y) for x, y in cells)
            elif term == NO_NOUN and condition.edge and not all(world.inside(x, y) for x, y in cells):
                yield True
            elif covers == ALL:
                kinds = world.names() if area.everywhere else {noun_of(world, other) for other in seen}
                yield all(kind in kinds for kind in world.resource(Language).kinds - {noun_of(world, thing)})
            else:
                fitting: Iterable[int] = (other for other in seen if self.matches(other, term))
                if area.everywhere:
                    fitting = self._find_anywhere(term, len(terms) + 1 if area.is_plain else MAX_THINGS)
                    fitting = (other for other in fitting if sight.admits(thing, other, area))
                match = next((other for other in fitting if other not in used), None)
                used.update([] if match is None else [match])
                yield match is not None

    def _find_anywhere(self, term: Term, enough: int) -> list[int]:
        if self._asking or (term, enough) not in self._anywhere:
            world, vocabulary, argument = self._world, self._vocabulary, self._vocabulary.words.get(term.word)
            if argument and argument.is_held and not term.negation:
                things: Iterable[int] = self.candidates(term.word)
            else:
                names = (
                    name
                    for name in world.names()
                    if term == NO_NOUN or vocabulary.selects(term, vocabulary.noun_of(name))
                )
                things = chain.from_iterable(map(world.all_named, names))
            things = chain(things, empty_cells(world) if argument and argument.covers == EMPTY else ())
            found = list(islice((thing for thing in things if self.matches(thing, term)), enough))
            if self._asking:
                return found
            self._anywhere[term, enough] = found
        return self._anywhere[term, enough]
