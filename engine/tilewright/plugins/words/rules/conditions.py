"""Judges conditions against the board as it stands."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from tilewright.core.errors import RunawayError, quote
from tilewright.core.world import World
from tilewright.plugins.words.components import Properties
from tilewright.plugins.words.language.areas import Area
from tilewright.plugins.words.language.grammar import NO_NOUN
from tilewright.plugins.words.language.language import Language
from tilewright.plugins.words.language.meaning import ALL, BE, EMPTY, LEVEL, Clause, Condition, Meaning, Term
from tilewright.plugins.words.language.rule_set import ITSELF, RuleSet
from tilewright.plugins.words.rules.occupants import empty_cells, heading_of, noun_of, occupants, place_of, rank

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
        return self._always_has(noun, word) or any(grant[:3] == (BE, word, False) for grant in self._rules.about(noun))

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
        return self._always_has(noun, word) or (
            any(self.holds(thing, one.clauses) for one in grants if not one.denied)
            and not any(self.holds(thing, one.clauses) for one in grants if one.denied)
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
        assert condition
        if condition.other:
            terms = [Term(condition.other)]
        if condition.area:
            found: Iterable[bool] = self._look(thing, meaning, condition, condition.area, terms)
        elif condition.entry and (test := condition.entry.function) and (thing >= 0 or condition.entry.native):
            found = (test(world, thing, partial(self.matches, term=term)) for term in terms)
        else:
            found = [False]
        return not any(found) if condition.none else all(found)

    def _look(
        self, thing: int, meaning: Meaning, condition: Condition, area: Area, terms: list[Term]
    ) -> Iterator[bool]:
        """For each term, whether it is found. Each uses up a thing of its own: plain nouns first, negated ones last."""
        world, words = self._world, self._vocabulary.words
        pos, way = place_of(world, thing), heading_of(world, thing)
        cells = list(area.around(pos.x, pos.y, way, world.width, world.height))
        seen = [other for x, y in cells for other in occupants(world, x, y, terms != [NO_NOUN]) if other != thing]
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
            elif covers == ALL:
                kinds = world.names() if area.everywhere else {noun_of(world, other) for other in seen}
                yield all(kind in kinds for kind in world.resource(Language).kinds - {noun_of(world, thing)})
            else:
                fitting: Iterable[int] = (other for other in seen if self.matches(other, term))
                if area.everywhere:
                    fitting = self._find_anywhere(term, len(terms) + 1)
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
