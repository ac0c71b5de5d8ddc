"""The rasteriser, on Canvas 2D. `tilewright.graphics.paint.rasteriser` says what each function does."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from tilewright_page import raster

from tilewright.graphics.paint.rasteriser import Bitmap, Face, Point, size_of
from tilewright.levels.sharing.entries import PICTURES


class CanvasPainter:
    """Lists shapes, and has the page draw them in one call. An image is only its side, since each begins clear."""

    def __init__(self, image: int) -> None:
        self.width = image
        self._shapes: list[tuple[Any, ...]] = []

    def polygon(self, color: str, points: Sequence[Point]) -> None:
        self._shapes.append(("polygon", color, points))

    def line(self, color: str, width: int, points: Sequence[Point]) -> None:
        self._shapes.append(("line", color, points, width))

    def box(self, color: str, corners: Sequence[float], radius: float) -> None:
        self._shapes.append(("box", color, corners, radius))

    def bitmap(self, reduction: int) -> Bitmap:
        return _bitmap(raster.shapes(json.dumps(self._shapes, default=_plain), self.width, reduction))


painter = CanvasPainter


def image(bitmap: Bitmap) -> int:
    return size_of(bitmap)[0]


def color(css: str) -> Sequence[int]:
    channels = raster.color(css).to_py()
    if not channels:
        raise ValueError(f"{css!r} is no colour")
    return list(channels)


def text_width(text: str, size: int, face: Face) -> float:
    return float(raster.textWidth(text, _font(size, face)))


def text(text: str, size: int, face: Face, box: tuple[int, int], start: tuple[int, int]) -> Bitmap:
    return _bitmap(raster.text(text, _font(size, face), *box, *start))


def pictures_in(place: Path) -> list[Path]:
    return [path for path in (place, *place.rglob("*.*")) if path.suffix.lower() in PICTURES and path.is_file()]


async def prepare(files: Iterable[bytes]) -> None:
    """A browser decodes a picture only in its own time, so all are decoded before the game asks for one."""
    for data in files:
        await raster.prepare(_key(data), data)


def decode(data: bytes, most_pixels: int, photo_side: int | None) -> Bitmap:
    found = raster.picture(_key(data), photo_side or 0)
    if not found:
        raise ValueError("is not a picture that this browser reads; save it as PNG")
    return _bitmap(found)


def cover(bitmap: Bitmap, width: int, height: int) -> Bitmap:
    return _bitmap(raster.cover(bitmap.tobytes(), *size_of(bitmap), width, height))


def png(bitmap: Bitmap) -> bytes:
    return bytes(raster.png(bitmap.tobytes(), *size_of(bitmap)).to_bytes())


def _bitmap(pixels: Any) -> Bitmap:
    return np.frombuffer(pixels.data.to_bytes(), np.uint8).reshape(pixels.height, pixels.width, 4)


def _plain(value: Any) -> Any:
    return np.asarray(value).tolist()


def _key(data: bytes) -> str:
    return hashlib.blake2b(data).hexdigest()


def _font(size: int, face: Face) -> str:
    return f"{face.weight} {size}px {_family(face.font) if face.font else ''}Rubik, sans-serif"


@cache
def _family(font: bytes) -> str:
    name = f"own-{_key(font)[:12]}"
    raster.addFont(name, font)
    return f"{name}, "
