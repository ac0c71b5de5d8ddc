"""The Keke AI Competition's JSON."""

from pathlib import Path
from typing import Any

from tilewright.core.errors import InputError, quote
from tilewright.core.files.documents import read_json
from tilewright.core.files.foreign import refuse_foreign
from tilewright.core.values import lower_keys, plain, whole

_NOUNS = {"b": "baba", "k": "keke", "f": "flag", "r": "rock", "w": "wall", "s": "skull", "l": "lava"}
_NOUNS |= {"g": "goop", "a": "grass", "o": "floor", "v": "love"}
_DIGITS = ("sink", "is", "you", "win", "kill", "push", "stop", "move", "hot", "melt")
LEGEND = {
    **_NOUNS,
    **{letter.upper(): f"word:{noun}" for letter, noun in _NOUNS.items()},
    **{str(digit): f"word:{word}" for digit, word in enumerate(_DIGITS)},
}
NEW_NOUNS = {"baba": "#f5f0ff", "keke": "#ff9a5c", "goop": "#4f8fe0", "floor": "#7d8499", "love": "#ff6fb5"}
"""The nouns that the standard pack lacks, each with a colour."""
STEPS = {"l": "left", "r": "right", "u": "up", "d": "down", "s": "wait"}
FRAME = "_"


def read_keke(path: Path) -> list[dict[str, Any]]:
    document = plain(read_json(path), str(path))
    refuse_foreign(path, document)
    entries = lower_keys(document, str(path)).get("levels") if isinstance(document, dict) else document
    if not isinstance(entries, list):
        raise InputError(f'{path}: has no list of "levels", so it is not a Keke collection')
    return [_level(entry, number, f"{path}: level {number}") for number, entry in enumerate(entries, 1)]


def script(letters: str, where: str = "solution") -> str:
    letters = "".join(letters.lower().split())
    for letter in letters:
        if letter not in STEPS:
            raise InputError(f"{where}: {quote(letter)} is not a move; they are {' '.join(STEPS)}")
    return " ".join(STEPS[letter] for letter in letters)


def _level(entry: object, number: int, where: str) -> dict[str, Any]:
    keys = lower_keys(entry, where) if isinstance(entry, dict) else {}
    if not isinstance(keys.get("ascii"), str):
        raise InputError(f'{where}: the key "ascii", with the map as text, is missing')
    rows = _unframed([row.rstrip().replace(" ", ".") for row in keys["ascii"].strip().splitlines()], where)
    legend = {mark: name for mark, name in LEGEND.items() if any(mark in row for row in rows)}
    used = {name.removeprefix("word:") for name in legend.values()}
    level = {
        "game": "words",
        "title": str(keys.get("name") or "").strip() or str(whole(keys.get("id")) or number),
        "words": {noun: {"kind": "noun", "color": color} for noun, color in NEW_NOUNS.items() if noun in used},
        "legend": legend,
        "map": rows,
    }
    solution = script(str(keys.get("solution") or ""), f"{where}: solution")
    if solution:
        level["solutions"] = [solution]
    return level


def _unframed(rows: list[str], where: str) -> list[str]:
    cells = [(y, row.removeprefix(FRAME).removesuffix(FRAME)) for y, row in enumerate(rows) if row.strip(FRAME)]
    for y, row in cells:
        for x, mark in enumerate(row):
            if mark != "." and mark not in LEGEND:
                column = x + 1 + rows[y].startswith(FRAME)
                raise InputError(
                    f"{where}: row {y + 1}, column {column}: {quote(mark)} stands for nothing inside a map"
                )
    if not cells:
        raise InputError(f"{where}: the map has no cells")
    return [row for _, row in cells]
