"""One Sokoban board, whatever file it came from, as a level of Words."""

import re
from collections.abc import Sequence
from typing import Any

from tilewright.core.errors import InputError, counted, warn
from tilewright.core.maps import MAX_SIDE

LEGEND = {"#": "wall", "@": "lele", "$": "box", "o": "spot", "*": ["spot", "box"], "+": ["spot", "lele"]}
RULES = ["lele is you", "wall is stop", "box is push", "box is cargo", "spot is goal"]

PLAYERS, BOXES, GOALS = "@+", "$*", ".*+"
STRAY = re.compile(r"[^-_ #@+$*.pPbB0-9()|]")

_USUAL_MARKS = str.maketrans("-_pPbB", "  @+$*")
_COUNTED = re.compile(r"([0-9]+)([^0-9()])")
_GROUP = re.compile(r"([0-9]*)\(([^()]*)\)")
_LONGEST_LINE = 2**20


def rows_of(line: str, where: str) -> list[str] | None:
    """A line of a board, which may be run-length encoded (`4#|#2(-$)#`), with spaces for floor. None if it is none."""
    if STRAY.search(line) or re.search(r"[0-9]($|\))", line):
        return None
    length = len(line)

    def repeated(match: re.Match[str]) -> str:
        nonlocal length
        times = int(match[1][:9] or 1)
        length = length + (times - 1) * len(match[2])
        if length > _LONGEST_LINE or times > MAX_SIDE:
            raise InputError(f"{where}: a count takes the map past the limit of {MAX_SIDE} cells a side")
        return match[2] * times

    line = _COUNTED.sub(repeated, line) if "#" in line or "*" in line or not re.search("[0-9]", line) else "("
    for _ in range(8):
        line = _GROUP.sub(repeated, line)
    return None if re.search("[()]", line) else line.translate(_USUAL_MARKS).removesuffix("|").split("|")


def count(rows: Sequence[str], marks: str) -> int:
    return sum(row.count(mark) for row in rows for mark in marks)


def is_closed(rows: Sequence[str]) -> bool:
    """Whether it has a player, who cannot walk off it. A box on a goal may serve as a wall."""
    reached = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in PLAYERS]
    seen = set(reached)
    for x, y in reached:
        for across, down in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if not (0 <= down < len(rows) and 0 <= across < len(rows[down])):
                return False
            if rows[down][across] not in "#*" and (across, down) not in seen:
                seen.add((across, down))
                reached.append((across, down))
    return bool(reached)


def level_of(rows: Sequence[str], title: str, where: str) -> dict[str, Any]:
    chequers = {(x + y) % 2 for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != " "}
    if len(rows) > 1 and len(chequers) == 1:
        raise InputError(f"{where}: the level that begins here is Hexoban, with six-sided cells; ours have four")
    for what, marks in (("player (@ or +)", PLAYERS), ("goal (. * or +)", GOALS), ("box ($ or *)", BOXES)):
        if not count(rows, marks):
            raise InputError(f"{where}: the level that begins here has no {what}")
    goals = count(rows, GOALS)
    boxes = count(rows, BOXES)
    if goals != boxes:
        verdict = "so it cannot be won" if boxes < goals else "and is won when every goal has a box"
        warn(f"{where}: the level has {counted(goals, 'goal')}, {counted(boxes, 'box', 'boxes')}, {verdict}")
    indent = min(len(row) - len(row.lstrip()) for row in rows if row.strip())
    ours = [row[indent:].rstrip().replace(".", "o").replace(" ", ".") for row in rows]
    width = max(map(len, ours))
    return {
        "game": "words",
        "title": title,
        "settings": {"push_limit": 1},
        "rules": RULES,
        "legend": {mark: name for mark, name in LEGEND.items() if count(ours, mark)},
        "map": [row.ljust(width, ".") for row in ours],
    }


def stray_error(line: str, where: str) -> InputError:
    found = STRAY.search(line) or re.search("[0-9()]", line)
    assert found
    return InputError(f"{where}, column {found.start() + 1}: {found[0]!r} is no part of a map")
