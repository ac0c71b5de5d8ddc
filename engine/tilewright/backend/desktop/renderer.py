"""Draws a canvas: its bytes are the instance buffer of one draw call, and each batch has one of its own."""

import ctypes
from collections.abc import Sized
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import accumulate

import numpy as np
from PIL import Image
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from tilewright.core.errors import DisplayError
from tilewright.graphics.paint.atlas import Atlas
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.quads import FLOATS_A_QUAD, Batch
from tilewright.graphics.paint.rasteriser import Bitmap

DESKTOP = "#version 330 core\n"

_STAGES = {"vert": "vertex", "frag": "fragment"}
_QUAD_BYTES, _OF_A_QUAD = 4 * FLOATS_A_QUAD, FLOATS_A_QUAD // 4
_COLUMNS = (gl.GL_FLOAT, gl.GL_FLOAT, gl.GL_INT)


class Renderer:
    """`header` names the shaders' language. They are written in what OpenGL 3.3 and WebGL2 share."""

    def __init__(self, header: str = DESKTOP) -> None:
        self.atlas = Atlas()
        sources = {stage: files("tilewright.backend") / f"quad.{name}.glsl" for name, stage in _STAGES.items()}
        self._program = ShaderProgram(*(Shader(header + _source(file), stage) for stage, file in sources.items()))
        self._layout, self._buffer, self._texture = gl.GLuint(), gl.GLuint(), gl.GLuint()
        self._side = self._length = self._room = self._height = 0
        self._batches: list[Batch] = []
        self._batched: bool | None = None
        # pyglet's own texture class comes with all its image decoders, which slows the start.
        gl.glGenTextures(1, self._texture)
        gl.glGenBuffers(1, self._buffer)
        gl.glGenVertexArrays(1, self._layout)
        gl.glBindVertexArray(self._layout)
        for location in range(_OF_A_QUAD + len(_COLUMNS)):
            gl.glVertexAttribDivisor(location, 1)

    def load(self, canvas: Canvas) -> None:
        """All that comes before the draw call."""
        self._upload_pictures()
        self._length, self._batches, self._height = len(canvas.data), canvas.batches, canvas.pixels[1]
        quads = (ctypes.c_char * len(canvas.data)).from_buffer(canvas.data)
        parts: list[Sized] = [quads, *(column for batch in canvas.batches for column in batch.columns)]
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        size = sum(map(len, parts))
        if size > self._room:
            self._room = 2 * size
            gl.glBufferData(gl.GL_ARRAY_BUFFER, self._room, None, gl.GL_DYNAMIC_DRAW)
        for part, start in zip(parts, accumulate(map(len, parts), initial=0), strict=False):
            gl.glBufferSubData(gl.GL_ARRAY_BUFFER, start, len(part), part)
        self._program["viewport"] = canvas.pixels
        gl.glViewport(0, 0, *canvas.pixels)
        gl.glClearColor(*canvas.background)

    def draw(self) -> None:
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._texture)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        self._program.use()
        gl.glBindVertexArray(self._layout)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        drawn, columns = 0, self._length
        for batch in self._batches:
            self._draw_quads(drawn, batch.after)
            self._draw_batch(batch, columns)
            drawn, columns = batch.after, columns + sum(map(len, batch.columns))
        self._draw_quads(drawn, self._length)

    def read(self, size: tuple[int, int]) -> Bitmap:
        """What has just been drawn."""
        pixels = (gl.GLubyte * (size[0] * size[1] * 4))()
        gl.glReadPixels(0, 0, *size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        return np.asarray(Image.frombytes("RGBa", size, bytes(pixels), "raw", "RGBa", 0, -1).convert("RGBA"))

    def _draw_quads(self, start: int, end: int) -> None:
        if start < end:
            self._switch(None)
            for location in range(_OF_A_QUAD):
                gl.glVertexAttribPointer(location, 4, gl.GL_FLOAT, False, _QUAD_BYTES, start + 16 * location)
            gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, (end - start) // _QUAD_BYTES)

    def _draw_batch(self, batch: Batch, start: int) -> None:
        self._switch(batch)
        for location in range(_OF_A_QUAD):
            gl.glVertexAttrib4f(location, *batch.quad[4 * location : 4 * location + 4])
        size, (x, y, width, height) = len(batch.columns[0]), map(int, batch.within)
        for index, kind in enumerate(_COLUMNS):
            gl.glVertexAttribPointer(_OF_A_QUAD + index, 1, kind, False, 0, start + index * size)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glScissor(x, self._height - y - height, max(0, width), max(0, height))
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, size // 4)
        gl.glDisable(gl.GL_SCISSOR_TEST)

    def _switch(self, batch: Batch | None) -> None:
        """Between the attributes of quads and those of a batch."""
        if batch or self._batched is not False:
            self._program["spread"] = batch.spread if batch else (0, 0, 0)
            self._program.use()
        for location in range(_OF_A_QUAD + len(_COLUMNS)) if self._batched != bool(batch) else ():
            wanted = (location >= _OF_A_QUAD) == bool(batch)
            (gl.glEnableVertexAttribArray if wanted else gl.glDisableVertexAttribArray)(location)
        self._batched = bool(batch)

    def _upload_pictures(self) -> None:
        atlas = self.atlas
        gl.glActiveTexture(gl.GL_TEXTURE0)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._texture)
        if self._side != atlas.side:
            self._side = side = atlas.side
            gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA8, side, side, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, None)
            gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR)
        for (x, y, w, h), image in atlas.uploads:
            # With a clear rim, since an emptied atlas keeps its texture, and filtering would reach what lay there.
            premultiplied = Image.fromarray(image).crop((-1, -1, w + 1, h + 1)).convert("RGBa").tobytes()
            gl.glTexSubImage2D(
                gl.GL_TEXTURE_2D, 0, x - 1, y - 1, w + 2, h + 2, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, premultiplied
            )
        atlas.uploads.clear()


def _source(file: Traversable) -> str:
    try:
        return file.read_text()
    except OSError:
        raise DisplayError(f"{file}: this shader is missing from the installation; install Tilewright again") from None
