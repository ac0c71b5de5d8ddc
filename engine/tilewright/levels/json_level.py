"""The JSON level format."""

import json
import unicodedata
from array import array
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from tilewright.errors import InputError, quote
from tilewright.files.documents import lower_keys, plain, read_json, typed
from tilewright.levels.model import MAX_CELLS, MAX_SIDE, Level, Map, Placed, cell_place

EMPTY = ". "


class LevelFile(msgspec.Struct, kw_only=True, omit_defaults=True):
    format: int = 1
    game: str | int  # 2048 is easily written without its quotes
    title: str = ""
    about: str = ""
    seed: int | None = None
    settings: dict[str, Any] = {}
    rules: list[str] = []
    words: dict[str, Any] = {}
    legend: dict[str, Any] = {}
    map: list[str | list[Any]] = []
    solutions: list[str] = []


def read_level(path: Path) -> Level:
    return level_from(read_json(path), name=path.stem, source=str(path), folder=path.parent)


def level_text(document: Mapping[str, Any]) -> str:
    """A level as a file that is pleasant to edit: a line for each key, and for each row of the map."""
    lines = []
    for key, value in {"format": LevelFile(game="").format, **document}.items():
        text = json.dumps(value, ensure_ascii=False)
        if key == "map" or (len(text) > 100 and isinstance(value, dict)):
            items = [f"{quote(name)}: " for name in value] if isinstance(value, dict) else [""] * len(value)
            parts = value.values() if isinstance(value, dict) else value
            rows = (
                f"    {item}{json.dumps(part, ensure_ascii=False)}" for item, part in zip(items, parts, strict=True)
            )
            text = "\n".join([text[0], ",\n".join(rows), f"  {text[-1]}"])
        lines.append(f'  "{key}": {text}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def level_from(document: object, *, name: str, source: str, folder: Path | None = None) -> Level:
    file = typed(plain(document, source), LevelFile, source)
    return Level(
        name=name,
        source=source,
        folder=folder,
        game=str(file.game).strip().lower(),
        title=file.title or name,
        about=file.about,
        seed=file.seed,
        settings=file.settings,
        rules=tuple(file.rules),
        words=file.words,
        map=_MapReader(file, source).read() if file.map else None,
        solutions=tuple(file.solutions),
        document={"format": file.format, **msgspec.to_builtins(file)},
    )


class _MapReader:
    """Turns the legend and the rows into layers."""

    def __init__(self, file: LevelFile, source: str) -> None:
        self.source = source
        self.rows = [_composed(row) if isinstance(row, str) else row for row in file.map]
        self.width, self.height = max(map(len, self.rows)), len(self.rows)
        self.palette: list[Placed] = []
        self.entries: dict[str, int] = {}
        self.layers: list[array[int]] = []
        self.legend: dict[str, list[int]] = {mark: [] for mark in EMPTY}
        for key, cell in file.legend.items():
            mark, where = _composed(key), f"{source}: legend {quote(key)}"
            if len(mark) != 1:
                raise InputError(f"{where}: a legend's key is one character")
            self.legend[mark] = self._cell(cell, where)
            if mark in EMPTY and self.legend[mark]:
                raise InputError(f"{where}: this character is always an empty cell; choose another")

    def read(self) -> Map:
        if not self.width:
            raise InputError(f"{self.source}: map: every row is empty; write . for an empty cell")
        if max(self.width, self.height) > MAX_SIDE:
            size = f"{self.width} x {self.height}"
            raise InputError(f"{self.source}: map: {size} is past the limit of {MAX_SIDE} cells a side")
        for y, row in enumerate(self.rows):
            for x, cell in enumerate(row):
                if not isinstance(row, str):
                    entries = self._cell(cell, cell_place(self.source, x, y))
                elif cell in self.legend:
                    entries = self.legend[cell]
                else:
                    raise InputError(f"{cell_place(self.source, x, y)}: {quote(cell)} is not in the legend")
                for depth, entry in enumerate(entries):
                    self._layer(depth, x, y)[y * self.width + x] = entry
        return Map(self.width, self.height, tuple(self.palette), tuple(self.layers))

    def _layer(self, depth: int, x: int, y: int) -> "array[int]":
        if depth == len(self.layers):
            if (depth + 1) * self.width * self.height > MAX_CELLS:
                raise InputError(
                    f"{cell_place(self.source, x, y)}: {depth + 1} things in one cell take a map this size "
                    f"past the limit of {MAX_CELLS:,} cells over all layers"
                )
            self.layers.append(array("I", [0]) * (self.width * self.height))
        return self.layers[depth]

    def _cell(self, cell: object, where: str) -> list[int]:
        things = cell if isinstance(cell, list) else [cell]
        return [self._entry(thing, where) for thing in things if thing not in (None, "", *EMPTY)]

    def _entry(self, thing: object, where: str) -> int:
        key = repr(thing)
        if key not in self.entries:
            properties = lower_keys(thing, where) if isinstance(thing, dict) else {"name": thing}
            name = properties.pop("name", None)
            if not isinstance(name, str):
                raise InputError(
                    f'{where}: {quote(thing)} names no thing; write a name such as "wall" or "tile:2", '
                    'or an object with a "name"'
                )
            self.palette.append(Placed(_composed(name).strip().lower(), properties))
            self.entries[key] = len(self.palette)
        return self.entries[key]


def _composed(text: str) -> str:
    """An accented letter is one cell, even from an editor that saves it as two code points."""
    return unicodedata.normalize("NFC", text)
