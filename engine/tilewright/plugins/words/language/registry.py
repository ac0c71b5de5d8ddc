"""The effects, triggers, traits, verbs and conditions that a word pack can name. Each is one function.

A pack only names them: the code comes from installed packages, through the entry point group `tilewright.words`.
"""

from collections.abc import Callable
from functools import cache
from importlib.metadata import entry_points
from typing import Any, Literal, NamedTuple, NewType, TypeVar

from tilewright.core.components import Facing, GridPos
from tilewright.core.errors import InputError, quote, suggest

F = TypeVar("F", bound=Callable[..., Any])

Noun = NewType("Noun", str)
"""The type of an effect's parameter that takes a noun of the vocabulary."""
Property = NewType("Property", str)
"""The same, for a property."""
MemoryName = NewType("MemoryName", str)
"""The name of a counter or a mark. Unless the pack gives one, it is the word's own."""
Target = Literal["self", "other"]
"""The type of an effect's parameter that says which thing it acts on."""


class Firing(NamedTuple):
    """One match of a reaction. The holder is described as it was then, since it may be gone by now."""

    holder: int
    """The thing that has the word."""
    other: int | None
    """The thing that it touched or found, if there is one."""
    name: str
    """The holder's name."""
    place: GridPos
    """The holder's cell."""
    facing: Facing
    """The way that the holder faces."""
    destroyed: bool = False
    """The holder's destruction is what set it off."""
    noun: str = ""
    """For a verb's reaction, the word after the verb."""
    way: Facing | None = None
    """For a step's trigger, the way of the step."""
    start: GridPos | None = None
    """For a step's trigger, the cell in which the step began."""

    def thing(self, target: Target) -> int | None:
        """The holder for `self`, and the other thing for `other`."""
        return self.holder if target == "self" else self.other


class Ability(NamedTuple):
    function: Callable[..., Any] | None
    option: Any = None
    native: bool = False


class Reads(NamedTuple):
    reach: int | None
    waiting: bool


_KINDS = ("effect", "trigger", "trait", "verb", "condition", "setting")
NATIVE: dict[str, dict[str, Ability]] = {kind: {} for kind in _KINDS}
_FOREIGN: dict[str, dict[str, Ability]] = {kind: {} for kind in _KINDS}


def effect(function: F) -> F:
    """`(world, firing, **parameters)`. A pack's parameters are checked against the annotations."""
    return _register("effect", function)


def trigger(function: F) -> F:
    """`(world, cue)`, yielding `(holder, other or None)` for each of `cue.holders` that it fires for."""
    return _register("trigger", function)


def trait(function: F) -> F:
    """`(world, things)`, run once a tick with the things that have the trait, in reading order."""
    return _register("trait", function)


def verb(*, when: Literal["change", "destroyed"] = "change") -> Callable[[F], F]:
    """`(world, subject: Firing, nouns)`, run with each tick's changes, or when the subject is destroyed."""
    return lambda function: _register("verb", function, when)


def condition(*, reach: int | None = None, reads: Literal["board", "waiting"] = "board") -> Callable[[F], F]:
    """`(world, thing, matches) -> bool`, where `matches(other)` tells if a thing is of the sentence's noun.

    With a `reach`, it is asked again only when a thing within that many cells has come, gone or turned; without, every
    time. One that `reads` only whether the turn is a wait is asked again when that changes.
    """
    return lambda function: _register("condition", function, Reads(reach, reads == "waiting"))


def declare(table: str, *names: str) -> None:
    """Names that systems read, and that need no function."""
    NATIVE[table].update(dict.fromkeys(names, Ability(None, native=True)))


def look_up(table: str, name: str, where: str, native: bool = False) -> Ability:
    """Another package's function hides ours of the same name, but not from a pack that asks for the standard ones."""
    problems = _load_installed()
    known = NATIVE[table] if native else NATIVE[table] | _FOREIGN[table]
    if name not in known:
        raise InputError(
            "; ".join([f"{where}: unknown {table} {quote(name)}", suggest(name, sorted(known)), *problems])
        )
    return known[name]


def _register(table: str, function: F, option: object = None) -> F:
    native = function.__module__.startswith("tilewright.")
    (NATIVE if native else _FOREIGN)[table][function.__name__.lower()] = Ability(function, option, native)
    return function


@cache
def _load_installed() -> list[str]:
    """Returns what could not be loaded."""
    problems = []
    for point in sorted(entry_points(group="tilewright.words"), key=lambda point: point.name):
        try:
            point.load()
        except Exception as error:  # another package's code: it matters only if one of its names is asked for
            problems.append(f"{point.value} could not be loaded: {error!r}")
    return problems
