"""Reads the JSON that Aseprite exports beside a sprite sheet, as a hash or as an array."""

import os
from pathlib import Path, PureWindowsPath
from typing import Annotated, Literal, NamedTuple

import msgspec
import numpy as np

from tilewright.core.errors import InputError
from tilewright.core.files.documents import read_json
from tilewright.core.files.root import Root
from tilewright.graphics.paint.rasteriser import Bitmap, size_of

LONGEST_ANIMATION = 10_000

_Place = Annotated[int, msgspec.Meta(ge=0, le=2**16)]
_Side = Annotated[int, msgspec.Meta(ge=0, le=8192)]
_Number = Annotated[int, msgspec.Meta(ge=-LONGEST_ANIMATION, le=LONGEST_ANIMATION)]


class _Box(msgspec.Struct):
    w: _Side
    h: _Side
    x: _Place = 0
    y: _Place = 0


class Cel(msgspec.Struct, rename="camel"):
    """One picture on the sheet: a frame or, in an export with Split Layers, one layer of a frame."""

    frame: _Box
    filename: str = ""
    sprite_source_size: _Box | None = None
    source_size: _Box | None = None
    duration: Annotated[float, msgspec.Meta(gt=0)] = 100
    rotated: bool = False

    def cut(self, sheet: Bitmap, where: str) -> Bitmap:
        """With the clear margins that Trim took off, and without the ring that Inner Padding put on."""
        box, (width, height) = self._without_padding(), size_of(sheet)
        if self.rotated:
            raise InputError(f"{where}: is turned on the sheet; export it with rotation off")
        if box.x + box.w > width or box.y + box.h > height:
            raise InputError(f"{where}: lies outside the picture, which is {width} x {height}; export the sheet again")
        at, whole = self.sprite_source_size or _Box(0, 0), self.source_size or box
        if max(at.x, at.y) > 8192:
            raise InputError(f"{where}: lies outside its sprite; export the sheet again")
        image = np.zeros((max(1, whole.h, at.y + box.h), max(1, whole.w, at.x + box.w), 4), np.uint8)
        image[at.y : at.y + box.h, at.x : at.x + box.w] = sheet[box.y : box.y + box.h, box.x : box.x + box.w]
        return image

    def _without_padding(self) -> _Box:
        box, inner = self.frame, self.sprite_source_size
        if inner is None or not inner.w or box.w - inner.w != box.h - inner.h or box.w <= inner.w:
            return box
        padding = (box.w - inner.w) // 2
        return _Box(inner.w, inner.h, box.x + padding, box.y + padding)


class Tag(msgspec.Struct):
    name: str
    first: _Number = msgspec.field(name="from")
    last: _Number = msgspec.field(name="to")
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"
    repeat: Annotated[int, msgspec.Meta(ge=0)] = 0
    """How many times it plays before it stops; 0 for ever. Each way of a ping-pong counts as one."""

    @property
    def length(self) -> int:
        return self.last - self.first + 1

    def order(self, count: int) -> list[int]:
        """The places among its `count` frames, as they play: all of it if it stops, and else one round."""
        way = list(range(count))
        if "reverse" in self.direction:
            way.reverse()
        turns = "pingpong" in self.direction
        if not self.repeat:
            return [*way, *way[-2:0:-1]] if turns else way
        played = list(way)
        for _ in range(1, min(self.repeat, LONGEST_ANIMATION // count)):
            if turns:
                way.reverse()
            played += way[1:] if turns else way
        return played


class SpriteLayer(msgspec.Struct, rename="camel"):
    name: str
    blend_mode: str = "normal"


class _Meta(msgspec.Struct, rename="camel"):
    image: str = ""
    frame_tags: list[Tag] = []
    layers: list[SpriteLayer] = []


class _Document(msgspec.Struct):
    frames: list[Cel] | dict[str, Cel]
    meta: _Meta


class Export(NamedTuple):
    picture: Path
    cels: list[Cel]
    tags: list[Tag]
    layers: list[SpriteLayer]


def read_export(path: Path) -> Export:
    """A hash whose names have no frame number repeats its keys, and a tag's `repeat` is a number in quotes."""
    try:
        found = msgspec.convert(read_json(path, with_repeats=True), _Document, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{path}: is not a sheet as Aseprite exports it: {str(error).replace('`', '')}") from None
    cels = found.frames
    if isinstance(cels, dict):
        cels = [msgspec.structs.replace(cel, filename=key.partition("\0")[0]) for key, cel in cels.items()]
    return Export(_picture_of(path, found.meta.image), cels, found.meta.frame_tags, found.meta.layers)


def _picture_of(path: Path, name: str) -> Path:
    """Some versions name it by its whole path on the artist's machine, and both files may have been renamed since."""
    named = PureWindowsPath(name or f"{path.stem}.png")
    names = [named.as_posix(), named.name, path.stem + (named.suffix or ".png")]
    places = [Root(path.parent).path(one) for one in names]
    return next(filter(os.path.isfile, places), places[1])
