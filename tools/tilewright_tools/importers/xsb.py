"""Sokoban collections in the XSB format."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from tilewright.errors import InputError

LEGEND = {"#": "wall", "@": "lele", "$": "box", "o": "spot", "*": ["spot", "box"], "+": ["spot", "lele"]}
RULES = ["lele is you", "wall is stop", "box is push", "box is cargo", "spot is goal"]

_TO_OURS = str.maketrans(". -_", "o...")
_MAP_ROW = re.compile(r"[-_ ]*[#*][-_ #@+$*.]*")
_NAMES = (r"title\s*:\s*(.+)", r"""['"\u2018\u201c](.+)['"\u2019\u201d]""", r";+\s*(\w.*)")
"""The ways to name a level, the surest first."""


def read_xsb(text: str, source: str) -> list[dict[str, Any]]:
    lines = [line.replace("\xa0", " ").expandtabs().rstrip() for line in text.split("\n")]
    maps: list[tuple[int, list[str]]] = []
    gaps: list[list[str]] = [[]]
    for is_map, group in groupby(enumerate(lines, 1), lambda line: _is_row(line[1])):
        numbers, rows = zip(*group, strict=True)
        if is_map and set("".join(rows)) & set("@+$*.") and (len(rows) > 1 or set(rows[0]) & set("@+")):
            maps.append((numbers[0], list(rows)))
            gaps.append([])
        else:  # a ruled line or a banner is no map
            gaps[-1] += [row.strip() for row in rows]
    _refuse_broken_rows(lines, source)
    titles = _titles(gaps)
    return [
        _level(rows, title or str(number), f"{source}: line {line}")
        for number, ((line, rows), title) in enumerate(zip(maps, titles, strict=True), 1)
    ]


def _is_row(line: str) -> bool:
    return "#" in line and bool(_MAP_ROW.fullmatch(line))


def _refuse_broken_rows(lines: Sequence[str], source: str) -> None:
    """A row with a stray character would otherwise cut its level in two without a word."""
    for number, (above, line, below) in enumerate(zip(lines, lines[1:], lines[2:], strict=False), 2):
        if _is_row(above) and _is_row(below) and re.fullmatch(r"\s*#.*#", line) and not _is_row(line):
            stray = next(mark for mark in line if mark not in "-_ #@+$*.")
            raise InputError(f"{source}: line {number}, column {line.index(stray) + 1}: {stray!r} is no part of a map")


def _titles(gaps: Sequence[list[str]]) -> list[str]:
    """A name belongs to the map after it, unless it sits right under a map and apart from the next."""
    heads, tails = [gaps[0]], []
    for index, gap in enumerate(gaps[1:], 1):
        if index == len(gaps) - 1:
            cut = len(gap)
        elif "" in gap:
            cut = gap.index("")
        else:
            cut = 0 if _name(gaps[0]) else len(gap)
        tails.append(gap[:cut])
        heads.append(gap[cut:])
    return [
        _name(tail, _NAMES[:1]) or _name(_last_paragraph(head)) or _name(tail)
        for head, tail in zip(heads, tails, strict=False)
    ]


def _last_paragraph(lines: list[str]) -> list[str]:
    """That names something: those before it are about the collection."""
    paragraphs = [list(group) for filled, group in groupby(lines, bool) if filled]
    return next((paragraph for paragraph in reversed(paragraphs) if _name(paragraph)), [])


def _name(lines: Sequence[str], ways: Sequence[str] = _NAMES) -> str:
    found = (re.fullmatch(way, line, re.IGNORECASE) for way in ways for line in lines)
    return next((match[1].strip() for match in found if match), "")


def _level(rows: list[str], title: str, where: str) -> dict[str, Any]:
    marks = "".join(rows)
    for what, any_of in (("player (@ or +)", "@+"), ("goal (. * or +)", ".*+"), ("box ($ or *)", "$*")):
        if not set(marks) & set(any_of):
            raise InputError(f"{where}: the level that begins here has no {what}")
    indent = min(len(row) - len(row.lstrip("-_ ")) for row in rows)
    ours = [row[indent:].rstrip("-_ ").translate(_TO_OURS) for row in rows]
    return {
        "game": "words",
        "title": title,
        "settings": {"push_limit": 1},
        "rules": RULES,
        "legend": {mark: name for mark, name in LEGEND.items() if any(mark in row for row in ours)},
        "map": [row.ljust(max(map(len, ours)), ".") for row in ours],
    }
