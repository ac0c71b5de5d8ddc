"""The level being edited, and the changes that can be made to it."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from tilewright.components import FACINGS
from tilewright.core.settings import fields_of
from tilewright.errors import InputError, TilewrightError
from tilewright.levels.json_level import level_from
from tilewright.levels.model import Level, Map, Placed
from tilewright.session.game import Game
from tilewright.session.session import Session
from tilewright.session.setup import Setup

LARGEST_SIDE = 256
NEW_SIZE = (12, 8)

Cell = tuple[int, int]
Stack = tuple[Placed, ...]


class Version(NamedTuple):
    """Versions share the rows that did not change, so the history is cheap."""

    rows: tuple[tuple[Stack, ...], ...]
    settings: Mapping[str, Any]
    solutions: tuple[str, ...]


class Draft:
    def __init__(self, game: Game, path: Path, level: Level | None, words: Sequence[str]) -> None:
        self.game, self.path, self._words = game, path, words
        level = level or level_from({"game": game.name}, name=path.stem, source=str(path), folder=path.parent)
        self._fields = fields_of(game.settings)
        self.sized_by_settings = {"width", "height"} <= self._fields.keys()
        if level.map is None and not self.sized_by_settings:
            level = replace(level, map=Map(*NEW_SIZE, (), ()))
        self.first = Setup.of(game, level, words=words)
        width, height = self.first.size
        board = level.map or Map(width, height, (), ())
        if max(board.width, board.height) > LARGEST_SIDE:
            raise InputError(f"{path}: the editor takes maps of up to {LARGEST_SIDE} cells a side; use Tiled for this")
        self.now = self.saved = Version(_rows(board, width, height), self.first.level.settings, level.solutions)
        self.past: list[Version] = []
        self.future: list[Version] = []
        self._joining: bool | None = None

    @property
    def size(self) -> Cell:
        return len(self.now.rows[0]), len(self.now.rows)

    def at(self, cell: Cell) -> Stack:
        return self.now.rows[cell[1]][cell[0]]

    def level(self) -> Level:
        palette: list[Placed] = []
        entries: dict[int, int] = {}
        layers: list[array[int]] = []
        width, height = self.size
        for index, stack in enumerate(stack for row in self.now.rows for stack in row):
            for depth, thing in enumerate(stack):
                if depth == len(layers):
                    layers.append(array("I", [0]) * (width * height))
                if id(thing) not in entries:
                    palette.append(thing)
                    entries[id(thing)] = len(palette)
                layers[depth][index] = entries[id(thing)]
        board, now = Map(width, height, tuple(palette), tuple(layers)), self.now
        return replace(self.first.level, map=board, settings=now.settings, solutions=now.solutions, written=None)

    def setup(self) -> Setup:
        return Setup.of(self.game, self.level(), words=self._words)

    def winning_solutions(self) -> tuple[str, ...]:
        def wins(script: str) -> bool:
            try:
                (session := Session.from_setup(self.setup())).play(script)
            except TilewrightError:
                return False
            return session.status == "won"

        return tuple(filter(wins, self.now.solutions))

    # Changes

    def begin_stroke(self) -> None:
        """Changes from here to `end_stroke` are undone as one."""
        self._joining = False

    def end_stroke(self) -> None:
        self._joining = None

    def put(self, stacks: Mapping[Cell, Stack]) -> None:
        changed = {y: list(self.now.rows[y]) for _, y in stacks}
        for (x, y), stack in stacks.items():
            changed[y][x] = stack
        self._become(self.now._replace(rows=tuple(tuple(changed.get(y, row)) for y, row in enumerate(self.now.rows))))

    def paint(self, cells: Iterable[Cell], thing: Placed, *, on_top: bool) -> None:
        self.put(
            {cell: (*(old for old in self.at(cell) if on_top and old.name != thing.name), thing) for cell in cells}
        )

    def region(self, start: Cell) -> list[Cell]:
        """The cells that are joined to this one and hold the same."""
        (width, height), cells, seen = self.size, [start], {start}
        for x, y in cells:
            for near in ((x + way.dx, y + way.dy) for way in FACINGS.values()):
                if (
                    near not in seen
                    and 0 <= near[0] < width
                    and 0 <= near[1] < height
                    and self.at(near) == self.at(start)
                ):
                    seen.add(near)
                    cells.append(near)
        return cells

    def move(self, start: Cell, end: Cell) -> None:
        """The two cells change places, so that nothing is lost."""
        self.put({start: self.at(end), end: self.at(start)})

    def turn(self, cell: Cell) -> None:
        if stack := self.at(cell):
            ways, top = ("right", "down", "left", "up"), stack[-1]
            facing = str(top.properties.get("facing")).lower()
            way = ways[(ways.index(facing) + 1) % 4 if facing in ways else 1]
            properties = {
                key: value
                for key, value in {**top.properties, "facing": way}.items()
                if (key, value) != ("facing", "right")
            }
            self.put({cell: (*stack[:-1], Placed(top.name, properties))})

    def resize(self, width: int, height: int) -> None:
        """At the right and the bottom."""
        settings = dict(self.now.settings)
        width, height = (min(max(1, side), LARGEST_SIDE) for side in (width, height))
        if self.sized_by_settings:
            width, height = self._fields["width"].clamped(width), self._fields["height"].clamped(height)
            settings = self._with(settings, width=width, height=height)
        rows = [(*row, *[()] * width)[:width] for row in self.now.rows[:height]]
        rows += [((),) * width] * (height - len(rows))
        self._become(self.now._replace(rows=tuple(rows), settings=settings))

    def setting(self, name: str) -> Any:
        return {key.lower(): value for key, value in self.now.settings.items()}.get(name, self._fields[name].default)

    def change_setting(self, name: str, value: int) -> None:
        value = value if isinstance(value, bool) else self._fields[name].clamped(value)
        self._become(self.now._replace(settings=self._with(self.now.settings, **{name: value})))

    def keep_solution(self, script: str) -> None:
        """It goes first. Those that no longer win go."""
        self._become(self.now._replace(solutions=tuple(dict.fromkeys((script, *self.winning_solutions())))))

    def restore(self, unsaved: Level) -> None:
        """It is one more change, which can be undone."""
        board = unsaved.map or Map(*self.size, (), ())
        self._become(Version(_rows(board, board.width, board.height), unsaved.settings, unsaved.solutions))

    def undo(self) -> None:
        if self.past:
            self.future.append(self.now)
            self.now = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.now)
            self.now = self.future.pop()

    def _become(self, version: Version) -> None:
        if version != self.now:
            if not self._joining:
                self.past.append(self.now)
            self._joining = None if self._joining is None else True
            self.now, self.future = version, []

    def _with(self, settings: Mapping[str, Any], **changes: Any) -> dict[str, Any]:
        kept = {name: value for name, value in settings.items() if name.lower() not in changes}
        return kept | {name: value for name, value in changes.items() if value != self._fields[name].default}


def _rows(board: Map, width: int, height: int) -> tuple[tuple[Stack, ...], ...]:
    """A map that is too short lies on the floor."""
    height = max(height, board.height)
    rows: list[list[Stack]] = [[()] * width for _ in range(height)]
    for x, y, thing in board:
        rows[y + height - board.height][x] += (thing,)
    return tuple(map(tuple, rows))
