"""The draft as its game sees it: its look, the rules in force, and how each thing would be drawn in play."""

from contextlib import suppress
from typing import Any

from tilewright.app.editor.boards import Board
from tilewright.app.editor.draft import Draft
from tilewright.app.editor.extension import extensions_of
from tilewright.core.errors import TilewrightError
from tilewright.core.geometry import GRIDS, Cell, Grid
from tilewright.graphics.camera import View
from tilewright.graphics.look import Look
from tilewright.graphics.look_loading import look_for
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.geometry import Rect
from tilewright.levels.model import Placed
from tilewright.session.session import Session
from tilewright.session.setup import Setup

_SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))


class Preview:
    """While the draft cannot be played, the look is that of the same level with nothing on its map."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.look = look_for(Session(draft.game) if draft.problem() else Session.from_setup(draft.setup()))
        self.extensions = extensions_of(draft.first)
        self.refresh()

    def refresh(self) -> None:
        draft = self._draft
        self.version, self.problem = (draft.now, draft.map), ""
        self._details: dict[tuple[Cell, str], dict[str, Any]] = {}
        self.rules: list[str] = []
        try:
            session = self._show(draft.board)
            self.problem = draft.problem() if len(draft.now.boards) > 1 else ""
            self.rules = list(session.game.rules(session.world))
            self._note_details(session)
        except TilewrightError:
            self.problem = draft.problem()
            with suppress(TilewrightError):
                self._show(draft.board._replace(rows=(((),) * draft.board.size[0],) * draft.board.size[1]))
        self.names = self.look.session.setup.palette
        placed = self.look.session.level.map
        self._known = {*self.names, *(one.name for one in (placed.palette if placed else ()))}

    def draw(self, canvas: Canvas, box: Rect, thing: Placed) -> None:
        (type(self.look) if thing.name in self._known else Look).draw_thing(self.look, canvas, box, thing)

    def draw_in_cell(self, canvas: Canvas, view: View, cell: Cell, thing: Placed) -> None:
        if thing.name in self._draft.game.terrain and not view.grid.is_square:
            self.look.draw_ground_cell(canvas, view, cell, thing)
        else:
            self.draw(canvas, view.box(*cell), thing)

    @property
    def grid(self) -> Grid:
        drawn, name = self.look.drawn_grid, self._draft.now.level.grid
        return drawn if drawn.name == name else GRIDS[name]

    def in_play(self, board: Board, cell: Cell) -> list[Placed]:
        """The things in a cell, in drawing order, with what the look would know of them."""
        things = []
        for thing in board.at(cell):
            joins = tuple(
                any(one.name == thing.name for one in board.at((cell[0] + x, cell[1] + y))) for x, y in _SIDES
            )
            details = self._details.get((cell, thing.name), {})
            things.append(Placed(thing.name, {**thing.properties, "Joins": joins, **details}))
        return sorted(things, key=lambda thing: sum(one.height(thing.name) for one in self.extensions))

    def _show(self, board: Board) -> Session:
        draft = self._draft
        level = board.as_map_of(draft.now.level)
        session = Session.from_setup(Setup.of(draft.game, level, words=draft.words))
        self.look = look_for(session)
        return session

    def _note_details(self, session: Session) -> None:
        world = session.world
        for extension in self.extensions:
            for thing, details in extension.details(world).items():
                pos = world.place(thing)
                self._details.setdefault(((pos.x, pos.y), world.name(thing) or ""), {}).update(details)
