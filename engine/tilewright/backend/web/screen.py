"""Puts the shell's frames on the page's canvas."""

import json
import math
import time
from collections.abc import Callable
from importlib.resources import files

from tilewright_page import renderer

from tilewright.graphics.paint.atlas import Atlas, OutOfTimeError
from tilewright.graphics.paint.canvas import Canvas, build_frame

_HEADER = "#version 300 es\nprecision highp float;\n"
_SLICE_SECONDS = 0.035
_MOST_SLICES = 40


class PageScreen:
    """A frame with much new art is made in slices, between which the page answers. The last frame stays meanwhile."""

    def __init__(self, draw: Callable[[Canvas], None]) -> None:
        self._draw, self._atlas = draw, Atlas()
        self._shown: object = None
        self._slices = 0
        self.size = (1, 1)
        shaders = (files("tilewright.backend") / f"quad.{stage}.glsl" for stage in ("vert", "frag"))
        renderer.start(*(_HEADER + shader.read_text() for shader in shaders))

    @property
    def is_behind(self) -> bool:
        """The latest frame is not finished."""
        return self._slices > 0

    def redraw(self, *, at_once: bool = False) -> None:
        atlas = self._atlas
        # Art that changes all the time could outrun the slices for ever.
        atlas.deadline = math.inf if at_once or self._slices >= _MOST_SLICES else time.perf_counter() + _SLICE_SECONDS
        try:
            canvas = build_frame(self._draw, *self.size, atlas)
        except OutOfTimeError:
            self._slices += 1
            return
        self._slices = 0
        frame = canvas.pixels, canvas.background, atlas.generation, canvas.data, canvas.batches
        if frame != self._shown:
            self._shown = frame
            self._show(canvas)

    def forget_pictures(self) -> None:
        """The browser has lost the texture."""
        self._atlas.empty()

    def _show(self, canvas: Canvas) -> None:
        for region, image in self._atlas.uploads:
            renderer.upload(self._atlas.side, *region, image.tobytes())
        self._atlas.uploads.clear()
        data = b"".join([canvas.data, *(column for batch in canvas.batches for column in batch.columns)])
        batches = json.dumps([[*batch[:-1], len(batch.columns[0])] for batch in canvas.batches])
        renderer.draw(data, len(canvas.data), batches, *canvas.pixels, *canvas.background)
