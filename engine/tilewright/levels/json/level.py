"""The JSON level format."""

import json
import string
from array import array
from collections.abc import Mapping
from itertools import chain, count, repeat
from pathlib import Path
from typing import Any

import msgspec

from tilewright.core.errors import InputError, complain, quote, suggest
from tilewright.core.files.documents import typed
from tilewright.core.files.root import Root, composed
from tilewright.core.files.text import as_text
from tilewright.core.geometry import GRIDS, SQUARE
from tilewright.core.maps import MAIN, MAX_SIDE
from tilewright.core.values import lower_keys, plain
from tilewright.levels.limits import MAX_MAPS, Room, check_room
from tilewright.levels.model import Level, Map, Placed, cell_place

EMPTY = ". "
_MARKS = "#=+*%&@$!?~^" + string.digits + string.ascii_letters


class LevelFile(msgspec.Struct, kw_only=True, omit_defaults=True):
    format: int = 1
    game: str | int  # 2048 is easily written without its quotes
    title: str = ""
    about: str = ""
    hints: list[str] = []
    needs: list[str] = []
    seed: int | None = None
    settings: dict[str, Any] = {}
    rules: list[str] = []
    packs: list[str] = []
    words: dict[str, Any] = {}
    plugins: dict[str, dict[str, Any]] = {}
    grid: str = SQUARE.name
    legend: dict[str, Any] = {}
    map: list[str | list[Any]] = []
    maps: dict[str, str | dict[str, Any]] = {}
    scenery: str = ""
    scenery_at: tuple[int, int] = (0, 0)
    solutions: list[str] = []


class MapEntry(msgspec.Struct, kw_only=True, omit_defaults=True):
    legend: dict[str, Any] = {}
    map: list[str | list[Any]]
    scenery: str = ""
    scenery_at: tuple[int, int] = (0, 0)


def level_document(level: Level) -> dict[str, Any]:
    """Any level in the JSON format, as saves and replays carry it."""
    if level.written is not None:
        return dict(level.written)
    legend, rows = legend_and_rows(level.map, {}) if level.map else ({}, [])
    file = LevelFile(
        game=level.game,
        title=level.title,
        about=level.about,
        hints=list(level.hints),
        needs=list(level.needs),
        scenery=level.scenery,
        seed=level.seed,
        settings=dict(level.settings),
        rules=list(level.rules),
        packs=list(level.packs),
        words=dict(level.words),
        plugins={name: dict(keys) for name, keys in level.plugins.items()},
        grid=level.grid,
        legend=legend,
        map=list(rows),
        maps=dict(level.map_sources),
        solutions=list(level.solutions),
    )
    if (level.scenery or level.tiled) and any(level.scenery_at):
        file.scenery_at = level.scenery_at
    return {"format": file.format, **msgspec.to_builtins(file)}


def map_entry(board: Map) -> dict[str, Any]:
    """A map in the form in which a level's `maps` holds it in place."""
    legend, rows = legend_and_rows(board, {})
    return {"legend": legend, "map": rows}


