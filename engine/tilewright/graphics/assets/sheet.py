"""Sprite sheets, and the animations that are cut from them."""

import math
import os
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tilewright.core.errors import InputError, quote
from tilewright.graphics.assets.cache import beside_caller, beside_class, cached
from tilewright.graphics.assets.timeline import Layers, Timeline
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import WHITE, Color
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.paint.pictures import read_image
from tilewright.graphics.paint.rasteriser import Bitmap, size_of

_USUAL_FPS = 8


class _Grid(NamedTuple):
    """How frames lie on a picture, in pixels."""

    width: int
    height: int
    margin: int = 0
    spacing: int = 0


@dataclass(frozen=True)
class Animation:
    """Frames that play in a loop, or as often as an Aseprite tag's `repeat` says. A `Sheet` makes one."""

    path: Path
    grid: _Grid | None = None
    which: tuple[int, ...] | str = (0,)
    fps: float | None = None
    mirrored: bool = False
    upside_down: bool = False
    tint: Color = WHITE

    def flipped(self, across: bool = True, down: bool = False) -> "Animation":
        """The same animation, mirrored."""
        return replace(self, mirrored=self.mirrored != across, upside_down=self.upside_down != down)

    def tinted(self, color: str | Color) -> "Animation":
        """Multiplied by a colour, which may be translucent."""
        tint = Color.of(color) if isinstance(color, str) else color
        return replace(self, tint=Color(*(a * b for a, b in zip(self.tint, tint, strict=True))))

    def draw(self, canvas: Canvas, box: Rect, seconds: float = 0, flip: bool = False) -> None:
        """The frame for that time, as wide as the box and standing on its bottom edge."""
        images, ends = self.loaded(flip)
        image = images[min(bisect_right(ends, seconds % ends[-1]), len(ends) - 1)]
        height = box.w * image.shape[0] / image.shape[1]
        canvas.sprite(image, Rect(box.x, box.bottom - height, box.w, height), self.tint)

    def loaded(self, flip: bool = False) -> tuple[list[Bitmap], list[float]]:
        """The frames, and the time at which each ends. One that stops on its last frame ends never."""
        return cached(_cut, self.path, self.grid, self.which, self.fps, self.mirrored != flip, self.upside_down)


class Sheet:
    """A picture of frames of one size, numbered from 0 along its rows; or Aseprite's JSON, which needs no size.

    `margin` is the pixels around all the frames, and `spacing` those between them, as in Tiled.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        width: int | None = None,
        height: int | None = None,
        margin: int = 0,
        spacing: int = 0,
    ) -> None:
        self._path, sides = beside_caller(path), (width, width if height is None else height)
        if any(side is not None and (not isinstance(side, int) or side < 1) for side in sides):
            raise InputError(f"{self._path}: a frame's width and height are whole numbers of pixels, from 1 up")
        if any(not isinstance(gap, int) or gap < 0 for gap in (margin, spacing)):
            raise InputError(f"{self._path}: margin and spacing are whole numbers of pixels, from 0 up")
        if (margin or spacing) and not width:
            raise InputError(f"{self._path}: margin and spacing need a frame's width")
        self._grid = _Grid(width, height or width, margin, spacing) if width else None

    def frames(self, *numbers: int, fps: float | None = None) -> Animation:
        """With no numbers, all. With no `fps`, as fast as in Aseprite, or else 8 a second."""
        if fps is not None and not fps > 0:
            raise InputError(f"{self._path}: fps: {quote(fps)} is not above 0; for a still, give one frame")
        return Animation(self._path, self._grid, numbers, fps)

    def tag(self, name: str) -> Animation:
        """An Aseprite tag's animation, in the tag's direction and with each frame's own duration."""
        return Animation(self._path, self._grid, name)


@lru_cache(maxsize=1024)
def picture_beside(look: type, path: Path) -> Animation:
    """A whole picture that a look's `art` names."""
    return Animation(beside_class(look, "art", path))


_Timed = tuple[Bitmap, float]
"""A frame, and its seconds."""


def _cut(
    path: Path, grid: _Grid | None, which: tuple[int, ...] | str, fps: float | None, across: bool, down: bool
) -> tuple[list[Bitmap], list[float]]:
    stops = False
    if path.suffix.lower() == ".json":
        frames, stops = _from_aseprite(path, which)
    elif isinstance(which, str):
        raise InputError(f"{path}: has no tag {quote(which)}; tags are in the JSON that Aseprite exports")
    else:
        frames = _from_grid(path, grid, which)
    images = [image[:: -1 if down else 1, :: -1 if across else 1] for image, _ in frames]
    ends = list(accumulate(1 / fps if fps else seconds for _, seconds in frames))
    if stops:
        ends[-1] = math.inf
    return images, ends


def _from_grid(path: Path, grid: _Grid | None, numbers: tuple[int, ...]) -> list[_Timed]:
    sheet = cached(read_image, path)
    width, height, margin, spacing = grid or _Grid(*size_of(sheet))
    across, down = size_of(sheet)
    columns = max(0, across - margin + spacing) // (width + spacing)
    rows = max(0, down - margin + spacing) // (height + spacing)
    if not columns * rows:
        raise InputError(f"{path}: is {across} x {down}, and holds no frame of {width} x {height}")
    frames = []
    for number in _checked(path, numbers, columns * rows):
        top, left = margin + number // columns * (height + spacing), margin + number % columns * (width + spacing)
        frames.append((sheet[top : top + height, left : left + width], 1 / _USUAL_FPS))
    return frames


def _from_aseprite(path: Path, which: tuple[int, ...] | str) -> tuple[list[_Timed], bool]:
    """The frames, and whether they stop at the last."""
    timeline = cached(Timeline, path)
    if not timeline.frames:
        raise InputError(f"{path}: lists no frame; export the sheet again")
    sheet, model = cached(read_image, timeline.picture), timeline.frames[0][0]

    def shown(layers: Layers) -> _Timed:
        images = [cel.cut(sheet, f"{path}: frame {quote(cel.filename)}") for cel in layers or [model]]
        image = reduce(_over, images) if layers else np.zeros_like(images[0])
        return image, (layers or [model])[0].duration / 1000

    if not isinstance(which, str):
        return [shown(timeline.frames[number]) for number in _checked(path, which, len(timeline.frames))], False
    tag, tagged = timeline.tagged(which)
    frames = list(map(shown, tagged))
    return [frames[place] for place in tag.order(len(frames))], bool(tag.repeat)


def _checked(path: Path, numbers: tuple[int, ...], count: int) -> Sequence[int]:
    """With no numbers, all."""
    for number in numbers:
        if not isinstance(number, int) or not 0 <= number < count:
            raise InputError(f"{path}: has no frame {quote(number)}; its frames go from 0 to {count - 1}")
    return numbers or range(count)


def _over(below: Bitmap, above: Bitmap) -> Bitmap:
    """One layer painted on another."""
    height, width = map(max, below.shape[:2], above.shape[:2])
    under, top = (
        np.pad(one, ((0, height - one.shape[0]), (0, width - one.shape[1]), (0, 0))) / 255 for one in (below, above)
    )
    showing = under[..., 3:] * (1 - top[..., 3:])
    alpha = top[..., 3:] + showing
    color = (top[..., :3] * top[..., 3:] + under[..., :3] * showing) / np.maximum(alpha, 1e-9)
    return np.asarray((np.dstack([color, alpha]) * 255).round(), np.uint8)
