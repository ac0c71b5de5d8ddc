"""The terrain. Each cell's picture is chosen once, from its neighbours; a frame takes the part that is in view."""

import math
from typing import Any

import numpy as np

from tilewright import World
from tilewright.components import GridPos, Word
from tilewright.view import (
    Canvas,
    Pen,
    Rect,
    View,
    shade,
)
from tilewright_games.pig.look.backdrop import Sky

GOLD = "#f5c542"

_LEFT, _RIGHT, _UP, _DOWN = 1, 2, 4, 8
_GRAINS = 3
_EARTHS = 16 * _GRAINS
_BRICK, _PLANTS = 1 + _EARTHS, 2 + _EARTHS
_MOST_ACROSS = 200
"""Seen from further away, only every second or third cell is drawn."""


class Ground:
    def __init__(self, world: World, sky: Sky) -> None:
        shape, terrain = (world.height, world.width), world.terrain
        cells = np.frombuffer(terrain.cells, np.uint8).reshape(shape) if terrain else np.zeros(shape, np.uint8)
        cells = cells.copy()
        self.buried = _buried_blocks(world)
        for x, y in self.buried:
            cells[y, x] = 1
        # The edge cells go on for ever to the sides and downwards, for a view that is wider than the map.
        cells = np.pad(np.pad(cells, ((0, 1), (1, 1)), "edge"), ((1, 0), (0, 0)))
        soil, beyond = cells == 1, np.pad(cells != 0, 1, "edge")
        joins = (
            beyond[1:-1, :-2] * _LEFT + beyond[1:-1, 2:] * _RIGHT + beyond[:-2, 1:-1] * _UP + beyond[2:, 1:-1] * _DOWN
        )
        ys, xs = np.ogrid[: shape[0] + 2, : shape[1] + 2]
        chance = (xs * xs * 7 + ys * 13 + xs * ys * 5 + xs * 3) % 11
        self._tiles = np.where(soil, 1 + joins + 16 * (chance % 5 % _GRAINS), (cells > 1) * _BRICK).astype(np.uint8)
        grows = (cells[:-1] == 0) & soil[1:] & (chance[:-1] < 4)
        grows[0] = grows[:, 0] = grows[:, -1] = False
        self._tiles[:-1][grows] = (_PLANTS + chance[:-1] % 3)[grows]
        self._kinds = [
            (),
            *((earth, sky.earth, sky.grass, index % 16, index // 16) for index in range(_EARTHS)),
            (brick,),
            *((_plant, sky.grass, index) for index in range(3)),
        ]
        self._used = tuple(self._kinds[index] for index in np.flatnonzero(np.bincount(self._tiles.ravel())) if index)

    def draw(self, canvas: Canvas, view: View) -> None:
        seen, (height, width) = view.cells, self._tiles.shape
        step = math.ceil(max(seen.w, seen.h) / _MOST_ACROSS)
        columns = np.arange(math.floor(seen.x), math.ceil(seen.right), step)
        rows = np.arange(math.floor(seen.y), math.ceil(seen.bottom), step)
        window = self._tiles[np.ix_(np.clip(rows + 1, 0, height - 1), np.clip(columns + 1, 0, width - 1))]
        canvas.rehearse(_draw_samples, self._used, view.base)
        ys, xs = np.nonzero(window)
        lefts, tops = view.left + columns[xs] * view.cell, view.top + rows[ys] * view.cell
        canvas.sketches(self._kinds, window[ys, xs], lefts, tops, view.base, zoom=view.zoom * step)


def _draw_samples(canvas: Canvas, kinds: tuple[tuple[Any, ...], ...], side: float) -> None:
    for draw, *arguments in kinds:
        canvas.sketch(draw, Rect(0, 0, side, side), *arguments)


def _buried_blocks(world: World) -> set[tuple[int, int]]:
    """The cells of sentences that are walled in, and so can never move. Soil is drawn behind them."""
    buried = {(pos.x, pos.y) for _, pos, _ in world.each(GridPos, Word)}
    doubtful = list(buried)
    while doubtful:
        x, y = cell = doubtful.pop()
        beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
        if cell in buried and not all(other in buried or world.terrain_at(*other) for other in beside):
            buried.remove(cell)
            doubtful += beside
    return buried


def earth(pen: Pen, soil: str, grass: str, joins: int, grain: int) -> None:
    """Earth runs into its neighbours, is rounded where it ends, and grows grass under the open sky."""
    left, right, up, down = (40 if joins & side else 0 for side in (_LEFT, _RIGHT, _UP, _DOWN))
    pen.box(shade(soil, -0.3), -left, -up, 100 + left + right, 100 + up + down, 18)
    rim_left, rim_right, rim_down = (margin or -7 for margin in (left, right, down))
    pen.box(soil, -rim_left, -up, 100 + rim_left + rim_right, 100 + up + rim_down, 13)
    for x, y, size, light in ((), ((32, 58, 8, -0.14), (68, 74, 4.5, 0.1)), ((66, 50, 6, 0.08), (36, 72, 4, -0.16)))[
        grain
    ]:
        pen.oval(shade(soil, light), x, y, size, size * 0.7)
    if not up:
        for tone, drop in ((shade(soil, -0.3), 7), (grass, 0)):
            pen.box(tone, -left, drop, 100 + left + right, 24, 12)
            for x in (17, 50, 83):
                pen.oval(tone, x, 22 + drop, 16.5, 11)
        pen.box(shade(grass, 0.28), -left + 8, 3, 84 + left + right, 7, 3.5)


def brick(pen: Pen) -> None:
    pen.box(shade(GOLD, -0.45), 0, 0, 100, 100, 9)
    for x, y, width in ((3, 3, 94), (3, 52, 45), (52, 52, 45)):
        pen.box(shade(GOLD, -0.16), x, y, width, 45, 7)
        pen.box(GOLD, x, y, width, 37, 7)
        pen.line(shade(GOLD, 0.6), 4, (x + 9, y + 9), (x + width * 0.45, y + 9))


def _plant(pen: Pen, grass: str, kind: int) -> None:
    if kind == 2:
        pen.line(shade(grass, -0.2), 4, (62, 100), (64, 78))
        for petal in range(5):
            pen.oval("#fff3f0", 64 + 7 * math.cos(petal * math.tau / 5), 74 + 7 * math.sin(petal * math.tau / 5), 5)
        pen.oval("#ffc94a", 64, 74, 4)
        return
    for lean in (-12, 0, 11):
        x = 30 + 38 * kind + lean / 2
        pen.shape(shade(grass, -0.1), (x - 4, 101), (x + lean, 78 + abs(lean) * 0.6), (x + 4, 101))
