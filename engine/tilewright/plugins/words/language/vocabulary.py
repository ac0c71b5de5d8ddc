"""All the words of one game: its packs merged, with every name that they use looked up and checked."""

from collections.abc import Callable, Iterable
from itertools import pairwise

from tilewright.core.components import FACINGS
from tilewright.core.errors import InputError, RunawayError, complain, quote, suggest
from tilewright.plugins.words.language.behaviour import Behaviour
from tilewright.plugins.words.language.dialect import Dialect, dialect_named
from tilewright.plugins.words.language.grammar import Reading, read_conditions, read_line
from tilewright.plugins.words.language.idle_keys import idle_keys
from tilewright.plugins.words.language.meaning import (
    ALL,
    BE,
    BLOCK,
    EMPTY,
    LETTER,
    LEVEL,
    LISTED,
    POINTED,
    Appearance,
    Clause,
    Meaning,
    Term,
)
from tilewright.plugins.words.language.pack import Definition, Pack, numbers_pack, spelling
from tilewright.plugins.words.language.registry import Ability

LONGEST_SYNONYM_CHAIN = 32


class Vocabulary:
    def __init__(self, packs: Iterable[Pack], dialect: Dialect | None = None) -> None:
        self.dialect = dialect or dialect_named()
        self._entries: dict[str, tuple[Definition, str]] = {}
        self.pack_of: dict[str, Pack] = {}
        packs = list(packs)
        if any("number" in definition.takes for pack in packs for definition in pack.definitions.values()):
            packs.insert(0, numbers_pack())
        for pack in packs:
            for word, definition in pack.definitions.items():
                self._entries[word], self.pack_of[word] = (definition, f"{pack.source}: word {quote(word)}"), pack
        self._roots = {word: self._root(word) for word in self._entries}
        self.traits: dict[str, Ability] = {}
        self.verbs: dict[str, Ability] = {}

        # A definition may quote conditions, and to parse those every word's kind must be known first.
        plain = {root: self._outline(root) for root in dict.fromkeys(self._roots.values())}
        self.words = {word: plain[root] for word, root in self._roots.items()}
        plain = {
            root: Behaviour(self, root, *self._entries[root], self.pack_of[root].native).added_to(meaning)
            for root, meaning in plain.items()
        }
        self.words = {
            word: plain[root]._replace(color=self._entries[word][0].color or plain[root].color)
            for word, root in self._roots.items()
        }
        self.block_noun = next((word for word in reversed(plain) if self._entries[word][0].blocks), "")
        self.empty_noun, self.level_noun = (
            next((word for word in reversed(plain) if plain[word].covers == what), "") for what in (EMPTY, LEVEL)
        )
        self.idle_keys: dict[str, list[str]] = {}
        """By the source of a pack, a line for each key in it that has no effect."""
        for word, meaning in plain.items():
            self._note_idle_keys(word, meaning)
        self._special = {self.block_noun, self.empty_noun, self.level_noun} - {""}

    def find(self, word: str, where: str, *kinds: str) -> str:
        """The word that this spelling stands for. It must be known, and of one of these kinds if any are given."""
        word = spelling(word)

        def fits(known: str) -> bool:
            return not kinds or self._entries[self._roots[known]][0].kind in kinds

        if word in self._roots and fits(word):
            return self._roots[word]
        wanted = " or ".join(kinds) or "word"
        problem = f"{quote(word)} is not a {wanted}" if word in self._roots else f"unknown {wanted} {quote(word)}"
        message = f"{problem}; {suggest(word, filter(fits, self._roots))}"
        raise InputError(f"{where}: {message}" if where else message)

    def noun_of(self, name: str) -> str:
        """The noun of a thing with this name."""
        return self.block_noun if name.startswith((BLOCK, LETTER)) else name

    def is_ordinary(self, noun: str) -> bool:
        return noun not in self._special

    def selects(self, term: Term, noun: str, has: Callable[[str], object] | None = None) -> bool:
        """Whether a term stands for a thing of this noun, which `has` some properties; with None, whether it may.

        Every subject and argument is resolved here. A negated noun is every other ordinary kind of thing.
        """
        meaning = self.words.get(term.word)
        if meaning is None:
            return False
        ordinary = noun not in self._special
        if meaning.covers == ALL:
            return ordinary != bool(term.negation)
        if meaning.kind == "noun" and meaning.covers != LISTED and not meaning.is_held:
            return ordinary and noun != term.word if term.negation else noun == term.word
        wanted = meaning.listed if meaning.covers == LISTED else (term.word,)
        held = [word for word in wanted if self.words[word].is_held]
        if has is None and held and noun not in wanted:
            return ordinary or not term.negation
        found = noun in wanted or (has is not None and any(map(has, held)))
        return not found and (ordinary or meaning.kind == "property") if term.negation else found

    def depends_on_properties(self, term: Term) -> bool:
        meaning = self.words.get(term.word)
        return bool(meaning and (meaning.is_held or any(self.words[word].is_held for word in meaning.listed)))

    def read(self, text: str, where: str) -> tuple[list[str], list[Reading]]:
        """The words and rules of a sentence written out, as in a level's `rules`. Each word must have a part in it."""
        where = f"{where}: {quote(text)}"
        line = [self.find(word, where) for word in text.split()]
        try:
            readings = list(read_line(line, self.words, self.dialect.joint_conditions))
        except RunawayError as error:
            raise InputError(f"{where}: {error}") from None
        if not readings or len({place for reading in readings for place in reading.places}) < len(line):
            raise InputError(f"{where} is not a sentence; {self._what_is_wrong(line)}")
        for word in line:
            if self.words[word].covers == POINTED:
                raise InputError(f"{where}: {quote(word)} points from its own block, so it must be spelt on the board")
        return line, readings

    def conditions_in(self, text: str, where: str) -> tuple[Clause, ...]:
        line = [self.find(word, where) for word in text.split()]
        clauses = read_conditions(line, self.words, self.dialect.joint_conditions)
        if clauses is None:
            advice = self._want_of_takes(line) or 'write one such as "lonely and not near rock"'
            raise InputError(f"{where}: {quote(text)} is not a condition; {advice}")
        return clauses

    def with_companions(self, words: Iterable[str]) -> set[str]:
        """These words, and the properties that come with them."""
        found = set(words)
        while more := {other for word in found if word in self.words for other in self.words[word].also} - found:
            found |= more
        return found

    def _what_is_wrong(self, line: list[str]) -> str:
        return self._want_of_takes(line) or "write a noun, a verb, and then a property or a noun"

    def _want_of_takes(self, line: list[str]) -> str:
        meanings = [self.words[word] for word in line if self.words[word].kind != "not"]
        for first, second in pairwise(meanings):
            fits = second.kind in first.takes or (second.direction and "direction" in first.takes)
            if first.kind in ("verb", "condition") and second.kind in ("noun", "property", "number") and not fits:
                return (
                    f"{quote(first.word)} takes a {' or '.join(first.takes)}, and {quote(second.word)} is a "
                    f'{second.kind}; add {quote(second.kind)} to its "takes"'
                )
        return ""

    def _note_idle_keys(self, word: str, meaning: Meaning) -> None:
        pack, (definition, where) = self.pack_of[word], self._entries[word]
        for line in idle_keys(definition, meaning):
            if pack.strict:
                complain(f"{where}: {line}")
            else:
                self.idle_keys.setdefault(pack.source, []).append(f"{where}: {line}")

    def _outline(self, word: str) -> Meaning:
        definition = self._entries[word][0]
        usual = ("noun", "property") if spelling(definition.verb) == BE else ("noun",)
        return Meaning(
            word,
            definition.kind,
            definition.color,
            takes=tuple(definition.takes) or usual,
            covers=LISTED if isinstance(definition.covers, list) else definition.covers or "",
            inherits=definition.inherits,
            direction=FACINGS.get(definition.direction or ""),
            appearance=Appearance(definition.tint, definition.hidden, definition.sparkles),
            picture=self.pack_of[word].picture_of(word),
            about=definition.about,
            player=definition.player or 0,
            value=definition.value or 0,
        )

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
