"""What a word comes to, once every name in its definition has been looked up."""

from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from tilewright.core.components import Facing
from tilewright.plugins.words.language.areas import Area
from tilewright.plugins.words.language.registry import Ability

BLOCK = "word:"
"""Before the name of a word block."""
LETTER = "letter:"
"""Before the name of a letter block."""

BE, WRITE = "be", "write"
"""The verbs that change their subject."""
ALL, EMPTY, LEVEL, MEMBERS, LISTED = "all", "empty", "level", "members", "listed"
"""What a computed noun covers."""

Say = Literal["veto", "pass", "push", "swap", "unlock", "redirect"]
VETO, PASS, PUSH, SWAP, UNLOCK, REDIRECT = "veto", "pass", "push", "swap", "unlock", "redirect"
Cause = Literal["input", "own", "carried", "pushed", "towed", "falling", "teleported", "swapped", "effect"]
Direction = Literal[
    "left", "right", "up", "down", "forward", "back", "clockwise", "anticlockwise", "toward", "away", "random"
]
Pick = Literal["all", "nearest", "once"]

USUAL_PRIORITY = 100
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


class Condition(NamedTuple):
    """Either a function, or an area in which the nouns are looked for."""

    entry: Ability | None = None
    area: Area | None = None
    none: bool = False
    edge: bool = False
    other: str | None = None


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
    appearance: Appearance = Appearance()
    picture: Path | None = None
    about: str = ""

    @property
    def is_held(self) -> bool:
        """Whether a thing has it, as it has a property, and does not become it."""
        return self.kind == "property" or self.covers == MEMBERS

    @property
    def is_a_thing(self) -> bool:
        return self.kind == "noun" and self.covers in ("", LEVEL)
