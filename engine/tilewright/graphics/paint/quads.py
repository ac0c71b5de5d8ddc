"""A frame as a list of quads in device pixels, and the ways to take parts of it over from earlier frames."""

import math
import struct
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilewright.graphics.paint.atlas import Atlas, OutOfTimeError
from tilewright.graphics.paint.colors import BLACK, Color
from tilewright.graphics.paint.geometry import Rect

FLOATS_A_QUAD = 20
"""Box, atlas region, top colour, bottom colour, and (radius, border, blur, angle)."""

VEC4 = np.complex128
"""Four of those floats as one item, which numpy copies many times as fast as a row of four."""

HALF = 0.5 + 1e-6
"""A hair more, so that two sums for the same edge cannot round apart."""

pack_quad = struct.Struct(f"{FLOATS_A_QUAD}f").pack

T = TypeVar("T")

_STENCIL = struct.Struct("4f48s4f")
_MOST_KEPT_BYTES, _BYTES_A_KEY = 2**21, 600


class Batch(NamedTuple):
    """Copies of one quad, each moved and given its frame by the shader."""

    after: int
    """The bytes of ordinary quads that are drawn before it."""
    quad: tuple[float, ...]
    spread: tuple[float, float, float]
    within: Rect
    columns: tuple[bytes, bytes, bytes]
    """Across and down as 32-bit floats, and the frames as 32-bit integers."""


class Quads:
    def __init__(self, pixel_width: int, pixel_height: int, atlas: Atlas) -> None:
        self.pixels = (max(1, pixel_width), max(1, pixel_height))
        self.atlas = atlas
        self.background = BLACK
        self.data = bytearray()
        """The quads, as the renderer takes them."""
        self.batches: list[Batch] = []
        self.hotspots: list[tuple[Rect, Hashable]] = []
        self.pointer: tuple[float, float] | None = None
        self.is_touched = False
        """The player is using a touch screen."""
        self.board: tuple[Rect, Any] | None = None
        """Where a game's board was drawn, in device pixels, and the `Cells` that it shows."""
        self.font = b""
        """The game's own font file, while its look draws."""
        self.small_scale = 0.0
        """On a phone or in a narrow window, the scale of the layouts that are made for one."""
        self._dx = self._dy = 0.0
        self._opacity = 1.0
        self.fit(*self.pixels)

    @property
    def quads(self) -> list[float]:
        return list(struct.unpack(f"{len(self.data) // 4}f", self.data))

    def fit(self, width: float, height: float) -> None:
        """Choose the scale at which at least this much is in view."""
        self.scale = min(self.pixels[0] / width, self.pixels[1] / height)
        """Device pixels to a unit."""
        self.area = Rect(0, 0, self.pixels[0] / self.scale, self.pixels[1] / self.scale)

    @property
    def small(self) -> bool:
        """The screen is a phone's, or the window as narrow."""
        return bool(self.small_scale)

    def fit_screen(self, width: float, height: float) -> None:
        """Like `fit`, for what also has a layout for a small screen."""
        scale = self.small_scale
        self.fit(*((self.pixels[0] / scale, self.pixels[1] / scale) if scale else (width, height)))

    def snap(self, length: float) -> float:
        """The longest length of whole pixels within this one, for cells that must all come out alike."""
        return math.floor(length * self.scale + 1e-6) / self.scale

    @contextmanager
    def layer(self, dx: float = 0, dy: float = 0, opacity: float = 1) -> Iterator[None]:
        """Shift and fade what is drawn inside."""
        before = self._dx, self._dy, self._opacity
        self._dx, self._dy, self._opacity = before[0] + dx, before[1] + dy, before[2] * opacity
        try:
            yield
        finally:
            self._dx, self._dy, self._opacity = before

    @contextmanager
    def magnified(self, x: float, y: float, zoom: float) -> Iterator[None]:
        """Scale what is drawn inside about this point. No picture or text is set anew for it."""
        start = len(self.data)
        yield
        quads = np.frombuffer(self.data, np.float32, offset=start).reshape(-1, FLOATS_A_QUAD)
        middle = self._unsnapped(Rect(x, y, 0, 0))[:2]
        quads[:, :2] = (quads[:, :2] - middle) * zoom + middle
        quads[:, (2, 3, 16, 18)] *= zoom
        del quads  # the array must let go of the bytes before they can grow

    @contextmanager
    def clipped(self, box: Rect) -> Iterator[None]:
        """Cut what is drawn inside to this box. What is turned, but by quarters, is kept or dropped whole."""
        start, first = len(self.data), len(self.batches)
        yield
        quads = np.frombuffer(self.data, np.float32, offset=start).reshape(-1, FLOATS_A_QUAD)
        within = Rect(*self._in_pixels(box))
        _clip(quads, within)
        self.batches[first:] = [batch._replace(within=within) for batch in self.batches[first:]]
        del quads  # the array must let go of the bytes before they can grow

    def kept(self, draw: Callable[..., None], *arguments: Hashable) -> None:
        """`draw(canvas, *arguments)`, which must depend on nothing else and make no hotspot and draw no crowd.

        When the same comes again in a later frame, its quads are copied and `draw` is not called.
        """
        key = draw, arguments, self.scale, self._dx, self._dy, self._opacity, self.font
        quads = self.atlas.kept.get(key)
        if quads is None:
            start = len(self.data)
            draw(self, *arguments)
            self._keep(key, self.data[start:], len(self.data) - start)
        else:
            self.data += quads

    def stencil(self, draw: Callable[..., None], x: float, y: float, *arguments: Hashable, zoom: float = 1) -> None:
        """Like `kept`, for what moves: `draw` draws about (0, 0), and the copy is shifted here and zoomed."""
        key = draw, arguments, self.scale, self._opacity, self.font
        quads = self.atlas.kept.get(key)
        if quads is None:
            start = len(self.data)
            with self.layer(-self._dx, -self._dy):
                draw(self, *arguments)
            quads = self._keep(key, list(_STENCIL.iter_unpack(self.data[start:])), 3 * (len(self.data) - start))
            del self.data[start:]
        x, y, pack = (x + self._dx) * self.scale + HALF, (y + self._dy) * self.scale + HALF, _STENCIL.pack
        for left, top, width, height, looks, radius, border, blur, angle in quads:
            self.data += pack(
                (x + left * zoom) // 1, (y + top * zoom) // 1, (width * zoom + 0.5) // 1, (height * zoom + 0.5) // 1,
                looks, radius * zoom, border * zoom, blur * zoom, angle,
            )  # fmt: skip

    def rehearse(self, draw: Callable[..., None], *arguments: Hashable) -> None:
        """Call `draw(canvas, *arguments)` once and unseen, so that its pictures and text cause no hitch later.

        It waits for a second frame of one size, which spares stills and a window that is being resized.
        """
        key = getattr(draw, "__func__", draw), arguments, self.scale
        if self.pixels == self.atlas.last_frame and key not in self.atlas.rehearsed:
            start, first = len(self.data), len(self.batches)
            self.atlas.rehearsed.add(key)
            try:
                draw(self, *arguments)
            except OutOfTimeError:
                self.atlas.rehearsed.discard(key)  # the next frame goes on with it
            del self.data[start:], self.batches[first:]

    def _keep(self, key: Hashable, value: T, size: int) -> T:
        atlas = self.atlas
        if atlas.kept_bytes > _MOST_KEPT_BYTES:
            atlas.kept, atlas.kept_bytes = {}, 0
        atlas.kept[key], atlas.kept_bytes = value, atlas.kept_bytes + size + _BYTES_A_KEY
        return value

    def _unsnapped(self, box: Rect) -> tuple[float, float, float, float]:
        scale = self.scale
        return (box.x + self._dx) * scale, (box.y + self._dy) * scale, box.w * scale, box.h * scale

    def _in_pixels(self, box: Rect) -> tuple[float, float, float, float]:
        x, y, width, height = self._unsnapped(box)
        left, top = math.floor(x + HALF), math.floor(y + HALF)
        return left, top, math.floor(x + width + HALF) - left, math.floor(y + height + HALF) - top

    def _quad(
        self,
        box: tuple[float, float, float, float],
        region: tuple[float, ...],
        top: Color,
        bottom: Color,
        shape: tuple[float, float, float, float] = (0, 0, 0, 0),
    ) -> None:
        if self._opacity < 1:
            top, bottom = top.faded(self._opacity), bottom.faded(self._opacity)
        self.data += pack_quad(*(box + region + top + bottom + shape))

    def _edges_in_pixels(self, xs: ArrayLike, ys: ArrayLike, widths: ArrayLike, heights: ArrayLike) -> NDArray[Any]:
        """Rows of lefts, tops, rights and bottoms."""
        edges: NDArray[Any] = np.empty((4, np.size(xs)))
        edges[0], edges[1] = xs, ys
        edges[:2] += ((self._dx,), (self._dy,))
        edges[2], edges[3] = edges[0] + widths, edges[1] + heights
        edges *= self.scale
        edges += HALF
        np.floor(edges, out=edges)
        return edges

    def _many(self, edges: NDArray[Any], regions: NDArray[Any], tint: Color, border: float = 0) -> None:
        color = tint.faded(self._opacity)
        start = len(self.data)
        self.data += pack_quad(*[0] * 8, *color, *color, 0, border, 0, 0) * edges.shape[1]
        quads = np.frombuffer(self.data, np.float32, offset=start).reshape(-1, FLOATS_A_QUAD)
        quads.view(VEC4)[:, 1] = regions
        quads[:, 0], quads[:, 1], quads[:, 2], quads[:, 3] = (
            edges[0],
            edges[1],
            edges[2] - edges[0],
            edges[3] - edges[1],
        )


