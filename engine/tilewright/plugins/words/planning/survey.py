"""A board as sets of cells: what stops each kind of thing, what it pushes, and where something happens to it."""

from functools import cached_property, lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary, proxy

from tilewright.core.components import Controllable, Facing
from tilewright.core.world import World
from tilewright.plugins.words.components import Properties
from tilewright.plugins.words.language.meaning import BLOCK, PASS, PUSH, VETO, Meaning, Reaction, Term
from tilewright.plugins.words.language.rule_set import RuleSet
from tilewright.plugins.words.language.vocabulary import Vocabulary
from tilewright.plugins.words.planning.bitboard import bitboard
from tilewright.plugins.words.rules.meetings import meet, same_height
from tilewright.plugins.words.rules.properties import properties, rule_set
from tilewright.plugins.words.standard_abilities import win

_STILL = frozenset({"controlled", "solid", "pushable", "airborne", "unlocking", "locked", "fragile", "asleep"})
"""Traits that do nothing until something runs into their holder."""
_ACT_ON_CONTACT = frozenset({"conveying", "teleporting"})
_SETTLED = _STILL | _ACT_ON_CONTACT | {"pointing", "legible", "falling"}


class Kind(NamedTuple):
    noun: str
    held: Properties


class Group(NamedTuple):
    """The things that have one name and the same properties."""

    name: str
    kind: Kind
    cells: int
    sample: int


class Ground(NamedTuple):
    """The board, for one kind of thing."""

    stops: int
    pushes: int
    events: int
    """Where something happens when it enters."""
    wins: int
    goals: int
    """Where it counts towards a win, once all such cells are taken."""


class _Memory:
    def __init__(self) -> None:
        self.cells: dict[str, tuple[int, int]] = {}
        self.says: dict[tuple[bool, Kind, Kind], tuple[str, str]] = {}
        self.rules: RuleSet | None = None
        self.last: tuple[int, Survey] | None = None


_memories: WeakKeyDictionary[World, _Memory] = WeakKeyDictionary()


def survey_of(world: World) -> "Survey":
    memory = _memories.get(world) or _memories.setdefault(world, _Memory())
    if not memory.last or memory.last[0] != world.writes:
        memory.last = world.writes, Survey(proxy(world), memory)
    return memory.last[1]


