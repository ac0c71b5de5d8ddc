"""Reads a map with all that it refers to."""

import base64
from pathlib import Path

import numpy as np

from tilewright.core.errors import InputError, complain, quote, tolerated, warn
from tilewright.core.geometry import Isometric
from tilewright.core.maps import MAX_SIDE
from tilewright.core.values import MAX_NESTING
from tilewright.levels.limits import MAX_CELLS
from tilewright.levels.tiled.cells import decode
from tilewright.levels.tiled.model import ID_MASK, Chunk, Layer, MapTile, Object, TiledMap, TileImage, Tileset
from tilewright.levels.tiled.orientation import orientation_of
from tilewright.levels.tiled.parts import Part

MAX_TILE_SIDE = 4096
MAX_KINDS_OF_TILE = 65_536

_FARTHEST = 2**24
_SHAPES = ("point", "polygon", "polyline", "text")


def read_map(path: Path) -> TiledMap:
    tiled = map_from(Part.read(path))
    for fault in tiled.unused_faults:
        warn(f"{fault}. Nothing that is shown uses it")
    return tiled


def read_scenery(path: Path) -> TiledMap:
    """A code holds only the pictures that its scenery shows, so the lack of any other is nothing to warn of."""
    return map_from(Part.read(path))


def map_from(root: Part) -> TiledMap:
    return _Reader(root).map