def legend_and_rows(board: Map, earlier: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """A character for each distinct cell: the one that it had in an `earlier` legend, or else its initial if free."""
    legend, marks = dict(earlier), {(0,) * len(board.layers): EMPTY[0]}
    by_content = {_content(cell): mark for mark, cell in earlier.items()}
    spare = (mark for mark in chain(_MARKS, map(chr, count(0x20000))) if mark not in legend)

    def mark_for(entries: tuple[int, ...]) -> str:
        things = [board.palette[entry - 1] for entry in entries if entry]
        names = [{"name": thing.name, **thing.properties} if thing.properties else thing.name for thing in things]
        cell = names[0] if len(names) == 1 else names
        content = _content(cell)
        if content not in by_content:
            kind, _, word = things[-1].name.rpartition(":")
            initial = word[:1].upper() if kind else word[:1]
            mark = initial if initial.isascii() and initial.isalnum() and initial not in legend else next(spare)
            by_content[content], legend[mark] = mark, cell
        marks[entries] = by_content[content]
        return marks[entries]

    cells = zip(*board.layers, strict=True) if board.layers else repeat((), board.width * board.height)
    text = "".join([marks.get(entries) or mark_for(entries) for entries in cells])
    return legend, [text[at : at + board.width] for at in range(0, len(text), board.width)]


def _content(cell: Any) -> str:
    """The same for two cells that are read alike: names and keys ignore letter case, and values do not."""
    things = [
        thing if isinstance(thing, dict) else {"name": thing} for thing in (cell if isinstance(cell, list) else [cell])
    ]
    keyed = [{key.lower(): value for key, value in thing.items()} for thing in things]
    return json.dumps([thing | {"name": str(thing.get("name")).lower()} for thing in keyed], sort_keys=True)


def level_text(document: Mapping[str, Any]) -> str:
    """A level as a file that is pleasant to edit: a line for each key, and for each row of the map."""
    lines = []
    for key, value in {"format": LevelFile(game="").format, **document}.items():
        text = json.dumps(value, ensure_ascii=False)
        if key == "map" or (len(text) > 100 and isinstance(value, dict)):
            items = (
                [f"{json.dumps(name, ensure_ascii=False)}: " for name in value]
                if isinstance(value, dict)
                else [""] * len(value)
            )
            parts = value.values() if isinstance(value, dict) else value
            rows = (
                f"    {item}{json.dumps(part, ensure_ascii=False)}" for item, part in zip(items, parts, strict=True)
            )
            text = "\n".join([text[0], ",\n".join(rows), f"  {text[-1]}"])
        lines.append(f'  "{key}": {text}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def level_from(
    document: object, *, name: str, source: str, folder: Path | None = None, root: Root | None = None
) -> Level:
    """With no `root`, the level is the player's own."""
    file, name = typed(plain(document, source), LevelFile, source), as_text(name)
    root = root or Root(folder or Path())
    return Level(
        root=root,
        name=name,
        source=source,
        folder=folder,
        game=str(file.game).strip().lower(),
        title=file.title or name,
        about=file.about,
        hints=tuple(file.hints),
        needs=tuple(file.needs),
        scenery=file.scenery,
        scenery_at=file.scenery_at,
        seed=file.seed,
        settings=file.settings,
        rules=tuple(file.rules),
        words=file.words,
        plugins=lower_keys(file.plugins, f"{source}: plugins"),
        packs=tuple(file.packs),
        grid=_grid_named(file.grid, source),
        map=_MapReader(file, source).read() if file.map else None,
        maps=_maps_in_place(file, source, folder, root),
        map_sources=file.maps,
        solutions=tuple(file.solutions),
        written={"format": file.format, **msgspec.to_builtins(file)},
    )


def _grid_named(text: str, source: str) -> str:
    name = text.strip().lower()
    if name not in GRIDS:
        raise InputError(f"{source}: grid: there is no grid {quote(text)}; {suggest(name, GRIDS)}")
    return name


def _named(maps: dict[str, Any], source: str) -> dict[str, Any]:
    if len(maps) > MAX_MAPS:
        raise InputError(f"{source}: maps: there are more than the limit of {MAX_MAPS}")
    if MAIN in maps:
        raise InputError(f'{source}: maps: "{MAIN}" is the name of the level\'s own map; choose another')
    return maps


def _maps_in_place(level: LevelFile, source: str, folder: Path | None, root: Root) -> dict[str, Level]:
    """The further maps that are written out in the level. Their size is judged before any is read."""
    files = {
        name: typed(entry, MapEntry, f"{source}: map {quote(name)}")
        for name, entry in _named(level.maps, source).items()
        if isinstance(entry, dict)
    }
    room = Room(f"{source}: maps")
    for file in files.values():
        room.take(cells=len(file.map) * max(map(len, file.map), default=0))
    maps, room = {}, Room(f"{source}: maps")
    for name, file in files.items():
        document = {"game": "", **msgspec.to_builtins(file)}
        maps[name] = level_from(document, name=name, source=f"{source}: map {quote(name)}", folder=folder, root=root)
        board = maps[name].map
        room.take(cells=board.cells if board else 0)
    return maps


class _MapReader:
    """Turns the legend and the rows into layers."""

    def __init__(self, file: LevelFile, source: str) -> None:
        self.source = source
        self.rows = [composed(row) if isinstance(row, str) else row for row in file.map]
        self.width, self.height = max(map(len, self.rows)), len(self.rows)
        self.palette: list[Placed] = []
        self.entries: dict[str, int] = {}
        self.layers: list[array[int]] = []
        self.legend: dict[str, list[int]] = {mark: [] for mark in EMPTY}
        for key, cell in file.legend.items():
            mark, where = composed(key), f"{source}: legend {quote(key)}"
            if len(mark) != 1:
                complain(f"{where}: a legend's key is one character; choose a shorter one")
            self.legend[mark] = self._cell(cell, where)
            if mark in EMPTY and self.legend[mark]:
                complain(f"{where}: this character is always an empty cell; choose another")

    def read(self) -> Map:
        if not self.width:
            raise InputError(f"{self.source}: map: every row is empty; write . for an empty cell")
        if max(self.width, self.height) > MAX_SIDE:
            size = f"{self.width} x {self.height}"
            raise InputError(f"{self.source}: map: {size} is past the limit of {MAX_SIDE} cells a side")
        check_room(f"{self.source}: map", 0, 0, sum(map(_filled, self.rows)))
        for y, row in enumerate(self.rows):
            if not _filled(row):
                continue
            if isinstance(row, str) and self.legend.keys() >= set(row):
                self._read_marks(row, y)
            else:
                self._read_cells(row, y)
        return Map(self.width, self.height, tuple(self.palette), tuple(self.layers))

    def _read_marks(self, row: str, y: int) -> None:
        """A whole row at a time, so that even a map at the limit is read, or refused, in a moment."""
        stacks, start = {mark: self.legend[mark] for mark in set(row)}, y * self.width
        tallest = max(stacks, key=lambda mark: (len(stacks[mark]), mark))
        for depth in range(len(stacks[tallest])):
            entries = {mark: stack[depth] if depth < len(stack) else 0 for mark, stack in stacks.items()}
            layer = self._layer(depth, row.index(tallest), y)
            layer[start : start + len(row)] = array("I", map(entries.__getitem__, row))

    def _read_cells(self, row: str | list[Any], y: int) -> None:
        for x, cell in enumerate(row):
            if not isinstance(row, str):
                entries = self._cell(cell, cell_place(self.source, x, y))
            elif cell in self.legend:
                entries = self.legend[cell]
            else:
                complain(f"{cell_place(self.source, x, y)}: {quote(cell)} is not in the legend; add it there")
                continue
            for depth, entry in enumerate(entries):
                self._layer(depth, x, y)[y * self.width + x] = entry

    def _layer(self, depth: int, x: int, y: int) -> "array[int]":
        if depth == len(self.layers):
            check_room(cell_place(self.source, x, y), self.width * self.height, depth + 1, 0)
            self.layers.append(array("I", [0]) * (self.width * self.height))
        return self.layers[depth]

    def _cell(self, cell: object, where: str) -> list[int]:
        things = cell if isinstance(cell, list) else [cell]
        entries = [self._entry(thing, where) for thing in things if thing not in (None, "", *EMPTY)]
        return list(filter(None, entries))

    def _entry(self, thing: object, where: str) -> int:
        key = repr(thing)
        if key not in self.entries:
            properties = lower_keys(thing, where) if isinstance(thing, dict) else {"name": thing}
            name = properties.pop("name", None)
            if not isinstance(name, str):
                complain(
                    f'{where}: {quote(thing)} names no thing; write a name such as "wall" or "tile:2", '
                    'or an object with a "name"'
                )
                return 0
            self.palette.append(Placed(composed(name).strip().lower(), properties))
            self.entries[key] = len(self.palette)
        return self.entries[key]


def _filled(row: str | list[Any]) -> int:
    blanks = sum(map(row.count, EMPTY)) + (row.count(None) + row.count([]) if isinstance(row, list) else 0)
    return len(row) - blanks