class Survey:
    """All but `ground` stays good after the world has moved on."""

    def __init__(self, world: World, memory: _Memory) -> None:
        self._world, self._memory = world, memory
        self.board, self.rules = bitboard(world.width, world.height), rule_set(world)
        self.groups = [group for name in sorted(world.names()) for group in self._groups(name)]
        self._grounds: dict[Kind, Ground] = {}
        self.walkers = [
            (self.board.bit(world.place(thing)), self._group_of(thing))
            for thing, _ in world.each(Controllable)
            if "asleep" not in properties(world, thing).traits
        ]
        if memory.rules is not self.rules:
            memory.rules = self.rules
            memory.says = {} if self.rules.conditional else memory.says

    @cached_property
    def is_still(self) -> bool:
        """Whether a walk over free cells changes nothing but the walker's place."""
        rules, words = self.rules, self.rules.vocabulary.words
        if len(self.walkers) != 1 or rules.reads_waiting or rules.period > 1 or "controlled" in self._unplaced_traits():
            return False
        if rules.watches_steps or rules.diverts or rules.bringing or rules.has_chance or rules.needs.players > 1:
            return False
        if not self.walkers[0][1].kind.held.traits <= _STILL:
            return False
        for group in self.groups:
            held = group.kind.held
            if not held.traits <= _SETTLED or any(_acts_by_itself(words[word]) for word in held.words):
                return False
            if any(verb not in _on_destruction(rules.vocabulary) for verb, _ in held.verbs):
                return False
            if held.traits & _ACT_ON_CONTACT and any(
                other.cells & group.cells for other in self.groups if other != group
            ):
                return False
        return True

    def ground(self, mover: Group) -> Ground:
        known = self._grounds.get(mover.kind)
        if known is None:
            found = dict.fromkeys((VETO, PUSH, "event", "winning", "filling", ""), 0)
            says, conditional = self._memory.says, self.rules.conditional
            for other in self.groups:
                key = (conditional, mover.kind, other.kind)
                say = says.get(key)
                if say is None:
                    say = says[key] = self._between(mover, other)
                found[say[0]] |= other.cells
                found[say[1]] |= other.cells
            events = found["event"] | found["winning"]
            known = self._grounds[mover.kind] = Ground(
                found[VETO], found[PUSH], events, found["winning"], found["filling"]
            )
        return known

    def free(self, mover: Group) -> int:
        ground = self.ground(mover)
        return self.board.inside & ~(ground.stops | ground.pushes | ground.events)

    def _between(self, mover: Group, other: Group) -> tuple[str, str]:
        """What the step meets, and what follows if it is made."""
        vocabulary, (ours, theirs) = self.rules.vocabulary, (mover.kind, other.kind)
        say, _ = meet(self._world, mover.sample, other.sample, Facing(), "input")
        touches = [*_touches(vocabulary, ours, theirs), *_touches(vocabulary, theirs, ours)]
        touches = touches if same_height(ours.held, theirs.held) else []
        winning = {one.on for one in touches if wins(one)}
        watched = {
            clause.noun.word
            for noun in (ours.noun, theirs.noun)
            for grant in self.rules.about(noun)
            for clause in grant.clauses
        }
        happens: object = touches or say not in (PASS, PUSH, VETO) or watched & {ours.noun, theirs.noun}
        happens = happens or (same_height(ours.held, theirs.held) and theirs.held.traits & _ACT_ON_CONTACT)
        if winning == {"all_touch"}:
            follows = "filling"
        elif winning:
            follows = "winning"
        else:
            follows = "event" if happens else ""
        return say if say in (VETO, PUSH) else "", follows if say not in (VETO, PUSH) else ""

    def _groups(self, name: str) -> list[Group]:
        world, noun, things = self._world, self.rules.vocabulary.noun_of(name), self._world.all_named(name)
        if self.rules.conditional and self.rules.watch(noun):
            found: dict[Properties, tuple[int, int]] = {}
            for thing in things:
                held = properties(world, thing)
                cells, _ = found.get(held, (0, 0))
                found[held] = cells | self.board.bit(world.place(thing)), thing
            return [Group(name, Kind(noun, held), cells, thing) for held, (cells, thing) in found.items()]
        revision, cells = self._memory.cells.get(name, (-1, 0))
        if revision != world.revisions[name]:
            cells = sum({self.board.bit(world.places[thing]) for thing in things if thing in world.places})
            self._memory.cells[name] = world.revisions[name], cells
        sample = next(iter(things))
        return [Group(name, Kind(noun, properties(world, sample)), cells, sample)]

    def _group_of(self, thing: int) -> Group:
        name, held = self._world.name(thing), properties(self._world, thing)
        return next((one for one in self.groups if (one.name, one.kind.held) == (name, held)), self.groups[0])

    def _unplaced_traits(self) -> set[str]:
        words = self.rules.vocabulary.words
        return {trait for word in self.rules.unplaced_words if word in words for trait in words[word].traits}


def wins(reaction: Reaction) -> bool:
    return any(effect.func is win for effect in reaction.effects)


def _touches(vocabulary: Vocabulary, holder: Kind, other: Kind) -> list[Reaction]:
    meant = [(one, one.other) for word in holder.held.words for one in vocabulary.words[word].reactions]
    for verb, nouns in holder.held.verbs:
        if verb.startswith(BLOCK):
            meant += [(one, noun) for one in vocabulary.words[verb.removeprefix(BLOCK)].reactions for noun in nouns]
    return [
        reaction
        for reaction, wanted in meant
        if reaction.on in ("touch", "all_touch")
        and (not wanted or vocabulary.selects(Term(wanted), other.noun, other.held.words.__contains__))
    ]


def _acts_by_itself(meaning: Meaning) -> bool:
    return any(reaction.on in ("tick", "key") or reaction.area or reaction.early for reaction in meaning.reactions)


@lru_cache(maxsize=16)
def _on_destruction(vocabulary: Vocabulary) -> set[str]:
    return {name for name, entry in vocabulary.verbs.items() if entry.option == "destroyed"}
