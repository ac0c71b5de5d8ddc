"""The script language that writes input down."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from tilewright.core.errors import InputError, quote, suggest
from tilewright.core.geometry import Cell
from tilewright.core.input import RESERVED, RESTART, UNDO, WAIT, Input

MAX_TICKS = 10_000_000
"""The longest script: 46 hours of real-time play."""


class Step(NamedTuple):
    """One word of a script: an input, then `then` for the rest of its ticks."""

    first: Input
    then: Input
    ticks: int


class Controls(NamedTuple):
    """What a game takes beyond one player's plain actions."""

    on_cell: Sequence[str] = ()
    between_cells: Sequence[str] = ()
    players: int = 1
    size: tuple[int, int] = (0, 0)
    """Wide and high enough for each of the level's maps."""
    values: Mapping[str, Sequence[str]] = {}
    """The actions that carry a value, each with its values if the game lists them."""


_PLAIN = Controls()
_KEY = re.compile(r"(~?)(?:([0-9]{1,9}):)?(~?)([^@=]*)(?:=([^@]*))?(?:@(.*))?")
_VALUE = re.compile(r"[\w-]{1,64}")
_WHOLE_NUMBER = re.compile(r"-?[0-9]+")
_CELL = re.compile(r"(-?[0-9]{1,9}),(-?[0-9]{1,9})")


def parse(
    script: str, actions: Sequence[str], *, turn_based: bool, source: str = "script", controls: Controls = _PLAIN
) -> list[Step]:
    steps, total = [], 0
    for number, word in enumerate(script.lower().split(), 1):
        where = f"{source}: step {number}, {quote(word)}"
        keys, star, count = word.partition("*")
        if star and not re.fullmatch("0*[1-9][0-9]*", count):
            raise InputError(f"{where}: after * comes a count of 1 or more, as in left*3")
        # Nine digits are past the limit already, so a count of any length is refused without being converted.
        ticks = int(count.lstrip("0")[:9]) if star else 1
        total = total + ticks
        if total > MAX_TICKS:
            raise InputError(f"{where}: the script is longer than the limit of {MAX_TICKS:,} ticks")
        first = _input(keys, actions, controls, where)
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
    return (
        first
        if turn_based or first in (UNDO, RESTART)
        else Input.together([part._replace(pressed=()) for part in first.parts])
    )


def _input(keys: str, actions: Sequence[str], controls: Controls, where: str) -> Input:
    if keys in RESERVED:
        return WAIT if keys == "wait" else Input.press(keys)
    is_new: list[dict[str, bool]] = [{} for _ in range(controls.players)]
    parts = [WAIT] * controls.players
    for key in keys.split("+"):
        match = _KEY.fullmatch(key)
        assert match
        going_on, player, name = match[1] or match[3], int(match[2] or 1), match[4]
        if name in RESERVED:
            raise InputError(f"{where}: {name} is a step of its own, with no + or ~")
        if name not in actions:
            raise InputError(f"{where}: unknown action {quote(name)}; {suggest(name, (*actions, *RESERVED))}")
        if not 1 <= player <= controls.players:
            raise InputError(f"{where}: there is no player {player}; this game has {controls.players}, counted from 1")
        is_new[player - 1][name] = not going_on
        parts[player - 1] = _with_cells(parts[player - 1], name, _cells(name, match[6], controls, where), where)
        parts[player - 1] = _with_value(parts[player - 1], name, _value(name, match[5], controls, where), where)
    return Input.together(
        [
            part._replace(pressed=tuple(name for name, new in own.items() if new), held=tuple(own))
            for part, own in zip(parts, is_new, strict=True)
        ]
    )


def _with_cells(part: Input, name: str, cells: list[Cell], where: str) -> Input:
    if cells and part.aimed:
        raise InputError(f"{where}: a player acts on one cell in a tick; make two steps of it")
    return part._replace(cell=cells[0], to_cell=cells[1] if len(cells) > 1 else None, aimed=name) if cells else part


def _with_value(part: Input, name: str, value: str | None, where: str) -> Input:
    if value and part.valued:
        raise InputError(f"{where}: a player gives one value in a tick; make two steps of it")
    return part._replace(value=value, valued=name) if value else part


def _value(name: str, text: str | None, controls: Controls, where: str) -> str | None:
    if name not in controls.values:
        if text is not None:
            raise InputError(f"{where}: {quote(name)} takes no value; write it with no =")
        return None
    listed = controls.values[name]
    if text is None or not _VALUE.fullmatch(text):
        example = f"{name}={listed[0] if listed else 3}"
        raise InputError(
            f"{where}: {quote(name)} carries a word or a whole number of up to 64 characters, as in {example}"
        )
    value = str(int(text)) if _WHOLE_NUMBER.fullmatch(text) else text
    if listed and value not in listed:
        raise InputError(f"{where}: {quote(name)} has no value {quote(value)}; {suggest(value, listed)}")
    return value


def _cells(name: str, place: str | None, controls: Controls, where: str) -> list[Cell]:
    wanted = 2 if name in controls.between_cells else int(name in controls.on_cell)
    found = [] if place is None else [_CELL.fullmatch(text) for text in place.split(":")]
    if len(found) != wanted or not all(found):
        form = (
            f"takes no cell; write {name}",
            f"is on a cell, as in {name}@3,4",
            f"is between cells, as in {name}@1,1:2,1",
        )
        raise InputError(f"{where}: {quote(name)} {form[wanted]}")
    cells = [(int(match[1]), int(match[2])) for match in found if match]
    if not all(0 <= x < controls.size[0] and 0 <= y < controls.size[1] for x, y in cells):
        raise InputError(f"{where}: the board's cells go from 0,0 to {controls.size[0] - 1},{controls.size[1] - 1}")
    return cells
