"""Cuts the pictures of a Tiled map's tiles from their sheets."""

import numpy as np

from tilewright.core.errors import InputError, complain_or_warn, quote
from tilewright.graphics.paint.pictures import MAX_PIXELS, read_image
from tilewright.graphics.paint.rasteriser import Bitmap, size_of
from tilewright.levels.tiled.model import FLIP_D, FLIP_H, FLIP_V, ID_MASK, MapTile, TiledMap, TileImage

ALL_PIXELS = 4 * MAX_PIXELS
"""Over all the pictures of one level's maps."""

NOTHING = np.zeros((1, 1, 4), np.uint8)

_MOST_NAMED = 10

Sheets = dict[TileImage, Bitmap]
"""The pictures that have been read. Maps that share a tileset share its picture."""


class TilePictures:
    def __init__(self, tiled: TiledMap, sheets: Sheets | None = None) -> None:
        self._map = tiled
        self._sheets = Sheets() if sheets is None else sheets
        self._images: dict[tuple[MapTile, int], Bitmap] = {}
        self._lacking = 0
        self._marker: Bitmap | None = None

    def of(self, tile: MapTile, flips: int = 0) -> Bitmap:
        if (tile, flips) not in self._images:
            if flips:
                image = self.of(tile).swapaxes(0, 1) if flips & FLIP_D else self.of(tile)
                image = image[:: -1 if flips & FLIP_V else 1, :: -1 if flips & FLIP_H else 1]
            else:
                image = self._cut(tile)
            self._images[tile, flips] = image
        return self._images[tile, flips]

    def sheet(self, sheet: TileImage) -> Bitmap:
        if sheet not in self._sheets:
            if sum(one.size // 4 for one in self._sheets.values()) > ALL_PIXELS:
                raise InputError(f"{self._map.part.path}: its pictures pass the limit of {ALL_PIXELS:,} pixels in all")
            image = read_image(sheet.path, data=sheet.data)
            if sheet.clear:
                image = image.copy()
                image[(image == [round(255 * channel) for channel in sheet.clear]).all(axis=2)] = 0
            self._sheets[sheet] = image
        return self._sheets[sheet]

    def _cut(self, tile: MapTile) -> Bitmap:
        tileset, sheet = tile.tileset, tile.sheet or tile.tileset.sheet
        if sheet is None:
            return NOTHING if tile.kind or tile.frames or tile.fault or tileset.fault else self._in_place_of(tile)
        image = self.sheet(sheet)
        across, down = size_of(image)
        x, y, width, height = tile.crop or (0, 0, across, down)
        if not tile.sheet:
            width, height, gap = tileset.width, tileset.height, tileset.spacing
            row, column = divmod(tile.id, max(1, (across - tileset.margin + gap) // (width + gap)))
            x, y = tileset.margin + column * (width + gap), tileset.margin + row * (height + gap)
        if x + width > across or y + height > down:
            return self._in_place_of(tile)
        return image[y : y + height, x : x + width]

    def _in_place_of(self, tile: MapTile) -> Bitmap:
        """A red crossed box, which is how Tiled shows a tile that its tileset no longer has."""
        self._lacking += 1
        if self._lacking <= _MOST_NAMED:
            problem = f"uses tile {tile.id} of the tileset {quote(tile.tileset.name)}, which has no such tile"
            complain_or_warn(f"{self._first_use(tile)}: {problem}; erase it, or paint over it")
        if self._marker is None:
            width, height = self._map.cell
            self._marker = marker = np.full((height, width, 4), (0, 0, 0, 128), np.uint8)
            ys, xs = (np.linspace(0, side - 1, max(width, height)).round().astype(int) for side in (height, width))
            marker[[0, -1]] = marker[:, [0, -1]] = marker[ys, xs] = marker[ys, xs[::-1]] = 255, 0, 0, 255
            marker[0, [0, -1], 3] = marker[-1, [0, -1], 3] = 223
        return self._marker

    def _first_use(self, tile: MapTile) -> str:
        numbers = [number for number, one in self._map.tiles.items() if one is tile or tile in dict(one.frames)]
        for layer in self._map.layers:
            for x, y, cells in layer.chunks:
                for row, column in np.argwhere(np.isin(cells & ID_MASK, numbers))[:1].tolist():
                    return f"{layer.part.where}: row {y + row + 1}, column {x + column + 1}"
            for one in layer.objects:
                if one.tile is tile:
                    return one.part.where
        return self._map.part.where