def _clip(quads: NDArray[np.float32], to: Rect) -> None:
    middles, quarters = quads[:, :2] + quads[:, 2:4] / 2, quads[:, 19] / (math.pi / 2)
    turns = np.where(abs(quarters - quarters.round()) < 1e-4, quarters.round() % 4, -1)
    quads[(turns < 0) & ((middles < to[:2]) | (middles > (to.right, to.bottom))).any(axis=1), 2] = 0
    halves = np.where(turns[:, None] % 2, quads[:, 3:1:-1], quads[:, 2:4]) / 2
    cuts = np.hstack([to[:2] - (middles - halves), middles + halves - (to.right, to.bottom)]).clip(0)
    cut = np.flatnonzero(cuts.any(axis=1) & (turns >= 0) & (halves > 0).all(axis=1))
    # Left, top, right and bottom on the screen, and then as the sides of each quad itself.
    on_screen, sizes = cuts[cut], quads[cut, 2:4]
    own = np.take_along_axis(on_screen, (np.arange(4) + turns[cut, None].astype(int)) % 4, axis=1)
    left = (sizes - own[:, :2] - own[:, 2:]).clip(0)
    texels = quads[cut, 6:8] / sizes
    quads[cut, :2] = middles[cut] + (on_screen[:, :2] - on_screen[:, 2:]) / 2 - left / 2
    quads[cut, 2:4] = left
    quads[cut, 4:6] += own[:, :2] * texels
    quads[cut, 6:8] = left * texels
