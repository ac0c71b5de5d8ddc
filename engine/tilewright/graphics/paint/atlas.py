"""Packs every glyph run, icon and picture of a frame into one texture."""

import math
import time
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from tilewright.graphics.paint.rasteriser import Bitmap, size_of

FIRST_SIDE = 1024
LARGEST_SIDE = 8192
_GAP = 2  # so that filtering never reaches a neighbour


class Region(NamedTuple):
    x: int
    y: int
    w: int
    h: int


class AtlasFullError(Exception):
    """The frame must be described again, on an emptied atlas."""


class OutOfTimeError(Exception):
    """The frame must be described again. The pictures that it has made so far are kept."""


class Atlas:
    def __init__(self) -> None:
        self.side = FIRST_SIDE
        self.generation = 0
        self.last_frame = (0, 0)
        """The size of the last frame, in pixels."""
        self.deadline = math.inf
        """By `time.perf_counter`. A host that must not be held for long sets it, and catches `OutOfTimeError`."""
        self.empty()

    def empty(self) -> None:
        self.generation += 1
        self.uploads: list[tuple[Region, Bitmap]] = []
        """What the renderer has yet to copy to the texture."""
        self._regions: dict[Hashable, Region] = {}
        self._shelves: dict[int, tuple[int, int]] = {}
        self._top = _GAP
        self.kept: dict[Hashable, Any] = {}
        """What the canvas has worked out with these regions, and may use again."""
        self.kept_bytes = 0
        self.rehearsed: set[Hashable] = set()

    def grow(self) -> None:
        self.side = min(2 * self.side, LARGEST_SIDE)
        self.empty()

    def region(self, key: Hashable, make: Callable[[], Bitmap]) -> Region:
        """Where the picture with this key lies. It is made, as RGBA, only if it is not there yet."""
        region = self._regions.get(key)
        if region is None:
            image = make()
            region = self._regions[key] = self._place(*size_of(image))
            self.uploads.append((region, image))
            if time.perf_counter() > self.deadline:
                raise OutOfTimeError
        return region

    def _place(self, width: int, height: int) -> Region:
        shelf = -(-(height + _GAP) // 8) * 8
        x, y = self._shelves.get(shelf, (self.side, 0))
        if x + width + _GAP > self.side:
            x, y = _GAP, self._top
            self._top += shelf
        if x + width + _GAP > self.side or y + shelf > self.side:
            raise AtlasFullError
        self._shelves[shelf] = (x + width + _GAP, y)
        return Region(x, y, width, height)
