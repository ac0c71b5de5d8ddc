"""Draws a canvas: its bytes are the instance buffer of one draw call."""

import ctypes
from importlib.resources import files
from importlib.resources.abc import Traversable

import numpy as np
from PIL import Image
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from tilewright.errors import DisplayError
from tilewright.view.paint.atlas import Atlas
from tilewright.view.paint.canvas import Canvas
from tilewright.view.paint.quads import FLOATS_A_QUAD
from tilewright.view.paint.rasteriser import Bitmap

DESKTOP = "#version 330 core\n"

_STAGES = {"vert": "vertex", "frag": "fragment"}
_QUAD_BYTES = 4 * FLOATS_A_QUAD


class Renderer:
    """`header` names the shaders' language. They are written in what OpenGL 3.3 and WebGL2 share."""

    def __init__(self, header: str = DESKTOP) -> None:
        self.atlas = Atlas()
        sources = {stage: files("tilewright.backend") / f"quad.{name}.glsl" for name, stage in _STAGES.items()}
        self._program = ShaderProgram(*(Shader(header + _source(file), stage) for stage, file in sources.items()))
        self._layout, self._buffer, self._texture = gl.GLuint(), gl.GLuint(), gl.GLuint()
        self._side = self._count = self._room = 0
        # pyglet's own texture class comes with all its image decoders, which slows the start.
        gl.glGenTextures(1, self._texture)
        gl.glGenBuffers(1, self._buffer)
        gl.glGenVertexArrays(1, self._layout)
        gl.glBindVertexArray(self._layout)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        for location in range(FLOATS_A_QUAD // 4):
            gl.glEnableVertexAttribArray(location)
            gl.glVertexAttribPointer(location, 4, gl.GL_FLOAT, False, _QUAD_BYTES, 16 * location)
            gl.glVertexAttribDivisor(location, 1)

    def load(self, canvas: Canvas) -> None:
        """All that comes before the draw call."""
        self._upload_pictures()
        self._count, quads = (
            len(canvas.data) // _QUAD_BYTES,
            (ctypes.c_char * len(canvas.data)).from_buffer(canvas.data),
        )
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        if len(quads) > self._room:
            self._room = 2 * len(quads)
            gl.glBufferData(gl.GL_ARRAY_BUFFER, self._room, None, gl.GL_DYNAMIC_DRAW)
        gl.glBufferSubData(gl.GL_ARRAY_BUFFER, 0, len(quads), quads)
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
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, self._count)

    def read(self, size: tuple[int, int]) -> Bitmap:
        """What has just been drawn."""
        pixels = (gl.GLubyte * (size[0] * size[1] * 4))()
        gl.glReadPixels(0, 0, *size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        return np.asarray(Image.frombytes("RGBa", size, bytes(pixels), "raw", "RGBa", 0, -1).convert("RGBA"))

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
