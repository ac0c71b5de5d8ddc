"""The script language that writes input down."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from tilewright.core.input import RESERVED, RESTART, UNDO, WAIT, Input
from tilewright.errors import InputError, quote, suggest

MAX_TICKS = 10_000_000
"""The longest script: 46 hours of real-time play."""


class Step(NamedTuple):
    """One word of a script: an input, then `then` for the rest of its ticks."""

    first: Input
    then: Input
    ticks: int


def parse(script: str, actions: Sequence[str], *, turn_based: bool, source: str = "script") -> list[Step]:
    steps, total = [], 0
    for number, word in enumerate(script.lower().split(), 1):
        where = f"{source}: step {number}, {quote(word)}"
        keys, star, count = word.partition("*")
        if star and not re.fullmatch("0*[1-9][0-9]*", count):
            raise InputError(f"{where}: after * comes a count of 1 or more, as in left*3")
        # Nine digits are past the limit already, so a count of any length is refused without being converted.
        ticks = int(count.lstrip("0")[:9]) if star else 1
        if (total := total + ticks) > MAX_TICKS:
            raise InputError(f"{where}: the script is longer than the limit of {MAX_TICKS:,} ticks")
        first = _input(keys, actions, where)
        steps.append(Step(first, _continued(first, turn_based), ticks))
    return steps


def inputs(steps: Iterable[Step]) -> Iterator[Input]:
    """One input for each tick."""
    for first, then, ticks in steps:
        yield first
        yield from repeat(then, ticks - 1)


class ScriptWriter:
    """Writes inputs down as the shortest script that `parse` turns back into them."""

    def __init__(self, *, turn_based: bool, earlier: str = "") -> None:
        self._turn_based = turn_based
        self._text = bytearray(earlier.encode())  # a few bytes a key press, however long the game runs
        self._first = self._then = WAIT
        self._ticks = 0

    def add(self, given: Input) -> None:
        if given == self._then:
            self._ticks += 1
        else:
            self._text += self._open_step().encode()
            self._first, self._then, self._ticks = given, _continued(given, self._turn_based), 1

    def __str__(self) -> str:
        return (self._text.decode() + self._open_step()).strip()

    def _open_step(self) -> str:
        if not self._ticks:
            return ""
        return _written(self._first) if self._ticks == 1 else f"{_written(self._first)}*{self._ticks}"


@lru_cache(maxsize=1024)
def _written(given: Input) -> str:
    return f" {given}"


@lru_cache(maxsize=1024)
def _continued(first: Input, turn_based: bool) -> Input:
    return first if turn_based or first in (UNDO, RESTART) else Input((), first.held)


def _input(keys: str, actions: Sequence[str], where: str) -> Input:
    if keys in RESERVED:
        return WAIT if keys == "wait" else Input.press(keys)
    is_new: dict[str, bool] = {}
    for key in keys.split("+"):
        name = key.removeprefix("~")
        if name in RESERVED:
            raise InputError(f"{where}: {name} is a step of its own, with no + or ~")
        if name not in actions:
            raise InputError(f"{where}: unknown action {quote(name)}; {suggest(name, (*actions, *RESERVED))}")
        is_new[name] = name == key
    return Input(tuple(name for name, new in is_new.items() if new), tuple(is_new))
