"""What each tool does to the draft, from the cell where it goes down to the one where it comes up."""

from typing import ClassVar

from tilewright.app.editor import shapes
from tilewright.app.editor.boards import Stack
from tilewright.app.editor.draft import Draft
from tilewright.core.geometry import Cell
from tilewright.levels.model import Placed

_SHAPES = ("line", "frame", "block")
BRUSHES = ("paint", "fill", *_SHAPES)


class Tools:
    _copied: ClassVar[dict[Cell, Stack]] = {}
    """From its own top left. It outlasts the editor, so that it can be pasted into another level."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.tool, self.brush, self.on_top = "paint", "", False
        self.cursor: Cell = (0, 0)
        self.anchor: Cell | None = None
        """Where a shape, a selection or a move was begun."""
        self.selection: list[Cell] = []
        self.pasting = False

    @property
    def can_paste(self) -> bool:
        return bool(self._copied)

    def choose(self, tool: str) -> None:
        self.cancel()
        self.tool = tool

    def cancel(self) -> bool:
        """Whether there was anything to call off."""
        busy = bool(self.anchor or self.selection or self.pasting)
        self.anchor, self.selection, self.pasting = None, [], False
        return busy

    def move_cursor(self, to: Cell) -> None:
        width, height = self._draft.board.size
        self.cursor = min(max(to[0], 0), width - 1), min(max(to[1], 0), height - 1)

    def down(self) -> None:
        draft, cell = self._draft, self.cursor
        draft.begin_stroke()
        if self.pasting:
            draft.put(self.pending())
            self.choose("select")
            self.selection = self._shifted([*self._copied], cell)
        elif self.tool in (*_SHAPES, "select"):
            self.anchor, self.selection = cell, self.selection if cell in self.selection else []
        elif self.tool == "turn":
            draft.turn(cell)
        elif self.tool == "fill":
            board = draft.board
            draft.put(
                self._painted(
                    shapes.region(draft.grid, cell, lambda near: board.holds(near) and board.at(near) == board.at(cell))
                )
            )
        else:
            self.dragged(cell)

    def dragged(self, to: Cell) -> None:
        """The pointer may cross several cells between two events."""
        start = self.cursor
        self.move_cursor(to)
        if self.tool in ("paint", "erase"):
            cells = shapes.line(self._draft.grid, start, self.cursor)
            self._draft.put(self._painted(cells) if self.tool == "paint" else dict.fromkeys(cells, ()))

    def up(self) -> None:
        if self.anchor:
            self._draft.put(self.pending())
            self.selection, self.anchor = self.outlined(), None
        self._draft.end_stroke()

    def tap(self) -> None:
        """By a key: once to begin a shape, and again to end it."""
        if not self.anchor:
            self.down()
            if self.anchor:
                return
        self.up()

    def pending(self) -> dict[Cell, Stack]:
        """What would be put down now."""
        if self.pasting:
            return {
                to: stack
                for to, stack in zip(self._moved([*self._copied], self.cursor), self._copied.values(), strict=True)
                if stack
            }
        if self.anchor and self.tool in _SHAPES:
            return self._painted(self._shape_from(self.anchor))
        if self.anchor and self.selection:
            stacks = map(self._draft.board.at, self.selection)
            moved = zip(self._moved(self.selection, self._offset()), stacks, strict=True)
            return dict.fromkeys(self.selection, ()) | {to: stack for to, stack in moved if stack}
        return {}

    def outlined(self) -> list[Cell]:
        """The selection, as it would be now."""
        if self.pasting:
            return self._shifted([*self._copied], self.cursor)
        if self.anchor and self.tool == "select":
            return (
                self._shifted(self.selection, self._offset())
                if self.selection
                else shapes.block(self.anchor, self.cursor)
            )
        return self.selection

    def select_all(self) -> None:
        self.choose("select")
        self.selection = shapes.block((0, 0), (self._draft.board.size[0] - 1, self._draft.board.size[1] - 1))

    def copy(self) -> None:
        (left, top), *_ = cells = self.selection or [self.cursor]
        Tools._copied = {(x - left, y - top): self._draft.board.at((x, y)) for x, y in cells}

    def cut(self) -> None:
        self.copy()
        self.clear()

    def clear(self) -> None:
        self._draft.put(dict.fromkeys(self.selection or [self.cursor], ()))

    def paste(self) -> None:
        """The pasted cells follow the cursor until they are put down."""
        self.choose("select")
        self.pasting = self.can_paste

    def _shape_from(self, anchor: Cell) -> list[Cell]:
        if self.tool == "line":
            return shapes.line(self._draft.grid, anchor, self.cursor)
        return (shapes.frame if self.tool == "frame" else shapes.block)(anchor, self.cursor)

    def _painted(self, cells: list[Cell]) -> dict[Cell, Stack]:
        return self._draft.painted(cells, Placed(self.brush), on_top=self.on_top) if self.brush else {}

    def _offset(self) -> Cell:
        """A move stops at the edge, so that nothing falls off."""
        assert self.anchor
        first, last, size = self.selection[0], self.selection[-1], self._draft.board.size
        x, y = (min(max(self.cursor[at] - self.anchor[at], -first[at]), size[at] - 1 - last[at]) for at in (0, 1))
        return x, y

    def _moved(self, cells: list[Cell], by: Cell) -> list[Cell]:
        return [(x + by[0], y + by[1]) for x, y in cells]

    def _shifted(self, cells: list[Cell], by: Cell) -> list[Cell]:
        return [cell for cell in self._moved(cells, by) if self._draft.board.holds(cell)]
