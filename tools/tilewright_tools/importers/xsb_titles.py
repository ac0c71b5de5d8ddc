"""Finds each board's title among the notes of a Sokoban collection."""

import re
from collections.abc import Sequence
from itertools import groupby

_STATED = r"\W*title\s*:\s*(.+)"
_WAYS = (_STATED, r"""['"\u2018\u201c](.+)['"\u2019\u201d]""", r";+\s*((?:level\s*)?#?[0-9]+)", r";+\s*(\w.*)")
"""The surest first."""
_NO_TITLE = re.compile(
    r"::.*|#+ \D*|[\W_]*|[lrud0-9()]{8,}|\W*(authors?|copyright|e-?mail|web ?site|homepage|url|date\b.*?|collection|set"
    r"|game|description|difficulty|(best |optimal )?(solution|moves|pushes)\b.*?)\s*:.*|\W*solution\b.*",
    re.IGNORECASE,
)


def titles(gaps: Sequence[list[str]]) -> list[str]:
    """From the lines before, between and after the boards.

    A name belongs to the board after it, unless it sits right under a board and apart from the next.
    """
    gaps = [_without_comments(gap) for gap in gaps]
    heads, tails = [gaps[0]], []
    for index, gap in enumerate(gaps[1:], 1):
        if index == len(gaps) - 1:
            cut = len(gap)
        elif "" in gap:
            cut = gap.index("")
        else:
            cut = 0 if _above(gaps[0]) else len(gap)
        tails.append(gap[:cut])
        heads.append(gap[cut:])
    return [
        _name(tail, [_STATED]) or _above(head) or _name(tail, _WAYS) for head, tail in zip(heads, tails, strict=False)
    ]


def _without_comments(gap: list[str]) -> list[str]:
    text = re.sub(r"(?ims)^comment:\s*$.*?^comment[-_ ]end:?$|^comment:[^\n]*", "::", "\n".join(gap))
    return text.split("\n") if gap else []


def _above(lines: list[str]) -> str:
    """In the last paragraph that names anything, since those before it are about the collection."""
    paragraphs = [list(group) for filled, group in groupby(lines, lambda line: bool(line.strip(";"))) if filled]
    for back, paragraph in enumerate(reversed(paragraphs)):
        rest = [line for line in paragraph if not _NO_TITLE.fullmatch(line)]
        name = _name(rest, _WAYS) or (rest[0] if len(rest) == 1 and not back else "")
        if name:
            return name
    return ""


def _name(lines: Sequence[str], ways: Sequence[str]) -> str:
    found = (re.fullmatch(way, line, re.IGNORECASE) for way in ways for line in lines if not _NO_TITLE.fullmatch(line))
    return next((match[1].strip() for match in found if match), "")
