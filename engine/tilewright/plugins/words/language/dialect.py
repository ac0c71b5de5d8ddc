"""A dialect: the order of a turn, the rules on which word games differ, and the words that it defines anew."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec

from tilewright.core.files.documents import read_document
from tilewright.plugins.words.language.meaning import Say

DialectName = Literal["standard", "baba"]


class Meeting(msgspec.Struct, kw_only=True, frozen=True):
    """What an obstacle with one trait does to a mover with another."""

    priority: float
    say: Say
    mover: str = ""
    obstacle: str = ""
    same_height: bool = False


class Dialect(msgspec.Struct, kw_only=True):
    format: int = 1
    start: list[str]
    turn: list[str]
    """Each entry is a phase, or a trait that has a function."""
    meetings: list[Meeting]
    ties: Literal["rows", "columns"] = "rows"
    """The order of the board, which settles every tie."""
    steps_together: bool = False
    """All of a phase's steps are booked against the unchanged board. Otherwise one by one, the front first."""
    moved_things_turn: bool = False
    last_belt_wins: bool = False
    rules_add_up: bool = False
    fresh_conditions: bool = False
    """Conditions are judged after every change, and not only when the sentences are read."""
    joint_conditions: bool = False
    """ON A AND B is one condition, in which each noun needs a thing of its own."""
    always_can_be_denied: bool = False
    self_denial_removes: bool = False
    new_things_change: bool = True
    letters_spell: list[str] | None = None
    """If given, the only ones of the engine's own words that letters spell, but for those on the map."""
    words: dict[str, Any] = {}


@cache
def dialect_named(name: DialectName = "standard") -> Dialect:
    return read_document(Path(__file__).with_name("dialects") / f"{name}.json", Dialect)
