"""Pieces and their kicks, from data."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec

from tilewright import read_document

Cell = tuple[int, int]
Kicks = Mapping[tuple[int, int], tuple[Cell, ...]]

STATES = "0R2L"
LARGEST_BOX = 8
MOST_SHAPES = 64

_Step = Annotated[int, msgspec.Meta(ge=-LARGEST_BOX, le=LARGEST_BOX)]
_Table = dict[str, Annotated[list[tuple[_Step, _Step]], msgspec.Meta(min_length=1, max_length=32)]]
_TURNS = {
    f"{STATES[start]}>{STATES[(start + by) % 4]}": (start, (start + by) % 4) for start in range(4) for by in (1, 3, 2)
}


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    rows: list[str]
    color: str = "#9aa5c4"
    kicks: str = "standard"
    spins: bool = False


class _File(msgspec.Struct):
    pieces: dict[str, Any]
    kicks: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Shape:
    letter: str
    side: int
    """The side of the square box that the shape turns in."""
    states: tuple[tuple[Cell, ...], ...]
    """The shape's cells in that box, after 0 to 3 clockwise turns."""
    kicks: Kicks
    """Offsets by (from, to), with y down as on the board."""
    color: str
    spins: bool

    def entry(self, width: int) -> list[Cell]:
        """Where it appears: centred, rounding left, and just above the visible field."""
        xs, bottom = [x for x, _ in self.states[0]], max(y for _, y in self.states[0])
        left = (width - (max(xs) - min(xs) + 1)) // 2 - min(xs)
        return [(left + x, y - bottom - 1) for x, y in self.states[0]]

    def origin(self, cells: list[Cell], state: int) -> Cell:
        """The top left of the box, for a piece in these cells."""
        (x, y), (dx, dy) = min(cells), min(self.states[state])
        return x - dx, y - dy


def read_shapes(pieces: Mapping[str, Any], kicks: Mapping[str, Any]) -> dict[str, Shape]:
    """A level's own pieces, or with none the standard seven. Bad data raises ValueError."""
    if len(pieces) > MOST_SHAPES:
        raise ValueError(f'setting "pieces": {len(pieces)} pieces are past the limit of {MOST_SHAPES}')
    tables = {name.lower(): _kicks(name, table) for name, table in (*_standard().kicks.items(), *kicks.items())}
    shapes: dict[str, Shape] = {}
    for letter, entry in (pieces or _standard().pieces).items():
        if len(letter.upper()) != 1 or letter.upper() in shapes or letter.isspace():
            raise ValueError(f'setting "pieces": "{letter}": each piece is named by one character of its own')
        shapes[letter.upper()] = _shape(letter.upper(), entry, tables)
    return dict(sorted(shapes.items()))  # the bag's order must not hang on the order of keys in a file


@cache
def _standard() -> _File:
    return read_document(Path(__file__).with_name("standard.json"), _File)


def _shape(letter: str, given: object, tables: Mapping[str, Kicks]) -> Shape:
    where = f'setting "pieces": "{letter}"'
    entry: _Entry = _converted({"rows": given} if isinstance(given, list) else given, _Entry, where)
    side = max([len(entry.rows), *map(len, entry.rows)])
    if side > LARGEST_BOX or not re.fullmatch("[. ]*#[#. ]*", "".join(entry.rows)):
        raise ValueError(f"{where}: draw it with # and . in at most {LARGEST_BOX} rows of {LARGEST_BOX}")
    if entry.kicks.lower() not in tables:
        raise ValueError(f'{where}: there is no kick table "{entry.kicks}"; choose from {", ".join(tables)}')
    if not re.fullmatch("#[0-9a-fA-F]{6}", entry.color):
        raise ValueError(f'{where}: "{entry.color}" is not a colour; write one such as "#35d0ea"')
    states = [tuple((x, y) for y, row in enumerate(entry.rows) for x, mark in enumerate(row) if mark == "#")]
    for _ in range(3):
        states.append(tuple((side - 1 - y, x) for x, y in states[-1]))
    return Shape(letter, side, tuple(states), tables[entry.kicks.lower()], entry.color, entry.spins)


def _kicks(name: str, given: object) -> Kicks:
    where = f'setting "kicks": "{name}"'
    kicks: dict[tuple[int, int], tuple[Cell, ...]] = dict.fromkeys(_TURNS.values(), ((0, 0),))
    for turns, offsets in _converted(given, _Table, where).items():
        for turn in turns.upper().replace(",", " ").split():
            if turn not in _TURNS:
                raise ValueError(f'{where}: "{turn}" is not a turn; choose from {", ".join(_TURNS)}')
            kicks[_TURNS[turn]] = tuple((x, -y) for x, y in offsets)  # tables are written with y up
    return kicks


def _converted(given: object, kind: Any, where: str) -> Any:
    try:
        return msgspec.convert(given, kind)
    except msgspec.ValidationError as error:
        raise ValueError(f"{where}: {error}") from None
