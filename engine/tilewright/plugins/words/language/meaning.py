"""What a word comes to, once every name in its definition has been looked up."""

from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from tilewright.core.components import Facing
from tilewright.plugins.words.language.areas import Area, Offset
from tilewright.plugins.words.language.registry import Ability

BLOCK = "word:"
"""Before the name of a word block."""
LETTER = "letter:"
"""Before the name of a letter block."""

BE, WRITE = "be", "write"
"""The verbs that change their subject."""
ALL, EMPTY, LEVEL, MEMBERS, LISTED, POINTED = "all", "empty", "level", "members", "listed", "pointed"
"""What a computed noun covers."""

Say = Literal["veto", "pass", "push", "swap", "unlock", "redirect", "divert", "bring"]
VETO, PASS, PUSH, SWAP, UNLOCK = "veto", "pass", "push", "swap", "unlock"
REDIRECT, DIVERT, BRING = "redirect", "divert", "bring"
Cause = Literal["input", "own", "carried", "pushed", "towed", "brought", "falling", "teleported", "swapped", "effect"]
Diversion = Literal["beyond", "across", "twin"] | tuple[Offset, Offset]
Direction = Literal[
    "left",
    "right",
    "up",
    "down",
    "forward",
    "back",
    "clockwise",
    "anticlockwise",
    "toward",
    "away",
    "random",
    "holder",
    "other",
    "step",
    "recoil",
]
Compare = Literal["exactly", "at_least", "at_most"]
Pick = Literal["all", "nearest", "once"]

STEP_TRIGGERS = ("moved", "blocked", "entered", "left")
LONE_OCCASIONS = ("moved", "key", "appeared", "jumped", "landed")
"""The triggers that bring no other thing, but may look for one in a `where`."""

USUAL_PRIORITY = 100
AFTER_STEPS_PRIORITY = 500
"""The usual one for a step's triggers, so that they also hear of the steps that other reactions take."""
JUDGING_PRIORITY = 1000
"""Reactions from here on are those that judge the turn."""


class Term(NamedTuple):
    word: str
    negation: str = ""
    """The word that negates it, if one does."""

    def __str__(self) -> str:
        return f"{self.negation} {self.word}".lstrip()


class Clause(NamedTuple):
    condition: Term
    noun: Term
    """A condition that stands before the subject has none: its word is empty."""
    joined: bool = False
    """The clause is judged as one with the clause before, in a dialect that does so."""


class Comparison(NamedTuple):
    how: Compare
    number: int
    counter: str = ""
    """The holder's counter that is compared. With none, the things that are found are counted."""

    def holds(self, count: int) -> bool:
        return {"exactly": count == self.number, "at_least": count >= self.number}.get(self.how, count <= self.number)


class Reaction(NamedTuple):
    priority: float
    word: str
    on: str
    trigger: Ability
    other: str | None
    effects: tuple["partial[None]", ...]
    clauses: tuple[Clause, ...] = ()
    area: Area | None = None
    pick: Pick = "all"
    level: bool | str = False
    every: int = 1
    chance: float = 1
    of_verb: bool = False
    native: bool = True
    """All its functions are ours, and so can be handed an empty cell or the level."""
    number: int = 1
    """Its place among the word's reactions."""
    early: bool = False
    causes: tuple[Cause, ...] = ()
    key: str = ""
    held: bool = False
    comparison: Comparison | None = None


class StepRule(NamedTuple):
    """A say in a step."""

    priority: float
    say: Say
    role: str = ""
    word: str = ""
    other: str | None = None
    same_height: bool = False
    causes: tuple[Cause, ...] = ()
    heading: Direction | None = None
    direction: Direction = "back"
    clauses: tuple[Clause, ...] = ()
    to: Diversion = "beyond"
    only_if_blocked: bool = False
    pushes: bool = True
    area: Area | None = None
    binding: bool = False


class Condition(NamedTuple):
    """A function, an area in which the nouns are looked for, a chance, or a counter."""

    entry: Ability | None = None
    area: Area | None = None
    none: bool = False
    edge: bool = False
    other: str | None = None
    comparison: Comparison | None = None
    chance: float | None = None


class Appearance(NamedTuple):
    tint: str = ""
    hidden: bool = False
    sparkles: bool = False


class Meaning(NamedTuple):
    word: str
    """The word itself or, for a synonym, the one that it stands for."""
    kind: str
    color: str
    traits: frozenset[str] = frozenset()
    reactions: tuple[Reaction, ...] = ()
    function: str = ""
    """A verb's name among the vocabulary's `verbs`."""
    always: frozenset[str] = frozenset()
    takes: tuple[str, ...] = ("noun",)
    covers: str = ""
    listed: frozenset[str] = frozenset()
    condition: Condition | None = None
    steps: tuple[StepRule, ...] = ()
    inherits: bool = False
    direction: Facing | None = None
    scales: tuple[tuple[str, float], ...] = ()
    underfoot: tuple[tuple[str, float], ...] = ()
    within: tuple[tuple[str, float], ...] = ()
    appearance: Appearance = Appearance()
    picture: Path | None = None
    about: str = ""
    also: frozenset[str] = frozenset()
    """The properties that come with this one."""
    cancels: frozenset[str] | Literal["all"] = frozenset()
    player: int = 0
    """Whose keys steer its holder, if it says so."""
    value: int = 0
    """A number's."""
    points_at: Area | None = None
    """Where the block of a noun that points looks."""

    @property
    def effects(self) -> list["partial[None]"]:
        return [effect for reaction in self.reactions for effect in reaction.effects]

    @property
    def clauses(self) -> list[Clause]:
        """Of the `if` of each of its reactions and steps."""
        of_reactions = [clause for reaction in self.reactions for clause in reaction.clauses]
        return of_reactions + [clause for step in self.steps for clause in step.clauses]

    def cancels_word(self, word: str) -> bool:
        return word != self.word and (self.cancels == ALL or word in self.cancels)

    @property
    def is_held(self) -> bool:
        """Whether a thing has it, as it has a property, and does not become it."""
        return self.kind == "property" or self.covers == MEMBERS

    @property
    def is_a_thing(self) -> bool:
        return self.kind == "noun" and self.covers in ("", LEVEL)
