"""Words and sentences that have lost their force, to show whether a level can be won without them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tilewright.core.errors import InputError
from tilewright.plugins.words.language.grammar import Reading, Rule
from tilewright.plugins.words.language.vocabulary import Vocabulary


class Without(NamedTuple):
    words: frozenset[str] = frozenset()
    rules: frozenset[Rule] = frozenset()

    @classmethod
    def of(cls, texts: Iterable[str], vocabulary: Vocabulary, where: str) -> "Without":
        words, rules = set[str](), set[Rule]()
        for text in texts:
            if not text.split():
                raise InputError(f'{where}: is empty; give a word such as "has", or a sentence such as "rock is push"')
            if len(text.split()) == 1:
                words.add(vocabulary.find(text, where))
            else:
                rules.update(reading.rule for reading in vocabulary.read(text, where)[1])
        return cls(frozenset(words), frozenset(rules))

    def left_of(self, line: Sequence[str], readings: Iterable[Reading], vocabulary: Vocabulary) -> tuple[Reading, ...]:
        """Each subject and predicate is a sentence of its own, but a conjunction belongs to all that it joins."""
        readings = tuple(readings)
        if not self.words and not self.rules:
            return readings
        meanings = [vocabulary.words[word] for word in line]
        dead = {place for place, meaning in enumerate(meanings) if meaning.word in self.words}
        joiners = {place for place in dead if meanings[place].kind == "and"}
        joined = {one.counted[0] for one in readings if one.places & joiners}
        verbs = {one.counted[-2] for one in readings if one.counted[0] in joined}
        return tuple(
            one for one in readings if not (one.places & dead or one.counted[-2] in verbs or one.rule in self.rules)
        )
