"""What a look draws on. It turns boxes, text and pictures in layout units into quads."""

import math
import struct
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilewright.core.errors import DisplayError, printable
from tilewright.graphics.paint import fonts
from tilewright.graphics.paint.atlas import LARGEST_SIDE, Atlas, AtlasFullError, Region
from tilewright.graphics.paint.colors import WHITE, Color
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.paint.icons import draw_icon
from tilewright.graphics.paint.pen import Pen, sketched
from tilewright.graphics.paint.pictures import KEPT_SIDE, Picture
from tilewright.graphics.paint.quads import HALF, VEC4, Batch, Quads, pack_quad
from tilewright.graphics.paint.rasteriser import Bitmap, Face, rasteriser

Sketch = tuple[Any, ...]
"""A drawing function, and what it takes after the pen."""

_UNSMOOTHED = -1  # in place of a border
_FRAME_GAP = 2
_LARGEST_TEXT = 512
_SMALLEST_TEXT = 4
_ROOM_AROUND_SHAPE = 1.2
_RADIANS = math.pi / 180


class _Same:
    """A key for this very image; an array cannot be hashed."""

    __slots__ = ("_image",)

    def __init__(self, image: Bitmap) -> None:
        self._image = image

    def __hash__(self) -> int:
        return id(self._image)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other._image is self._image


