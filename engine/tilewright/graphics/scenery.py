"""Draws a Tiled map as Tiled does."""

import cmath
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.core.geometry import Cell, Staggered
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Color
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.paint.rasteriser import Bitmap, size_of
from tilewright.graphics.tile_pictures import NOTHING, Sheets, TilePictures
from tilewright.levels.tiled.model import FLIP_D, ID_MASK, TURN_120, Chunk, Layer, MapTile, Object, TiledMap, TileImage

_CHUNK = 16
_PIECE = 1000


class Stamp(NamedTuple):
    image: Bitmap
    box: Rect
    angle: float = 0
    opacity: float = 1


class _Tiles(NamedTuple):
    """The tiles of one layer that are in view."""

    images: list[Bitmap]
    """The distinct pictures."""
    angles: list[int]
    """How far each picture is turned."""
    which: NDArray[Any]
    """For each tile in drawing order, its picture's index."""
    boxes: NDArray[Any]
    """A row each of lefts, tops, widths and heights."""


class Scenery:
    """It reads the map's pictures at once, so that a bad one is an error before anything is drawn.

    Without `things`, tiles and objects that have a class are left for the game to draw.
    """

    def __init__(self, tiled: TiledMap, *, things: bool, sheets: Sheets | None = None) -> None:
        self._map, self._things = tiled, things
        self._pictures = TilePictures(tiled, sheets)
        self._pieces: dict[Layer, list[tuple[int, int, Bitmap]]] = {}
        self._chunk_edges: dict[Layer, NDArray[Any]] = {}
        sizes = [
            (*size_of(self._pictures.of(shown)), *map(abs, tile.tileset.offset))
            for tile in tiled.used_tiles()
            for shown in (tile, *(f for f, _ in tile.frames))
        ]
        self._overhang = max((max(w, h) + max(dx, dy) for w, h, dx, dy in sizes), default=0)
        self._shows_tiles = any(things or not tile.kind for tile in tiled.tiles.values())
        for layer in tiled.layers:
            if layer.sheet and layer.visible:
                self._pictures.sheet(layer.sheet)

    def extent(self) -> Rect:
        """The bounds of Tiled's own picture in pixels, with room for layer offsets and an infinite map's chunks."""
        left, top, columns, rows = self._map.bounds
        right, bottom = left + columns, top + rows
        if self._map.part.flag("infinite") and any(c.cells.any() for layer in self._map.layers for c in layer.chunks):
            left, top = (edge // _CHUNK * _CHUNK for edge in (left, top))
            right, bottom = (-(-edge // _CHUNK) * _CHUNK for edge in (right, bottom))
        xs, ys = zip((0, 0), *(layer.offset for layer in self._map.layers), strict=True)
        whole = self._around(left, top, right - left, bottom - top)
        x, y = math.floor(whole.x + min(xs)), math.floor(whole.y + min(ys))
        return Rect(x, y, math.ceil(whole.right + max(xs)) - x, math.ceil(whole.bottom + max(ys)) - y)

    def of_cells(self, part: Rect, first_on: Cell = (0, 0)) -> Rect:
        """A part of the board, from board units into the map's pixels. The map's first cell lies on `first_on`."""
        orientation = self._map.orientation
        ours, theirs = self._map.grid_of_things.corner(*first_on), orientation.grid.corner(*self._map.bounds[:2])
        left, top = orientation.in_pixels(part.x - ours[0] + theirs[0], part.y - ours[1] + theirs[1])
        return Rect(left, top, part.w * orientation.unit[0], part.h * orientation.unit[1])

    def _around(self, left: int, top: int, columns: int, rows: int) -> Rect:
        """The box that Tiled draws these cells in."""
        orientation = self._map.orientation
        grid, (x, y, width, height) = orientation.grid, orientation.grid.bounds(columns, rows)
        first = grid.corner(left, top)
        if isinstance(grid, Staggered):
            x, y = (offset - own for offset, own in zip(first, grid.corner(0, 0), strict=True))
        else:
            x, y = x + first[0], y + first[1]
        box = (*orientation.in_pixels(x, y), width * orientation.unit[0], height * orientation.unit[1])
        return Rect(*(round(length, 6) for length in box))

    def draw(self, canvas: Canvas, part: Rect, box: Rect, seconds: float = 0) -> None:
        """This part of the map, in its pixels, stretched over the box and cut to it."""
        sx, sy = box.w / part.w, box.h / part.h
        for layer in self._map.layers:
            if layer.visible:
                seen, tint = part.moved(-layer.offset[0], -layer.offset[1]), Color(*layer.tint)
                tiles = self._tiles(layer, seen, round(seconds * 1000)) if self._shows_tiles else None
                if tiles:
                    xs, ys, ws, hs = tiles.boxes
                    boxes = np.array([box.x + (xs - seen.x) * sx, box.y + (ys - seen.y) * sy, ws * sx, hs * sy])
                    _stamp_tiles(canvas, tiles._replace(boxes=boxes), tint, box)
                for image, place, angle, opacity in self._stamps(layer, seen, round(seconds * 1000)):
                    on_canvas = Rect(
                        box.x + (place.x - seen.x) * sx, box.y + (place.y - seen.y) * sy, place.w * sx, place.h * sy
                    )
                    canvas.stamp(image, on_canvas, tint.faded(opacity), angle, within=box)

    def _stamps(self, layer: Layer, seen: Rect, time: int) -> Iterator[Stamp]:
        for one in layer.objects:
            if one.tile and one.visible and (self._things or not one.kind):
                yield self._object(one, one.tile, time)
        if layer.sheet:
            yield from self._backdrop(layer, layer.sheet, seen)

    def _tiles(self, layer: Layer, seen: Rect, time: int) -> _Tiles | None:
        orientation, (width, height), found = self._map.orientation, self._map.cell, []
        columns, rows = orientation.grid.covering(orientation.in_units(seen.inset(-self._overhang)))
        for left, top, cells in self._chunks_near(layer, columns, rows):
            x0, y0 = max(0, columns.start - left), max(0, rows.start - top)
            x1, y1 = max(0, columns.stop - left), max(0, rows.stop - top)
            window = cells[y0:y1, x0:x1]
            ys, xs = np.nonzero(window & ID_MASK)
            found.append(np.array([xs + x0 + left, ys + y0 + top, window[ys, xs]]))
        if not found:
            return None
        xs, ys, numbers = np.hstack(found)
        distinct, which = np.unique(numbers, return_inverse=True)
        images, angles, shapes = [], [], []
        for number in distinct.tolist():
            tile = self._map.tiles[number & ID_MASK]
            shown = self._things or not tile.kind
            flips, angle = self._flips_and_angle(number)
            images.append(self._pictures.of(_frame(tile, time), flips) if shown else NOTHING)
            angles.append(angle)
            room = (width, height) if tile.tileset.fills_grid else size_of(images[-1])
            (w, h), (dx, dy) = _fitted(tile, images[-1], *room), tile.tileset.offset
            shapes.append((dx + (room[0] - w) / 2, dy - (room[1] - h) / 2, w, h) if shown else (0, 0, 0, 0))
        lefts, tops = (np.round(pixels, 6) for pixels in orientation.in_pixels(*orientation.grid.corner(xs, ys)))
        order = self._map.part.text("renderorder") if orientation.grid.is_square else ""
        ranks = np.lexsort((-lefts if order.startswith("left") else lefts, -tops if order.endswith("up") else tops))
        dx, dy, w, h = np.array(shapes, float).reshape(-1, 4)[which[ranks]].T
        boxes = np.array([lefts[ranks] + dx, tops[ranks] + orientation.foot - h + dy, w, h])
        return _Tiles(images, angles, which[ranks], boxes)

    def _flips_and_angle(self, number: int) -> tuple[int, int]:
        grid, flips = self._map.orientation.grid, number & ~ID_MASK
        if not grid.is_hexagonal:
            return flips, 0
        angle = (60 if flips & FLIP_D else 0) + (120 if flips & TURN_120 else 0)
        return flips & ~(FLIP_D | TURN_120), angle

    def _chunks_near(self, layer: Layer, columns: range, rows: range) -> list[Chunk]:
        """An infinite map may have thousands, so they are sifted as one array."""
        if len(layer.chunks) < 2:
            return layer.chunks
        if layer not in self._chunk_edges:
            edges = [(x, y, x + cells.shape[1], y + cells.shape[0]) for x, y, cells in layer.chunks]
            self._chunk_edges[layer] = np.array(edges).T
        left, top, right, bottom = self._chunk_edges[layer]
        meets = (left < columns.stop) & (right > columns.start) & (top < rows.stop) & (bottom > rows.start)
        return [layer.chunks[index] for index in np.flatnonzero(meets).tolist()]

    def _object(self, one: Object, tile: MapTile, time: int) -> Stamp:
        image, own = self._pictures.of(_frame(tile, time), one.flips), size_of(self._pictures.of(tile))
        w, h = one.width or own[0], one.height or own[1]
        (ax, ay), (dx, dy) = tile.tileset.anchor, tile.tileset.offset
        reach = complex(w * (0.5 - ax + dx / image.shape[1]), h * (0.5 - ay + dy / image.shape[0]))
        if one.rotation:
            reach *= cmath.rect(1, math.radians(one.rotation))
        middle = complex(*self._map.orientation.of_object(one.x, one.y)) + reach
        return Stamp(
            image, Rect.around(middle.real, middle.imag, *_fitted(tile, image, w, h)), one.rotation, one.opacity
        )

    def _backdrop(self, layer: Layer, sheet: TileImage, seen: Rect) -> Iterator[Stamp]:
        whole = self._pictures.sheet(sheet)
        repeats = layer.repeats
        # A small picture that repeats is laid out into a large one first, and a large one is cut to fit the atlas.
        across, down = (
            max(1, _PIECE // side) if again else 1 for side, again in zip(size_of(whole), repeats, strict=True)
        )
        width, height = whole.shape[1] * across, whole.shape[0] * down
        if layer not in self._pieces:
            laid = np.tile(whole, (down, across, 1))
            self._pieces[layer] = [
                (x, y, laid[y : y + _PIECE, x : x + _PIECE])
                for y in range(0, height, _PIECE)
                for x in range(0, width, _PIECE)
            ]
        for top in range(int(seen.y // height) * height, math.ceil(seen.bottom), height) if repeats[1] else [0]:
            for left in range(int(seen.x // width) * width, math.ceil(seen.right), width) if repeats[0] else [0]:
                yield from (
                    Stamp(piece, Rect(left + x, top + y, *size_of(piece))) for x, y, piece in self._pieces[layer]
                )


def _stamp_tiles(canvas: Canvas, tiles: _Tiles, tint: Color, within: Rect) -> None:
    if not any(tiles.angles):
        canvas.stamps(tiles.images, tiles.which, tiles.boxes, tint, within)
        return
    for index, box in zip(tiles.which.tolist(), tiles.boxes.T.tolist(), strict=True):
        canvas.stamp(tiles.images[index], Rect(*box), tint, tiles.angles[index], within)


def _fitted(tile: MapTile, image: Bitmap, width: float, height: float) -> tuple[float, float]:
    """The size at which it is drawn in this much room."""
    if not tile.tileset.keeps_aspect:
        return width, height
    across, down = size_of(image)
    scale = min(width / across, height / down)
    return across * scale, down * scale


def _frame(tile: MapTile, time: int) -> MapTile:
    if not tile.frames:
        return tile
    time %= max(1, sum(duration for _, duration in tile.frames))
    for frame, duration in tile.frames:
        time = time - duration
        if time < 0:
            return frame
    return tile.frames[0][0]
