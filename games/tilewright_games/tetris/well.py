"""Draws the field and what is in it."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache

from tilewright import World
from tilewright.components import Falling, GridPos
from tilewright.systems import piece_cells, room_below
from tilewright.view import Canvas, Color, Frame, Rect, ease_out, overshoot
from tilewright_games.tetris.dealing import CLEAR_TICKS
from tilewright_games.tetris.effects import Effects, Row, color_of
from tilewright_games.tetris.shapes import Cell, Shape
from tilewright_games.tetris.state import Garbage, Tint

HEADROOM = 1.6
"""Rows shown above the field, where pieces come in."""

_WHITE, _BLACK = Color.of("white"), Color.of("black")
_PIT, _GRID, _RIM, _ALARM = map(Color.of, ("#0a0c1c", "#161a33", "#39427a", "#ff5d6c"))
_GOLD = Color.of("#ffd43b")
_CLEAR_SECONDS = CLEAR_TICKS / 60
_FLASH_SHARE = 0.68


@lru_cache(maxsize=128)
def _shades(code: str) -> tuple[Color, Color, Color, Color]:
    color = Color.of(code)
    return color.mixed(_WHITE, 0.38), color.mixed(_BLACK, 0.3), color.mixed(_WHITE, 0.06), color.mixed(_BLACK, 0.08)


def draw_block(canvas: Canvas, box: Rect, code: str) -> None:
    canvas.kept(_draw_block, box, code)


def _draw_block(canvas: Canvas, box: Rect, code: str) -> None:
    rim_top, rim_bottom, top, bottom = _shades(code)
    canvas.rect(box.inset(box.w * 0.03), rim_top, radius=box.w * 0.17, fade_to=rim_bottom)
    canvas.rect(box.inset(box.w * 0.15), top, radius=box.w * 0.09, fade_to=bottom)


def draw_shape(canvas: Canvas, shape: Shape, room: Rect, largest: float) -> None:
    """A piece on its own, as in a preview."""
    canvas.kept(_draw_shape, shape, room, largest)


def _draw_shape(canvas: Canvas, shape: Shape, room: Rect, largest: float) -> None:
    xs, ys = zip(*shape.states[0], strict=True)
    columns, rows = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    cell = canvas.snap(min(largest, room.w / columns, room.h / rows))
    for x, y in shape.states[0]:
        left, top = room.cx + (x - min(xs) - columns / 2) * cell, room.cy + (y - min(ys) - rows / 2) * cell
        draw_block(canvas, Rect(left, top, cell, cell), shape.color)


class Well:
    """The field, as large as fits in some room."""

    def __init__(self, canvas: Canvas, world: World, room: Rect) -> None:
        self._canvas, self._world = canvas, world
        fits = min((room.w - 12) / world.width, (room.h - 6) / (world.height + HEADROOM), 64)
        self.cell = cell = max(canvas.snap(fits), 1 / canvas.scale)
        width, height = world.width * cell, world.height * cell
        self.box = Rect(room.cx - width / 2, room.cy - 3 - (height - HEADROOM * cell) / 2, width, height)

    def draw(self, effects: Effects, frame: Frame, scenery: Callable[[Canvas, Rect, Frame], None]) -> None:
        canvas, world = self._canvas, self._world
        dx, dy = effects.shake(frame)
        with canvas.layer(dx * self.cell, dy * self.cell):
            crowded = any(y < world.height / 5 for y in effects.stack)
            canvas.kept(_draw_pit, self.box, world.width, world.height, crowded)
            scenery(canvas, self.box, frame)
            self._draw_trail(effects, frame)
            clearing = frame.progress(effects.cleared_at, _CLEAR_SECONDS)
            fallen = max(0.0, (clearing - _FLASH_SHARE) / (1 - _FLASH_SHARE)) ** 2

            def height(y: int) -> float:
                return y if clearing == 1 else y + (effects.row_before(y) - y) * (1 - fallen)

            for y, row in effects.stack.items():
                shown = height(y)
                if shown >= -2:
                    canvas.kept(_draw_row, self._place(0, shown), row)
            gleam = _WHITE.faded(0.6 * (1 - frame.progress(effects.locked_at, 0.16)))
            for pos in (world.place(thing) for thing in effects.locked if gleam.a and thing in world):
                canvas.rect(self._place(pos.x, height(pos.y)), gleam, radius=self.cell * 0.17)
            if clearing < _FLASH_SHARE:
                self._draw_flash(effects, clearing / _FLASH_SHARE)
            self._draw_piece()
            self._draw_sparks(effects, frame)
        self._draw_garbage()
        self._draw_callout(effects, frame)
        if frame.countdown:
            beat, size = math.ceil(frame.countdown), min(120, self.box.w / 2)
            zoom = 1 if frame.calm else overshoot(min(1, 3 * (beat - frame.countdown)))
            canvas.text(str(beat), self.box.cx, self.box.y + self.box.h * 0.4, size, _GOLD, weight=800, zoom=zoom)

    def _place(self, x: float, y: float) -> Rect:
        return Rect(self.box.x + x * self.cell, self.box.y + y * self.cell, self.cell, self.cell)

    def _draw_cell(self, x: float, y: float, letter: str, gleam: float = 0, zoom: float = 1) -> None:
        if y >= -2:
            box = self._place(x, y) if zoom == 1 else self._place(x, y).zoomed(zoom)
            draw_block(self._canvas, box, color_of(self._world, letter))
            if gleam:
                self._canvas.rect(box, _WHITE.faded(gleam), radius=box.w * 0.17)

    def _draw_piece(self) -> None:
        world, cells = self._world, piece_cells(self._world)
        drop = room_below(world, cells)
        for _, _, pos, tint in world.each(Falling, GridPos, Tint) if drop else ():
            ghost, color = (
                self._place(pos.x, pos.y + drop).inset(self.cell * 0.06),
                _shades(color_of(world, tint.letter))[2],
            )
            self._canvas.rect(ghost, color.faded(0.14), radius=self.cell * 0.15)
            self._canvas.rect(ghost, color.faded(0.75), radius=self.cell * 0.15, border=self.cell * 0.06)
        for _, _, pos, tint in world.each(Falling, GridPos, Tint):
            self._draw_cell(pos.x, pos.y, tint.letter)

    def _draw_garbage(self) -> None:
        """A notch on the well's side for each row that is coming."""
        for row in range(min(len(self._world[Garbage].coming), self._world.height)):
            notch = Rect(self.box.x - 13, self.box.bottom - (row + 1) * self.cell + 1, 7, self.cell - 2)
            self._canvas.rect(notch, _ALARM, radius=2)

    def _draw_flash(self, effects: Effects, done: float) -> None:
        """The rows turn white once, and shrink away from the middle outwards."""
        middle = (self._world.width - 1) / 2
        for x, y, letter in effects.gone:
            left = min(1.0, 2.6 * (1 - done) - 0.9 * (1 - abs(x - middle) / middle))
            if left > 0:
                self._draw_cell(x, y, letter, gleam=min(1, 0.5 + 3 * done), zoom=left)

    def _draw_trail(self, effects: Effects, frame: Frame) -> None:
        left = 1 - frame.progress(effects.dropped_at, 0.22)
        if left > 0:
            for x, top in _tops(effects.trail).items():
                rows = max(0, min(effects.trail_rows, top)) * left
                streak = self._place(x, top - rows)._replace(h=rows * self.cell)
                self._canvas.rect(streak, _WHITE.faded(0), fade_to=_WHITE.faded(0.3 * left))

    def _draw_sparks(self, effects: Effects, frame: Frame) -> None:
        done = frame.progress(effects.cleared_at + 0.1, 0.6)
        if done in (0, 1):
            return
        for x, y, letter in effects.gone:
            angle = (x * 7 + y * 13) * 2.4
            spot = self._place(x + 2.2 * math.cos(angle) * done, y + (2 * math.sin(angle) - 2 + 4 * done) * done)
            color = _shades(color_of(self._world, letter))[0].faded(1 - done)
            self._canvas.rect(spot.zoomed(0.3), color, radius=1, angle=400 * done + 20 * x)

    def _draw_callout(self, effects: Effects, frame: Frame) -> None:
        age = frame.now - effects.called_at
        if not 0 <= age < 1.3:
            return
        canvas, zoom = self._canvas, overshoot(frame.progress(effects.called_at, 0.18))
        top = self.box.y + self.box.h * 0.22 - 14 * ease_out(frame.progress(effects.called_at, 1.3))
        scale = min(1, self.cell / 14)
        with canvas.layer(opacity=min(1, (1.3 - age) / 0.35)):
            for index, (line, headline) in enumerate(effects.words):
                size, color = (28, _WHITE) if headline else (20, _GOLD)
                for offset, ink in ((2, _PIT), (0, color)):
                    y, width = top + (32 * index + offset) * scale, max(self.box.w - 12, 180 * scale)
                    canvas.text(line, self.box.cx, y, size * scale, ink, weight=800, width=width, zoom=zoom)


def _draw_row(canvas: Canvas, first: Rect, blocks: Row) -> None:
    for x, code in blocks:
        _draw_block(canvas, first.moved(x * first.w, 0), code)


def _draw_pit(canvas: Canvas, box: Rect, columns: int, rows: int, crowded: bool) -> None:
    cell, line = box.w / columns, 1 / canvas.scale
    canvas.rect(box.inset(-5), _ALARM if crowded else _RIM, radius=10, border=2)
    canvas.rect(box.inset(-3), _PIT, radius=8)
    for x in range(1, columns):
        canvas.rect(Rect(box.x + x * cell, box.y, line, box.h), _GRID)
    for y in range(1, rows):
        canvas.rect(Rect(box.x, box.y + y * cell, box.w, line), _GRID)


def _tops(cells: Iterable[Cell]) -> dict[int, int]:
    return dict(sorted(cells, reverse=True))
