"""The cell that a player is on, by pointer, keys or pad, and the actions that follow from it."""

from collections.abc import Mapping
from typing import NamedTuple

from tilewright.app.input.bindings import CHOOSE_CELL
from tilewright.core.components import FACINGS
from tilewright.core.geometry import Cell
from tilewright.core.world import World
from tilewright.graphics.look import Cells
from tilewright.session.game import Game


class Aim(NamedTuple):
    action: str
    cell: Cell
    to_cell: Cell | None = None


class Cursor:
    def __init__(self, game: Game, pointer: Mapping[str, str], look_chooses: bool) -> None:
        self._game = game
        on_cell, between = (
            [one for one in aimed if one not in game.with_value] for aimed in (game.on_cell, game.between_cells)
        )
        usual = dict(zip(("left", "right"), on_cell, strict=False)) | dict(zip(["drag"], between, strict=False))
        self.buttons = {**pointer, "left": CHOOSE_CELL} if look_chooses else dict(pointer) or usual
        self.cell: Cell | None = None
        self.grabbed: Cell | None = None
        self._pressed_on: Cell | None = None

    def is_aimed(self, action: str) -> bool:
        """An action may come with its value here, as `build=cannon` does."""
        return action.partition("=")[0] in (*self._game.on_cell, *self._game.between_cells, CHOOSE_CELL)

    def move(self, way: str, world: World) -> None:
        """The first move brings the cursor up in the middle of the board."""
        (x, y), step = self.cell or (world.width // 2, world.height // 2), FACINGS[way]
        if self.cell:
            x, y = x + step.dx, y + step.dy
        self.cell = min(max(x, 0), world.width - 1), min(max(y, 0), world.height - 1)

    def aim(self, action: str, world: World) -> Aim | None:
        """By a key. One between cells takes two presses, and a second on the same cell calls it off."""
        if not self.cell or not world.inside(*self.cell):
            self.cell = None
            self.move("left", world)
            return None
        if action.partition("=")[0] not in self._game.between_cells:
            return Aim(action, self.cell)
        start, self.grabbed = self.grabbed, None if self.grabbed else self.cell
        return Aim(action, start, self.cell) if start and start != self.cell else None

    def point(self, cells: object, across: float, down: float, world: World) -> None:
        """The pointer is this far over a hotspot."""
        self.cell = None
        if isinstance(cells, Cells):
            cell = cells.at(across, down)
            self.cell = cell if world.inside(*cell) else None

    def press(self) -> None:
        self._pressed_on = self.cell

    def lift(self, world: World) -> Aim | None:
        start, self._pressed_on = self._pressed_on, None
        if not start or not self.cell:
            return None
        if start != self.cell:
            self.grabbed = None
            return Aim(self.buttons["drag"], start, self.cell) if "drag" in self.buttons else None
        action = self.buttons.get("left") or self.buttons.get("drag")
        return self.aim(action, world) if action else None

    @property
    def shown_grab(self) -> Cell | None:
        return self.grabbed or (self._pressed_on if "drag" in self.buttons else None)
