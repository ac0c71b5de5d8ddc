"""Reads the JSON that Aseprite exports beside a sprite sheet, as a hash or as an array."""

import os
from pathlib import Path, PureWindowsPath
from typing import Annotated, Literal

import msgspec
import numpy as np

from tilewright.errors import InputError
from tilewright.files.documents import read_json
from tilewright.view.paint.rasteriser import Bitmap, size_of

_Place = Annotated[int, msgspec.Meta(ge=0)]
_Side = Annotated[int, msgspec.Meta(ge=0, le=8192)]


class _Box(msgspec.Struct):
    w: _Side
    h: _Side
    x: _Place = 0
    y: _Place = 0


class Cel(msgspec.Struct, rename="camel"):
    frame: _Box
    sprite_source_size: _Box | None = None
    source_size: _Box | None = None
    duration: Annotated[float, msgspec.Meta(gt=0)] = 100
    rotated: bool = False

    def cut(self, sheet: Bitmap, where: str) -> Bitmap:
        """With the clear margins that an export with Trim took off."""
        box, (width, height) = self.frame, size_of(sheet)
        if self.rotated:
            raise InputError(f"{where}: is turned on the sheet; export it with rotation off")
        if box.x + box.w > width or box.y + box.h > height:
            raise InputError(f"{where}: lies outside the picture, which is {width} x {height}; export the sheet again")
        at, whole = self.sprite_source_size or _Box(0, 0), self.source_size or box
        image = np.zeros((max(1, whole.h, at.y + box.h), max(1, whole.w, at.x + box.w), 4), np.uint8)
        image[at.y : at.y + box.h, at.x : at.x + box.w] = sheet[box.y : box.y + box.h, box.x : box.x + box.w]
        return image


class Tag(msgspec.Struct):
    name: str
    first: _Place = msgspec.field(name="from")
    last: _Place = msgspec.field(name="to")
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"

    @property
    def numbers(self) -> list[int]:
        there = range(self.first, self.last + 1)[:: -1 if "reverse" in self.direction else 1][:10_000]
        return [*there, *there[-2:0:-1]] if "pingpong" in self.direction else [*there]


class _Meta(msgspec.Struct, rename="camel"):
    image: str = ""
    frame_tags: list[Tag] = []


class _Document(msgspec.Struct):
    frames: list[Cel] | dict[str, Cel]
    meta: _Meta


def read_aseprite(path: Path) -> tuple[Path, list[Cel], dict[str, Tag]]:
    """Its picture, frames and tags. Some versions name the picture by its whole path on the artist's machine."""
    try:
        found = msgspec.convert(read_json(path), _Document)
    except msgspec.ValidationError as error:
        raise InputError(f"{path}: is not a sheet as Aseprite exports it: {str(error).replace('`', '')}") from None
    named = PureWindowsPath(found.meta.image or f"{path.stem}.png")
    picture = path.parent / named.as_posix()
    return (
        picture if os.path.isfile(picture) else path.parent / named.name,  # noqa: PTH113 (False for an impossible name)
        found.frames if isinstance(found.frames, list) else [*found.frames.values()],
        {tag.name: tag for tag in found.meta.frame_tags},
    )
