"""The level being edited, and the changes that can be made to it."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from tilewright.app.editor.boards import Board, Stack
from tilewright.core.errors import InputError, TilewrightError, quote
from tilewright.core.geometry import GRIDS, Cell, Grid, Staggered
from tilewright.core.maps import MAIN
from tilewright.core.settings import fields_of
from tilewright.levels.formats import with_maps
from tilewright.levels.json.level import level_from
from tilewright.levels.limits import MAX_MAPS, MAX_STACK
from tilewright.levels.model import CLOCKWISE, Level, Map, Placed
from tilewright.session.game import Game
from tilewright.session.session import Session
from tilewright.session.setup import Setup

LARGEST_SIDE = 256
NEW_SIZE = (12, 8)


class Version(NamedTuple):
    level: Level
    """All but its maps."""
    boards: Mapping[str, Board]


class Draft:
    def __init__(self, game: Game, path: Path, level: Level | None, words: Sequence[str] = ()) -> None:
        self.game, self.path, self.words = game, path, words
        level = level or level_from({"game": game.name}, name=path.stem, source=str(path), folder=path.parent)
        self.fields = fields_of(game.settings)
        self.sized_by_settings = {"width", "height"} <= self.fields.keys()
        if level.map is None and not self.sized_by_settings:
            level = replace(level, map=Map(*NEW_SIZE, (), ()))
        self.first = Setup.of(game, level, words=words)
        refuse_large(self.first)
        size = (0, 0)
        with suppress(InputError):  # a level that was saved with a problem must open again
            size = self.first.size
        self.now = self.saved = _version_of(self.first.level, size if level.map else self.first.size)
        self.past: list[Version] = []
        self.future: list[Version] = []
        self._map, self._joining = MAIN, False
        self._stroke = False

    @property
    def map(self) -> str:
        """The one that is being edited."""
        return self._map if self._map in self.now.boards else MAIN

    @map.setter
    def map(self, name: str) -> None:
        self._map = name

    @property
    def board(self) -> Board:
        return self.now.boards[self.map]

    @property
    def grid(self) -> Grid:
        return GRIDS[self.now.level.grid]

    def level(self) -> Level:
        level, further = self.now.level, {name: one for name, one in self.now.boards.items() if name != MAIN}
        maps = {
            name: board.as_map_of(replace(level, source=f"{level.source}: map {quote(name)}"))
            for name, board in further.items()
        }
        sources = {name: further[name].entry(one.map) for name, one in maps.items() if one.map}
        return replace(self.now.boards[MAIN].as_map_of(level), maps=maps, map_sources=sources)

    def setup(self) -> Setup:
        return Setup.of(self.game, self.level(), words=self.words)

    def problem(self) -> str:
        """Why it cannot be played, if it cannot."""
        try:
            setup = self.setup()
            session = Session.from_setup(setup)
            setup.lacking(setup.level.needs, "needs")
            for number, script in enumerate(setup.level.solutions, 1):
                session.parse(script, f"solution {number}")
        except TilewrightError as error:
            return str(error).removeprefix(f"{self.now.level.source}: ")
        return ""

    def winning_solutions(self) -> tuple[str, ...]:
        def wins(script: str) -> bool:
            try:
                session = Session.from_setup(self.setup())
                session.play(script)
            except TilewrightError:
                return False
            return session.status == "won"

        return tuple(filter(wins, self.now.level.solutions))

    # Changes to the map

    def begin_stroke(self) -> None:
        """Changes from here to `end_stroke` are undone as one."""
        self._stroke, self._joining = True, False

    def end_stroke(self) -> None:
        self._stroke = self._joining = False

    def put(self, stacks: Mapping[Cell, Stack]) -> None:
        self._become(self._with_stacks(stacks))

    def painted(self, cells: Iterable[Cell], thing: Placed, *, on_top: bool) -> dict[Cell, Stack]:
        at = self.board.at
        return {
            cell: (*(old for old in at(cell)[: MAX_STACK - 1] if on_top and old.name != thing.name), thing)
            for cell in cells
        }

    def turn(self, cell: Cell) -> None:
        stack = self.board.at(cell)
        if stack:
            top = stack[-1]
            facing = str(top.properties.get("facing")).lower()
            way = CLOCKWISE[(CLOCKWISE.index(facing) + 1) % 4 if facing in CLOCKWISE else 1]
            properties = {
                key: value
                for key, value in {**top.properties, "facing": way}.items()
                if (key, value) != ("facing", "right")
            }
            self.put({cell: (*stack[:-1], Placed(top.name, properties))})

    def resize(self, side: str, by: int) -> None:
        """Moves that edge outward."""
        axis, size, shift, level = side in ("top", "bottom"), list(self.board.size), [0, 0], self.now.level
        grid = self.grid
        if isinstance(grid, Staggered) and side == ("left" if grid.shifts_columns else "top"):
            by *= 2  # with one line more, every other line would change places with its neighbours
            if not 1 <= size[axis] + by <= LARGEST_SIDE:
                return
        wanted = min(max(1, size[axis] + by), LARGEST_SIDE)
        if self.sized_by_settings and self.map == MAIN:
            name = ("width", "height")[axis]
            wanted = self.fields[name].clamped(wanted)
            level = replace(level, settings=self.settings_with(name, wanted))
        if wanted != size[axis]:
            shift[axis] = wanted - size[axis] if side in ("left", "top") else 0
            size[axis] = wanted
            board = self.board.resized((size[0], size[1]), (shift[0], shift[1]))
            self._become(Version(level, {**self.now.boards, self.map: board}))

    def name_map(self, old: str | None, new: str) -> None:
        """Adds one, renames one, or with no new name removes one."""
        boards = self.now.boards
        if new != old and new in boards:
            raise InputError(f"there is a map {quote(new)} already")
        if old is None and len(boards) > MAX_MAPS:
            raise InputError(f"a level has at most {MAX_MAPS} further maps")
        if old is None:
            boards = {**boards, "": Board((((),) * NEW_SIZE[0],) * NEW_SIZE[1])}
        renamed = {new if name == (old or "") else name: board for name, board in boards.items()}
        self._become(self.now._replace(boards={name: board for name, board in renamed.items() if name}))
        self._map = new

    # Changes to the rest. One that would bring a problem raises `InputError`, and is not made.

    def change(self, **fields: Any) -> None:
        self._try(self.now._replace(level=replace(self.now.level, **fields)))

    def change_stack(self, cell: Cell, stack: Stack) -> None:
        self._try(self._with_stacks({cell: stack}))

    def setting(self, name: str) -> Any:
        given = {key.lower(): value for key, value in self.now.level.settings.items()}
        return given.get(name, self.fields[name].default)

    def settings_with(self, name: str, value: Any) -> dict[str, Any]:
        kept = {key: old for key, old in self.now.level.settings.items() if key.lower() != name}
        return kept if value == self.fields[name].default else kept | {name: value}

    def keep_solution(self, script: str) -> None:
        """Put the new solution first, and drop stored solutions that no longer win."""
        solutions = tuple(dict.fromkeys((script, *self.winning_solutions())))
        self._become(self.now._replace(level=replace(self.now.level, solutions=solutions)))

    def restore(self, unsaved: Level) -> None:
        """Restoring unsaved work is one more change, which can be undone."""
        first = self.first.level
        unsaved = with_maps(replace(unsaved, source=first.source, tiled=first.tiled, notes=first.notes))
        version = _version_of(unsaved, (0, 0) if unsaved.map else self.board.size)
        boards = dict(version.boards)
        for name, board in self.now.boards.items():
            if board.file and name in boards:  # the unsaved changes hold it in place, and it still has its own file
                boards[name] = boards[name]._replace(file=board.file)
        self._become(version._replace(boards=boards))

    def undo(self) -> None:
        self._go(self.past, self.future)

    def redo(self) -> None:
        self._go(self.future, self.past)

    def _go(self, toward: list[Version], behind: list[Version]) -> None:
        """The map that changes comes into view."""
        if toward:
            left = self.now
            behind.append(left)
            self.now = toward.pop()
            self._map = next((name for name, one in self.now.boards.items() if one != left.boards.get(name)), self._map)

    def _with_stacks(self, stacks: Mapping[Cell, Stack]) -> Version:
        return self.now._replace(boards={**self.now.boards, self.map: self.board.with_stacks(stacks)})

    def _try(self, version: Version) -> None:
        before, kept, self.now = self.problem(), self.now, version
        after, self.now = self.problem(), kept
        if after not in ("", before):
            raise InputError(after)
        self._become(version)

    def _become(self, version: Version) -> None:
        if version != self.now:
            if not self._joining:
                self.past.append(self.now)
            self.now, self.future, self._joining = version, [], self._stroke


def refuse_large(setup: Setup) -> None:
    boards = [one.map for one in (setup.level, *setup.level.maps.values()) if one.map]
    if any(max(board.width, board.height) > LARGEST_SIDE for board in boards):
        raise InputError(
            f"{setup.level.source}: the editor takes maps of up to {LARGEST_SIDE} cells a side; use Tiled for this"
        )


def _version_of(level: Level, size: Cell) -> Version:
    further = {name: Board.of(level.maps[name], written=entry) for name, entry in level.map_sources.items()}
    rest = replace(level, map=None, maps={}, map_sources={}, tiled=None, scenery="", scenery_at=(0, 0), written=None)
    return Version(rest, {MAIN: Board.of(level, size), **further})
