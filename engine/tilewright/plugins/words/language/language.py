"""One level's language, which remembers what it has worked out, since most turns change little."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache

from tilewright.core.state import Component, Derived
from tilewright.core.world import Watcher
from tilewright.plugins.words.language.grammar import Reading, Rule, read_line
from tilewright.plugins.words.language.meaning import BLOCK, LETTER, Meaning
from tilewright.plugins.words.language.needs import Needs, needs_of, within_reach
from tilewright.plugins.words.language.rule_set import RuleSet
from tilewright.plugins.words.language.vocabulary import Vocabulary
from tilewright.plugins.words.language.without import Without

_REMEMBERED = 4096


class SpeltRules(Derived):
    """Board-wide: the rules that the blocks spell."""

    stored_as = "laws"
    spelt: frozenset[Rule] = frozenset()
    repeats: frozenset[tuple[Rule, int]] = frozenset()
    """The rules that are spelt more than once, in a dialect that counts them."""
    with_things: bool = False
    """Things other than blocks may be read."""


class ReadInWait(Component):
    """Board-wide: the rules in force were read in a wait, and may differ from what the board spells in any other turn.

    It is there for the hash, which leaves out the rules themselves. The hashes in a replay of format 1 lack it.
    """

    stored_as = "read_in_wait"
    waited: bool = False


class Language(Watcher):
    """A vocabulary, a level's fixed rules, and the names on its map at the start."""

    def __init__(
        self,
        vocabulary: Vocabulary | None = None,
        fixed: Iterable[Rule] = (),
        names: Iterable[str] = (),
        without: Without = Without(),  # noqa: B008 (immutable)
    ) -> None:
        self.without = without
        self.vocabulary = vocabulary or Vocabulary([])
        self.dialect, self.fixed, self.names = self.vocabulary.dialect, tuple(fixed), frozenset(names)
        self.read = lru_cache(_REMEMBERED)(self._read)
        self._cached_rule_set = lru_cache(_REMEMBERED)(self._rule_set)
        self._last: tuple[SpeltRules, RuleSet] | None = None

    def __deepcopy__(self, memo: object) -> "Language":
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return Language, (self.vocabulary, self.fixed, self.names, self.without)

    def rule_set(self, spelt: SpeltRules) -> RuleSet:
        last = self._last
        if not last or last[0] is not spelt:
            last = self._last = spelt, self._cached_rule_set(spelt)
        return last[1]

    @cached_property
    def words_at_start(self) -> frozenset[str]:
        """On the map, as things or as blocks, or in the fixed rules."""
        said = {name.removeprefix(BLOCK) for name in self.names} & self.vocabulary.words.keys()
        for subject, clauses, verb, predicate in self.fixed:
            said |= {
                subject.word,
                verb,
                predicate.word,
                *(term.word for clause in clauses for term in (clause.condition, clause.noun)),
            }
        return frozenset(said - {""})

    @cached_property
    def at_hand(self) -> list[Meaning]:
        """Every word that may come into force."""
        letters = {letter for name in self.names if name.startswith(LETTER) for letter in name.removeprefix(LETTER)}
        spelt = [word for word in self.spellable if letters.issuperset(word)] if letters else []
        return within_reach(self.vocabulary, [*self.words_at_start, *spelt])

    @cached_property
    def may_point(self) -> bool:
        return any(meaning.points_at for meaning in self.at_hand)

    @cached_property
    def needs(self) -> Needs:
        return needs_of(self.at_hand)

    @cached_property
    def kinds(self) -> frozenset[str]:
        """The nouns that ALL stands for."""
        meanings = (self.vocabulary.words[word] for word in self.words_at_start)
        return frozenset(one.word for one in meanings if one.is_a_thing and self.vocabulary.is_ordinary(one.word))

    @cached_property
    def spellable(self) -> frozenset[str]:
        only, vocabulary = self.dialect.letters_spell, self.vocabulary
        return frozenset(
            word
            for word in vocabulary.words
            if only is None or word in only or word in self.words_at_start or not vocabulary.pack_of[word].native
        )

    @cached_property
    def beginnings(self) -> frozenset[str]:
        return frozenset(word[:end] for word in self.spellable for end in range(1, len(word) + 1))

    def _read(self, line: tuple[str, ...]) -> tuple[Reading, ...]:
        readings = read_line(line, self.vocabulary.words, self.dialect.joint_conditions)
        return self.without.left_of(line, readings, self.vocabulary)

    def _rule_set(self, spelt: SpeltRules) -> RuleSet:
        times = Counter(dict.fromkeys(spelt.spelt, 1) | dict(spelt.repeats)) + Counter(self.fixed)
        return RuleSet(self.vocabulary, self.kinds, times, self.needs)
