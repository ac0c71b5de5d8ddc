"""All that turns text, shapes and picture files into pixels. Each back end provides one."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple, Protocol, cast

import numpy as np
from numpy.typing import NDArray

from tilewright.graphics.paint.provider import provided_rasteriser

Bitmap = NDArray[np.uint8]
"""Rows of RGBA pixels, not premultiplied; or of RGB, for a picture that has no transparency."""

Point = tuple[float, float]


class Face(NamedTuple):
    weight: int
    font: bytes = b""
    """A game's own font file, for the characters that it has."""


class Painter(Protocol):
    """Draws on an image, in pixels and CSS colours. It need not smooth edges: shapes are drawn large, then reduced."""

    width: int

    def polygon(self, color: str, points: Sequence[Point]) -> None: ...

    def line(self, color: str, width: int, points: Sequence[Point]) -> None: ...

    def box(self, color: str, corners: Sequence[float], radius: float) -> None: ...

    def bitmap(self, reduction: int) -> Bitmap: ...


class Rasteriser(Protocol):
    def color(self, css: str) -> Sequence[int]:
        """RGB or RGBA, from 0 to 255. Raises ValueError for what is no colour."""

    def text_width(self, text: str, size: int, face: Face) -> float:
        """Raises OSError for a font that cannot be used."""

    def text(self, text: str, size: int, face: Face, box: tuple[int, int], start: tuple[int, int]) -> Bitmap:
        """White on nothing, in a bitmap as large as `box`. `start` is the left end of the baseline."""

    def image(self, bitmap: Bitmap) -> Any:
        """The host's own kind of image, for a painter."""

    def painter(self, image: Any) -> Painter: ...

    def decode(self, data: bytes, most_pixels: int, photo_side: int | None) -> Bitmap:
        """A picture file as RGBA, turned upright as its camera says; with `photo_side`, reduced to at most that.

        Raises ValueError with the reason, in words that follow the file's name.
        """

    def cover(self, bitmap: Bitmap, width: int, height: int) -> Bitmap:
        """Scaled to cover this size, and cut to it."""

    def png(self, bitmap: Bitmap) -> bytes: ...


@cache
def rasteriser() -> Rasteriser:
    return cast(Rasteriser, provided_rasteriser())


def size_of(bitmap: Bitmap) -> tuple[int, int]:
    """Width and height."""
    return bitmap.shape[1], bitmap.shape[0]
