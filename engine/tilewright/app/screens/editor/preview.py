"""The draft as its game sees it: its look, the rules in force, and how each thing would be drawn in play."""

from contextlib import suppress
from typing import Any

from tilewright.components import GridPos
from tilewright.core.input import Cell
from tilewright.editing.boards import Board
from tilewright.editing.draft import Draft
from tilewright.errors import TilewrightError
from tilewright.levels.model import Placed
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright.systems import block_states
from tilewright.view.art.words import appearance, noun_kind
from tilewright.view.look import Look, look_of
from tilewright.view.paint.canvas import Canvas
from tilewright.view.paint.geometry import Rect

_SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))
_HEIGHTS = {"ground": 0, "object": 1, "creature": 2}


class Preview:
    """While the draft cannot be played, the look is that of the same level with nothing on its map."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.look = look_of(draft.game)(Session(draft.game) if draft.problem() else Session.from_setup(draft.setup()))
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

    def in_play(self, board: Board, cell: Cell) -> list[Placed]:
        """The things in a cell, in drawing order, with what the look would know of them."""
        things = []
        for thing in board.at(cell):
            joins = tuple(
                any(one.name == thing.name for one in board.at((cell[0] + x, cell[1] + y))) for x, y in _SIDES
            )
            details = self._details.get((cell, thing.name), {})
            things.append(Placed(thing.name, {**thing.properties, "Joins": joins, **details}))
        if len(things) > 1 and self._draft.game.words is not None:
            things.sort(key=lambda one: 3 if ":" in one.name else _HEIGHTS[noun_kind(one.name)])
        return things

    def _show(self, board: Board) -> Session:
        draft = self._draft
        level = board.as_map_of(draft.now.level)
        self.look = look_of(draft.game)(session := Session.from_setup(Setup.of(draft.game, level, words=draft.words)))
        return session

    def _note_details(self, session: Session) -> None:
        if session.game.words is None:
            return
        states = block_states(world := session.world)
        for thing, pos in world.each(GridPos):
            details = {"state": states.get(thing, ""), "Tint": appearance(world, thing).tint}
            self._details[(pos.x, pos.y), world.name(thing) or ""] = details