class _Reader:
    def __init__(self, root: Part) -> None:
        if root.text("type", "map") != "map" or "orientation" not in root.values:
            raise root.error("is not a map from Tiled")
        size = _tile_size(root, low=1)
        self.map = TiledMap(root, size, orientation_of(root, size), files={root.path})
        self._infinite = root.flag("infinite")
        if not self._infinite:
            self.map.bounds = (0, 0, *_size(root, low=1))
        self._cells = 0
        self._faults: dict[str, bool] = {}
        """The faults of tilesets and pictures, each with whether the map uses the faulty part."""
        self._external: dict[Path, Tileset] = {}
        self._templates: dict[Path, tuple[Part, MapTile | None]] = {}
        self.map.tilesets = self._tilesets(root.parts("tilesets"))
        self._add_layers(root, Layer(root), 0)
        if self._infinite:
            self._find_bounds()
        self.map.unused_faults = [fault for fault, used in self._faults.items() if not used]

    def _tilesets(self, entries: list[Part]) -> list[tuple[int, Tileset]]:
        found = []
        for entry in entries:
            first = entry.whole("firstgid", low=1)
            try:
                if "source" not in entry.values:
                    tileset = self._tileset(entry)
                elif (tileset_file := self._file(entry, "source")).resolve() in self._external:
                    tileset = self._external[tileset_file.resolve()]
                else:
                    tileset = self._external[tileset_file.resolve()] = self._tileset(Part.read(tileset_file))
                    self.map.documents.add(tileset_file)
            except InputError as error:
                tileset = Tileset("", 1, 1, 0, 0, (0, 0), (0, 1), False, None, None, fault=self._noted(error))
            found.append((first, tileset))
        return sorted(found, key=lambda pair: pair[0])

    def _tileset(self, part: Part) -> Tileset:
        (sheet, fault), offset = self._sheet(part), part.part("tileoffset")
        alignment = part.text("objectalignment", "unspecified")
        if alignment == "unspecified":
            alignment = "bottom" if isinstance(self.map.orientation.grid, Isometric) else "bottomleft"
        tileset = Tileset(
            part.text("name"),
            *_tile_size(part, low=1 if sheet else 0),
            margin=part.whole("margin", 0),
            spacing=part.whole("spacing", 0),
            offset=(offset.number("x", 0), offset.number("y", 0)),
            anchor=(_share(alignment, "left", "right"), _share(alignment, "top", "bottom")),
            fills_grid=part.text("tilerendersize") == "grid",
            sheet=sheet,
            count=part.whole("tilecount", 0) or None if part.text("image") else 0,
            keeps_aspect=part.text("fillmode") == "preserve-aspect-fit",
            fault=fault,
        )
        entries = {entry.whole("id"): entry for entry in part.parts("tiles")}
        for number, entry in entries.items():
            tile = tileset.tiles[number] = MapTile(tileset, number, entry.kind, entry.properties())
            tile.sheet, tile.fault = self._sheet(entry)
            if tile.sheet and "width" in entry.values:
                tile.crop = (
                    entry.whole("x", 0),
                    entry.whole("y", 0),
                    entry.whole("width", low=1),
                    entry.whole("height", low=1),
                )
        for number, entry in entries.items():
            frames = entry.parts("animation")
            tileset.tiles[number].frames = [(_tile_of(tileset, f.whole("tileid")), f.whole("duration")) for f in frames]
        return tileset

    def _sheet(self, part: Part) -> tuple[TileImage | None, str]:
        """The part's picture, or what is wrong with that picture."""
        try:
            image = part.text("image")
            if not image.startswith("data:"):
                return TileImage(self._file(part, "image"), part.color("transparentcolor")) if image else None, ""
            return TileImage(part.path, part.color("transparentcolor"), base64.b64decode(image.partition(",")[2])), ""
        except InputError as error:
            return None, self._noted(error)
        except ValueError as error:
            return None, self._noted(part.error(f"its embedded picture is damaged: {error}"))

    def _noted(self, fault: InputError) -> str:
        self._faults.setdefault(str(fault), False)
        return str(fault)

    def _use(self, *faults: str) -> None:
        for fault in filter(None, faults):
            self._faults[fault] = True
            complain(fault)

    def _numbered(self, tilesets: list[tuple[int, Tileset]], number: int, user: Part) -> MapTile:
        for first, tileset in reversed(tilesets):
            if first <= number:
                tile = _tile_of(tileset, number - first)
                self._use(tileset.fault, tile.fault, *(frame.fault for frame, _ in tile.frames))
                return tile
        raise user.error(f"uses tile {number}, which is in none of the map's tilesets")

    def _file(self, part: Part, key: str) -> Path:
        path = part.file(key)
        self.map.files.add(path)
        return path

    def _add_layers(self, parent: Part, group: Layer, depth: int) -> None:
        if depth > MAX_NESTING:
            raise parent.error(f"groups are nested deeper than the limit of {MAX_NESTING}")
        for part in parent.parts("layers"):
            (r, g, b, a), (red, green, blue, alpha) = group.tint, part.color("tintcolor") or (1, 1, 1, 1)
            layer = Layer(
                part,
                (group.offset[0] + part.number("offsetx", 0), group.offset[1] + part.number("offsety", 0)),
                (r * red, g * green, b * blue, a * alpha * min(1, max(0, part.number("opacity", 1)))),
                group.visible and part.flag("visible", True),
            )
            mode = part.text("mode", "normal")
            if mode != "normal" and layer.visible:
                warn(f"{part.where}: the blend mode {quote(mode)} is drawn as normal")
            kind = part.text("type")
            if kind == "group":
                self._add_layers(part, layer, depth + 1)
                continue
            self.map.layers.append(layer)
            if kind == "tilelayer":
                self._add_chunks(layer)
            elif kind == "objectgroup":
                self._add_objects(layer, part)
            elif kind == "imagelayer":
                self._add_image(layer, part)
            else:
                complain(f"{part.where}: unknown kind of layer {quote(kind)}")

    def _add_objects(self, layer: Layer, part: Part) -> None:
        for entry in part.parts("objects"):
            with tolerated():
                layer.objects.append(self._object(entry))
        if part.text("draworder") != "index":
            layer.objects.sort(key=lambda one: one.y)

    def _add_image(self, layer: Layer, part: Part) -> None:
        layer.sheet, fault = self._sheet(part)
        if layer.visible:
            self._use(fault)
        # Tiled 1.8 writes these to JSON but does not read them back, so it shows such a map with no repeat.
        if "$element" in part.values or self.map.part.values.get("version") != "1.8":
            layer.repeats = part.flag("repeatx"), part.flag("repeaty")

    def _add_chunks(self, layer: Layer) -> None:
        part = layer.part
        for piece in part.parts("chunks") or ([] if self._infinite else [part]):
            width, height = _size(piece, low=0)
            self._cells += max(width * height, 256)
            if self._cells > MAX_CELLS:
                raise part.error(f"takes the map past the limit of {MAX_CELLS:,} cells over all layers")
            x, y = (piece.whole(key, 0, -_FARTHEST, _FARTHEST) for key in "xy")
            with tolerated():
                cells = decode(part, piece.values.get("data"), width, height)
                used = [int(number) for number in np.unique(cells & ID_MASK)[: MAX_KINDS_OF_TILE + 2] if number]
                if len(self.map.tiles.keys() | used) > MAX_KINDS_OF_TILE:
                    raise part.error(f"uses more than the limit of {MAX_KINDS_OF_TILE:,} different tiles")
                self.map.tiles |= {number: self._numbered(self.map.tilesets, number, part) for number in used}
                layer.chunks.append(Chunk(x, y, cells))

    def _object(self, entry: Part) -> Object:
        template, tile = self._template(entry, ()) if "template" in entry.values else (Part({}, entry.path), None)
        own = {key: value for key, value in entry.values.items() if value != ""}
        part = Part({**template.values, **own}, entry.path, entry.label)
        if entry.whole("gid", 0):
            tile = self._numbered(self.map.tilesets, entry.whole("gid") & ID_MASK, entry)
        return Object(
            entry,
            kind=entry.kind or template.kind or (tile.kind if tile else ""),
            properties={**(tile.properties if tile else {}), **template.properties(), **entry.properties()},
            x=part.number("x", 0),
            y=part.number("y", 0),
            width=part.number("width", 0),
            height=part.number("height", 0),
            rotation=part.number("rotation", 0),
            visible=part.flag("visible", True),
            tile=tile,
            flips=part.whole("gid", 0) & ~ID_MASK,
            is_box=not any(part.flag(shape) for shape in _SHAPES),
            opacity=min(1, max(0, part.number("opacity", 1))),
        )

    def _template(self, user: Part, within: tuple[Path, ...]) -> tuple[Part, MapTile | None]:
        path = self._file(user, "template")
        key = path.resolve()
        if key in within or len(within) > MAX_NESTING:
            raise user.error(f'the template "{path.name}" includes itself')
        if key not in self._templates:
            root = Part.read(path)
            if "object" not in root.values:
                raise root.error("is not an object template")
            part, tile = root.part("object"), None
            if "template" in part.values:
                under, tile = self._template(part, (*within, key))
                part = Part({**under.values, **part.values}, path)
            if root.part("object").whole("gid", 0):
                tile = self._numbered(self._tilesets([root.part("tileset")]), part.whole("gid") & ID_MASK, part)
            self._templates[key] = part, tile
            self.map.documents.add(path)
        return self._templates[key]

    def _find_bounds(self) -> None:
        xs, ys = list[int](), list[int]()
        for x, y, cells in (chunk for layer in self.map.layers for chunk in layer.chunks if chunk.cells.any()):
            xs += [x + int(at) for at in np.flatnonzero(cells.any(axis=0))[[0, -1]]]
            ys += [y + int(at) for at in np.flatnonzero(cells.any(axis=1))[[0, -1]]]
        if xs:
            self.map.bounds = _, _, width, height = min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
            if max(width, height) > MAX_SIDE:
                raise self.map.part.error(f"{width} x {height} is past the limit of {MAX_SIDE} cells a side")


def _size(part: Part, low: int) -> tuple[int, int]:
    return part.whole("width", None, low, MAX_SIDE), part.whole("height", None, low, MAX_SIDE)


def _tile_size(part: Part, low: int) -> tuple[int, int]:
    return part.whole("tilewidth", None, low, MAX_TILE_SIDE), part.whole("tileheight", None, low, MAX_TILE_SIDE)


def _share(alignment: str, near: str, far: str) -> float:
    if near in alignment:
        return 0
    return 1 if far in alignment else 0.5


def _tile_of(tileset: Tileset, number: int) -> MapTile:
    """Only the picture can tell whether there is such a tile, so that is left for when it is drawn."""
    return tileset.tiles.setdefault(number, MapTile(tileset, number))
