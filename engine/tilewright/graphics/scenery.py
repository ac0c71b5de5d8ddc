"""Draws a Tiled map as Tiled does."""

import cmath
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Color
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.paint.rasteriser import Bitmap, size_of
from tilewright.graphics.tile_pictures import NOTHING, Sheets, TilePictures
from tilewright.levels.tiled.model import ID_MASK, Chunk, Layer, MapTile, Object, TiledMap, TileImage

_CHUNK = 16
_PIECE = 1000


class Stamp(NamedTuple):
    image: Bitmap
    box: Rect
    angle: float = 0
    opacity: float = 1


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
        (left, top, columns, rows), (width, height) = self._map.bounds, self._map.cell
        right, bottom = left + columns, top + rows
        if self._map.part.flag("infinite") and any(c.cells.any() for layer in self._map.layers for c in layer.chunks):
            left, top = (edge // _CHUNK * _CHUNK for edge in (left, top))
            right, bottom = (-(-edge // _CHUNK) * _CHUNK for edge in (right, bottom))
        xs, ys = zip((0, 0), *(layer.offset for layer in self._map.layers), strict=True)
        x, y = left * width + math.floor(min(xs)), top * height + math.floor(min(ys))
        return Rect(x, y, right * width + math.ceil(max(xs)) - x, bottom * height + math.ceil(max(ys)) - y)

    def of_cells(self, cells: Rect) -> Rect:
        """These cells of the level, in the map's pixels."""
        (left, top, _, _), (width, height) = self._map.bounds, self._map.cell
        return Rect((left + cells.x) * width, (top + cells.y) * height, cells.w * width, cells.h * height)

    def draw(self, canvas: Canvas, part: Rect, box: Rect, seconds: float = 0) -> None:
        """This part of the map, in its pixels, stretched over the box and cut to it."""
        sx, sy = box.w / part.w, box.h / part.h
        for layer in self._map.layers:
            if layer.visible:
                seen, tint = part.moved(-layer.offset[0], -layer.offset[1]), Color(*layer.tint)
                tiles = self._tiles(layer, seen, round(seconds * 1000)) if self._shows_tiles else None
                if tiles:
                    images, which, (xs, ys, ws, hs) = tiles
                    boxes = np.array([box.x + (xs - seen.x) * sx, box.y + (ys - seen.y) * sy, ws * sx, hs * sy])
                    canvas.stamps(images, which, boxes, tint, within=box)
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

    def _tiles(self, layer: Layer, seen: Rect, time: int) -> tuple[list[Bitmap], NDArray[Any], NDArray[Any]] | None:
        """The distinct pictures in view; and for each tile in drawing order, its picture's index and its box."""
        (width, height), near, found = self._map.cell, seen.inset(-self._overhang), []
        for left, top, cells in self._chunks_near(layer, near):
            x0, y0 = max(0, int(near.x // width) - left), max(0, int(near.y // height) - top)
            x1, y1 = max(0, int(near.right // width) + 1 - left), max(0, int(near.bottom // height) + 1 - top)
            window = cells[y0:y1, x0:x1]
            ys, xs = np.nonzero(window & ID_MASK)
            found.append(np.array([xs + x0 + left, ys + y0 + top, window[ys, xs]]))
        if not found:
            return None
        xs, ys, numbers = np.hstack(found)
        distinct, which = np.unique(numbers, return_inverse=True)
        images, shapes = [], []
        for number in distinct.tolist():
            tile = self._map.tiles[number & ID_MASK]
            shown = self._things or not tile.kind
            images.append(self._pictures.of(_frame(tile, time), number & ~ID_MASK) if shown else NOTHING)
            room = (width, height) if tile.tileset.fills_grid else size_of(images[-1])
            (w, h), (dx, dy) = _fitted(tile, images[-1], *room), tile.tileset.offset
            shapes.append((dx + (room[0] - w) / 2, dy - (room[1] - h) / 2, w, h) if shown else (0, 0, 0, 0))
        order = self._map.part.text("renderorder")
        ranks = np.lexsort((-xs if order.startswith("left") else xs, -ys if order.endswith("up") else ys))
        dx, dy, w, h = np.array(shapes, float).reshape(-1, 4)[which[ranks]].T
        return images, which[ranks], np.array([xs[ranks] * width + dx, (ys[ranks] + 1) * height - h + dy, w, h])

    def _chunks_near(self, layer: Layer, near: Rect) -> list[Chunk]:
        """An infinite map may have thousands, so they are sifted as one array."""
        if len(layer.chunks) < 2:
            return layer.chunks
        if layer not in self._chunk_edges:
            edges = [(x, y, x + cells.shape[1], y + cells.shape[0]) for x, y, cells in layer.chunks]
            self._chunk_edges[layer] = (np.array(edges) * (self._map.cell * 2)).T
        left, top, right, bottom = self._chunk_edges[layer]
        meets = (left <= near.right) & (right >= near.x) & (top <= near.bottom) & (bottom >= near.y)
        return [layer.chunks[index] for index in np.flatnonzero(meets).tolist()]

    def _object(self, one: Object, tile: MapTile, time: int) -> Stamp:
        image, own = self._pictures.of(_frame(tile, time), one.flips), size_of(self._pictures.of(tile))
        w, h = one.width or own[0], one.height or own[1]
        (ax, ay), (dx, dy) = tile.tileset.anchor, tile.tileset.offset
        reach = complex(w * (0.5 - ax + dx / image.shape[1]), h * (0.5 - ay + dy / image.shape[0]))
        middle = complex(one.x, one.y) + (reach * cmath.rect(1, math.radians(one.rotation)) if one.rotation else reach)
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
