"""Sokoban collections as text, XSB and SOK: finds the boards among the notes, each whole or not at all."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from tilewright.core.errors import InputError, warn
from tilewright_tools.importers.sokoban import (
    BOXES,
    GOALS,
    PLAYERS,
    STRAY,
    count,
    is_closed,
    level_of,
    rows_of,
    stray_error,
)
from tilewright_tools.importers.xsb_titles import titles

_BEGINS_AS_A_ROW = re.compile(r"[-_ 0-9(]*#")
_OTHER_GAME = re.compile(r"\W*game\s*:\s*(\w+oban)\s*", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    text: str
    rows: list[str] | None
    """The line's rows, or None unless it could be part of a board."""


def read_xsb(text: str, source: str) -> list[dict[str, Any]]:
    texts = [line.replace("\xa0", " ").expandtabs().rstrip() for line in text.split("\n")]
    lines = [
        Line(at, line, rows_of(line, f"{source}: line {at}") if line else None) for at, line in enumerate(texts, 1)
    ]
    for line in lines:
        game = _OTHER_GAME.fullmatch(line.text)
        if game and game[1].lower() != "sokoban":
            raise InputError(f"{source}: line {line.number}: this is {game[1]}, and only Sokoban can be imported")
    boards = [
        board
        for is_block, block in groupby(lines, lambda line: bool(line.rows or _BEGINS_AS_A_ROW.match(line.text)))
        if is_block
        for board in _boards(list(block), source)
    ]
    taken = {line.number for board in boards for line in board}
    for board in boards:
        if not is_closed(_rows(board)):
            _refuse_if_cut(board, lines, taken, source)
    edges = zip([0, *(board[-1].number for board in boards)], [*(board[0].number for board in boards), 0], strict=True)
    gaps = [[line.strip() for line in texts[start : end - 1 if end else None]] for start, end in edges]
    return [
        level_of(_rows(board), title or str(number), f"{source}: line {board[0].number}")
        for number, (board, title) in enumerate(zip(boards, titles(gaps), strict=True), 1)
    ]


def _rows(lines: Sequence[Line]) -> list[str]:
    return [row for line in lines for row in line.rows or ()]


def _boards(block: list[Line], source: str) -> Iterator[list[Line]]:
    """In lines that all look like rows. Those with no wall, or with a stray character, may be part of none."""
    widest = max((len(line.text) for line in block if line.text.strip("*")), default=0)

    def is_walled(line: Line) -> bool:
        """Boxes on goals may serve as walls, but a line of stars that is wider than the board is a ruled line."""
        return count(line.rows or (), "#*") > 0 and len(line.text) <= widest

    pieces = [list(run) for walled, run in groupby(block, is_walled) if walled]
    if len([piece for piece in pieces if count(_rows(piece), PLAYERS)]) < 2 and pieces:
        pieces = [[line for line in block if pieces[0][0].number <= line.number <= pieces[-1][-1].number]]
    boards = [piece for piece in pieces if _is_board(_rows(piece))]
    for line in block:
        # A banner has words between its walls, and a row with a slip in it has things.
        inside = any(board[0].number < line.number < board[-1].number for board in boards)
        if line.rows is None and (inside or (not boards and "$" in line.text and len(STRAY.findall(line.text)) < 4)):
            raise stray_error(line.text, f"{source}: line {line.number}")
    yield from boards


def _refuse_if_cut(board: list[Line], lines: list[Line], taken: set[int], source: str) -> None:
    """A board whose walls have a gap is let through only if nothing near it looks like the rest of it."""
    first, last = board[0].number, board[-1].number
    for near in (lines[last : last + 3], lines[max(0, first - 4) : first - 1][::-1]):
        rest = [line for line in near if line.number not in taken and line.text.count("#") > 1]
        if rest:
            culprit = next((line for line in near if line.text), near[0])
            if culprit.rows is None:
                raise stray_error(culprit.text, f"{source}: line {culprit.number}")
        if rest:
            raise InputError(
                f"{source}: line {near[0].number}: this line cuts a level in two; fill it with -, or remove it"
            )
    warn(f"{source}: line {first}: the level that begins here has a gap in its walls; the edge of the map closes it")


def _is_board(rows: list[str]) -> bool:
    """A piece with no player is still a board if it has walls and boxes, and is then refused with that cause."""
    has_player = count(rows, PLAYERS) > 0
    return has_player or (len(rows) > 1 and count(rows, BOXES + GOALS) > 0 and count(rows, "#") > 0)
