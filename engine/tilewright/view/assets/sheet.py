"""Sprite sheets, and the animations that are cut from them."""

import os
from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

from tilewright.errors import InputError, quote, suggest
from tilewright.view.assets.aseprite import read_aseprite
from tilewright.view.assets.cache import beside_caller, beside_class, cached
from tilewright.view.paint.canvas import Canvas
from tilewright.view.paint.colors import WHITE, Color
from tilewright.view.paint.geometry import Rect
from tilewright.view.paint.pictures import read_image
from tilewright.view.paint.rasteriser import Bitmap, size_of

_USUAL_FPS = 8


@dataclass(frozen=True)
class Animation:
    """Frames that play in a loop. A `Sheet` makes one."""

    path: Path
    size: tuple[int, int] | None = None
    which: tuple[int, ...] | str = (0,)
    fps: float | None = None
    mirrored: bool = False
    upside_down: bool = False
    tint: Color = WHITE

    def flipped(self, across: bool = True, down: bool = False) -> "Animation":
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
        """The frames, and the time at which each ends."""
        return cached(_cut, self.path, self.size, self.which, self.fps, self.mirrored != flip, self.upside_down)


class Sheet:
    """A picture of frames of one size, numbered from 0 along its rows; or Aseprite's JSON, which needs no size."""

    def __init__(self, path: str | os.PathLike[str], width: int | None = None, height: int | None = None) -> None:
        self._path, sides = beside_caller(path), (width, width if height is None else height)
        if any(side is not None and (not isinstance(side, int) or side < 1) for side in sides):
            raise InputError(f"{self._path}: a frame's width and height are whole numbers of pixels, from 1 up")
        self._size = (width, height or width) if width else None

    def frames(self, *numbers: int, fps: float | None = None) -> Animation:
        """With no numbers, all. With no `fps`, as fast as in Aseprite, or else 8 a second."""
        if fps is not None and not fps > 0:
            raise InputError(f"{self._path}: fps: {quote(fps)} is not above 0; for a still, give one frame")
        return Animation(self._path, self._size, numbers, fps)

    def tag(self, name: str) -> Animation:
        """Of an Aseprite sheet, in the tag's direction and with each frame's own duration."""
        return Animation(self._path, self._size, name)


@lru_cache(maxsize=1024)
def picture_beside(look: type, path: Path) -> Animation:
    """A whole picture that a look's `art` names."""
    return Animation(beside_class(look, "art", path))


def _cut(
    path: Path, size: tuple[int, int] | None, which: tuple[int, ...] | str, fps: float | None, across: bool, down: bool
) -> tuple[list[Bitmap], list[float]]:
    picture, cels, tags = cached(read_aseprite, path) if path.suffix.lower() == ".json" else (path, [], {})
    sheet = cached(read_image, picture)
    width, height = size or size_of(sheet)
    columns = sheet.shape[1] // width
    if not (count := len(cels) or columns * (sheet.shape[0] // height)):
        raise InputError(f"{path}: is {sheet.shape[1]} x {sheet.shape[0]}, and holds no frame of {width} x {height}")
    if isinstance(which, str) and which not in tags:
        raise InputError(f"{path}: has no tag {quote(which)}; {suggest(which, tags)}")

    def frame(number: int) -> tuple[Bitmap, float]:
        if not isinstance(number, int) or not 0 <= number < count:
            raise InputError(f"{path}: has no frame {quote(number)}; its frames go from 0 to {count - 1}")
        if cels:
            return cels[number].cut(sheet, f"{path}: frame {number}"), cels[number].duration / 1000
        top, left = number // columns * height, number % columns * width
        return sheet[top : top + height, left : left + width], 1 / _USUAL_FPS

    frames = [*map(frame, (tags[which].numbers if isinstance(which, str) else which) or range(count))]
    images = [image[:: -1 if down else 1, :: -1 if across else 1] for image, _ in frames]
    return images, [*accumulate(1 / fps if fps else seconds for _, seconds in frames)]