class Canvas(Quads):
    """Edges and text land on whole device pixels, so that every window size and display scale is crisp."""

    def rect(
        self,
        box: Rect,
        color: Color,
        *,
        radius: float = 0,
        border: float = 0,
        blur: float = 0,
        angle: float = 0,
        fade_to: Color | None = None,
    ) -> None:
        """A filled box; only its outline with `border`; a shadow or glow with `blur`. Angles are in degrees."""
        scale, opacity, (x, y, w, h), (r, g, b, a) = self.scale, self._opacity, box, color
        x, y, (r2, g2, b2, a2) = (x + self._dx) * scale + HALF, (y + self._dy) * scale + HALF, fade_to or color
        left, top, outline = x // 1, y // 1, border and max(1, round(border * scale))
        # The commonest call of a frame, so it does `_in_pixels` and `_quad` in place.
        self.data += pack_quad(
            left, top, (x + w * scale) // 1 - left, (y + h * scale) // 1 - top,
            0, 0, 0, 0,
            r, g, b, a * opacity,
            r2, g2, b2, a2 * opacity,
            radius * scale, outline, blur * scale, angle * _RADIANS,
        )  # fmt: skip

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        color: Color,
        *,
        weight: int = 500,
        align: float = 0.5,
        width: float | None = None,
        zoom: float = 1,
    ) -> None:
        """Draw one line, its capitals centred on `y`. `align` is 0 for left to 1 for right. It shrinks to `width`."""
        scale, key = self.scale, (text, size, weight, width, self.scale, self.font)
        pieces = self.atlas.kept.get(key)
        if pieces is None:
            pieces = self._keep(key, self._set(text, size, Face(weight, self.font), width), len(text))
        for region, start, length, rise in pieces:
            left = round((x + self._dx) * scale + (start - align * length) * zoom)
            top = round((y + self._dy) * scale - rise * zoom)
            self._quad((left, top, region.w * zoom, region.h * zoom), region, color, color)

    def measure(self, text: str, size: float, weight: int = 500) -> float:
        """The width that a line of text would have."""
        return fonts.width_at_size_one(text[: fonts.LONGEST_LINE], Face(weight, self.font)) * size

    def wrap(self, text: str, size: float, width: float, weight: int = 400) -> list[str]:
        """The text as lines no wider than `width`."""
        return list(fonts.wrap(text[:2000], size, width, Face(weight, self.font)))

    def icon(self, name: str, x: float, y: float, size: float, color: Color) -> None:
        """Draw one of the engine's icons, centred on this point."""
        pixels = min(_LARGEST_TEXT, max(1, round(size * self.scale)))
        region = self.atlas.region((name, pixels), lambda: draw_icon(name, pixels))
        left, top, _, _ = self._in_pixels(Rect.around(x, y, size, size))
        self._quad((left, top, pixels, pixels), region, color, color)

    def polygon(self, corners: Sequence[tuple[float, float]], box: Rect, color: Color, *, border: float = 0) -> None:
        """A filled shape, or with `border` its outline. Its corners are in shares of the box."""
        side = max(box.w, box.h) * _ROOM_AROUND_SHAPE
        pixels = min(_LARGEST_TEXT, max(1, round(side * self.scale)))
        shape = tuple(corners), round(box.w / side, 3), round(box.h / side, 3), round(100 * border / side, 1)
        region = self._sketched((_draw_polygon, *shape), pixels)
        self._quad(self._unsnapped(Rect.around(box.cx, box.cy, side, side)), region, color, color)

    def picture(self, picture: Picture, box: Rect, *, radius: float = 0, zoom: float = 1) -> None:
        """A picture cut to fill the box. Animate its size with `zoom`, which spares scaling it anew."""
        scale = min(self.scale, KEPT_SIDE / max(box.w, box.h, 1e-6))
        size = max(1, round(box.w * scale)), max(1, round(box.h * scale))
        region = self.atlas.region((picture, size), lambda: picture.filling(*size))
        self._quad(self._in_pixels(box.zoomed(zoom)), region, WHITE, WHITE, (radius * self.scale, 0, 0, 0))

    def sketch(
        self,
        draw: Callable[..., None],
        box: Rect,
        *arguments: Hashable,
        squash: float = 0,
        angle: float = 0,
        zoom: float = 1,
    ) -> None:
        """What `draw(pen, *arguments)` draws, in a square box. It is drawn once for each size, and then kept.

        `squash` makes it that much wider and lower, standing on the same spot.
        """
        pixels = min(_LARGEST_TEXT, max(1, round(box.w * self.scale)))
        region = self._sketched((draw, *arguments), pixels)
        if squash or zoom != 1:
            box = box.zoomed(zoom)
            box = Rect(box.x - box.w * squash / 2, box.y + box.h * squash, box.w * (1 + squash), box.h * (1 - squash))
            place = self._unsnapped(box)  # or slow breathing would move in jerks
        else:
            place = self._in_pixels(box)
        self._quad(place, region, WHITE, WHITE, (0, 0, 0, math.radians(angle)))

    def sketches(
        self, kinds: Sequence[Sketch], which: ArrayLike, xs: ArrayLike, ys: ArrayLike, size: float, *, zoom: float = 1
    ) -> None:
        """Many sketches at once, as `kinds[which[n]]` in a square whose top left is `xs[n], ys[n]`.

        Each square is `size * zoom` wide. Squares that meet share an edge, so tiles show no cracks.
        """
        xs = _floats(xs)
        if len(xs):
            pixels, chosen = min(_LARGEST_TEXT, max(1, round(size * self.scale))), np.asarray(which)
            regions = np.zeros((len(kinds), 4), np.float32)
            for index in np.flatnonzero(np.bincount(chosen.ravel())).tolist():
                regions[index] = self._sketched(kinds[index], pixels)
            if abs(size * zoom * self.scale - pixels) > 1e-3:
                regions += (0.5, 0.5, -1, -1)  # or smoothing would reach past each picture's edge
            edges = self._edges_in_pixels(xs, _floats(ys), size * zoom, size * zoom)
            self._many(edges, regions.view(VEC4)[chosen, 0], WHITE)

    def stamps(
        self, images: Sequence[Bitmap], which: NDArray[Any], boxes: NDArray[Any], tint: Color, within: Rect
    ) -> None:
        """Like `stamp`, for many unturned images. `boxes` has a row each of lefts, tops, widths and heights."""
        edges, (left, top, width, height) = self._edges_in_pixels(*boxes), self._in_pixels(within)
        cut = np.clip(edges, [[left], [top]] * 2, [[left + width], [top + height]] * 2)
        seen = (cut[2] > cut[0]) & (cut[3] > cut[1])
        if seen.any():
            edges, cut = edges[:, seen], cut[:, seen]
            regions = np.array([self.atlas.region(_Same(image), image.copy) for image in images], float)[which[seen]].T
            texels = regions[2:] / (edges[2:] - edges[:2])
            regions[:2] += (cut[:2] - edges[:2]) * texels
            regions[2:] = (cut[2:] - cut[:2]) * texels
            self._many(cut, np.ascontiguousarray(regions.T, np.float32).view(VEC4)[:, 0], tint, _UNSMOOTHED)

    def stamp(self, image: Bitmap, box: Rect, tint: Color, angle: float, within: Rect, smooth: bool = False) -> None:
        """Pixel art, unless `smooth`. Boxes that meet share an edge in device pixels, so no zoom opens a crack.

        Unless it is turned, it is cut to `within`.
        """
        place, (left, top, width, height) = self._in_pixels(box), self._in_pixels(within)
        x, y, w, h = place
        x0, y0, x1, y1 = max(x, left), max(y, top), min(x + w, left + width), min(y + h, top + height)
        if not angle and (x0 >= x1 or y0 >= y1):
            return
        region: tuple[float, ...] = self.atlas.region(_Same(image), lambda: image)
        if angle:
            place = self._unsnapped(box)
        elif (x1 - x0, y1 - y0) != (w, h):
            u, v, across, down = region[0], region[1], region[2] / w, region[3] / h
            place = (x0, y0, x1 - x0, y1 - y0)
            region = (u + (x0 - x) * across, v + (y0 - y) * down, place[2] * across, place[3] * down)
        self._quad(place, region, tint, tint, (0, 0 if smooth else _UNSMOOTHED, 0, math.radians(angle)))

    def sprite(self, image: Bitmap, box: Rect, tint: Color) -> None:
        """Enlarged as pixel art; or, if it has more pixels than the box, reduced smoothly."""
        place = self._in_pixels(box)
        size = (max(1, round(box.w * self.scale)), max(1, round(box.h * self.scale)))
        if size[0] < image.shape[1]:
            region = self.atlas.region((_Same(image), size), lambda: rasteriser().cover(image, *size))
        else:
            region = self.atlas.region(_Same(image), image.copy)
        self._quad(place, region, tint, tint, (0, _UNSMOOTHED, 0, 0))

    def batch(
        self, frames: Sequence[Bitmap], box: Rect, cell: float, columns: Sequence[ArrayLike], tint: Color, smooth: bool
    ) -> None:
        """A picture in `box` for each of many, moved by its place in cells. `columns` are those places and frames."""
        height, width = frames[0].shape[:2]

        def strip() -> Bitmap:
            return np.hstack([np.pad(frame, ((0, 0), (0, _FRAME_GAP), (0, 0))) for frame in frames])

        if np.size(columns[0]):
            x, y, _, _ = self.atlas.region(tuple(map(_Same, frames)), strip)
            left, top, wide, tall = self._unsnapped(box)
            color, shape = tint.faded(self._opacity), (0, 0 if smooth else _UNSMOOTHED, 0, 0)
            quad = left, top, max(1, round(wide)), max(1, round(tall)), x, y, width, height, *color, *color, *shape
            xs, ys, numbers = (np.asarray(one, kind).tobytes() for one, kind in zip(columns, "ffi", strict=True))
            spread = cell * self.scale, width + _FRAME_GAP, len(frames)
            self.batches.append(Batch(len(self.data), quad, spread, Rect(0, 0, *self.pixels), (xs, ys, numbers)))

    def hotspot(self, box: Rect, meaning: Hashable) -> bool:
        """Make a box clickable; in a look, `meaning` is the action that it presses. True if it is hovered."""
        self.hotspots.append((Rect(*self._in_pixels(box)), meaning))
        return self.hovers(box)

    def mark_board(self, box: Rect, cells: object) -> None:
        self.board = Rect(*self._in_pixels(box)), cells

    def hovers(self, box: Rect) -> bool:
        """Whether the pointer is in the box."""
        return self.pointer is not None and Rect(*self._in_pixels(box)).holds(*self.pointer)

    def _set(self, text: str, size: float, face: Face, width: float | None) -> list[tuple[Region, float, float, float]]:
        """Each piece's picture and where it starts; with each, the line's length and the height of its middle."""
        text, pixels = printable(text[: fonts.LONGEST_LINE]), min(_LARGEST_TEXT, round(size * self.scale))
        pieces = fonts.pieces(text)

        def length() -> float:
            return sum(fonts.advance(piece, pixels, face) for piece in pieces)

        if width is not None and pixels >= _SMALLEST_TEXT and length() > max(0, width) * self.scale:
            pixels = int(pixels * width * self.scale / length())
        if pixels < _SMALLEST_TEXT:
            return []
        if len(pieces) > 1 and self.pixels == self.atlas.last_frame:  # all now, rather than a hitch for each later
            for figure in fonts.FIGURES:
                self._line(figure, pixels, face)
        (margin, baseline), whole, start, placed = fonts.margins(pixels), round(length()), 0.0, []
        for piece in pieces:
            region = self._line(piece, pixels, face)
            placed.append((region, start - margin, float(whole), baseline - fonts.CAP_HEIGHT * pixels / 2))
            start += fonts.advance(piece, pixels, face)
        return placed

    def _line(self, text: str, pixels: int, face: Face) -> Region:
        return self.atlas.region((text, pixels, face), lambda: fonts.set_line(text, pixels, face))

    def _sketched(self, sketch: Sketch, pixels: int) -> Region:
        return self.atlas.region((sketch, pixels), lambda: sketched(sketch[0], sketch[1:], pixels))


def _draw_polygon(pen: Pen, corners: Sequence[tuple[float, float]], width: float, height: float, border: float) -> None:
    points = [(50 + (x - 0.5) * 100 * width, 50 + (y - 0.5) * 100 * height) for x, y in corners]
    if border:
        pen.line("white", border, *points, points[0])
    else:
        pen.shape("white", *points)


def _floats(values: ArrayLike) -> NDArray[Any]:
    if isinstance(values, list):  # struct reads a list several times as fast as numpy does
        return np.frombuffer(struct.Struct(f"{len(values)}d").pack(*values))
    return np.atleast_1d(values)


def build_frame(draw: Callable[[Canvas], None], width: int, height: int, atlas: Atlas) -> Canvas:
    """Have a frame drawn on a new canvas. If the atlas fills, it is emptied, then grown, and `draw` runs again."""
    emptied = False
    while True:
        canvas = Canvas(width, height, atlas)
        try:
            draw(canvas)
        except AtlasFullError:
            if not emptied:
                atlas.empty()
            elif atlas.side < LARGEST_SIDE:
                atlas.grow()
            else:
                raise DisplayError("this frame's pictures do not fit in one texture") from None
            emptied = True
        else:
            atlas.last_frame = canvas.pixels
            return canvas
