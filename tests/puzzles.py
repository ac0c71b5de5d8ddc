"""Levels of Words from a line of text. Rows are apart by `/`, a word in capitals is a block, and `+` stacks."""

from pathlib import Path

import pytest

from tilewright import Session

CORPUS = Path(__file__).parents[2] / "shared" / "corpus"
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="needs the outside collections in ../shared/corpus")

_ARROWS = {"<": "left", "^": "up", "v": "down"}


def level(text, rules="", **keys):
    def thing(name):
        name, _, arrow = name.partition("@")
        return {"name": f"word:{name.lower()}" if name.isupper() else name, "facing": _ARROWS.get(arrow, "right")}

    rows = [
        [[thing(name) for name in cell.split("+") if name != "."] for cell in row.split()] for row in text.split("/")
    ]
    return {"game": "words", "rules": [rule for rule in rules.split(",") if rule], "map": rows, **keys}


def puzzle(text, rules="", script="", **keys):
    session = Session("words", level(text, rules, **keys))
    session.play(script)
    return session


def picture(session):
    def cell(x, y):
        names = sorted(map(session.world.name, session.world.at(x, y)))
        return "+".join(name[5:].upper() if name.startswith("word:") else name for name in names) or "."

    return " / ".join(" ".join(cell(x, y) for x in range(session.world.width)) for y in range(session.world.height))
