"""Draws a canvas: one vertex list in one batch, filled in bulk, in one draw call."""

from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from pyglet import gl
from pyglet.graphics import Batch, ShaderGroup
from pyglet.graphics.shader import Shader, ShaderProgram

from tilewright.view.paint.atlas import Atlas
from tilewright.view.paint.canvas import Canvas
from tilewright.view.paint.quads import VEC4

_ATTRIBUTES = ("box", "region", "top", "bottom", "shape")
_STAGES = {"vert": "vertex", "geom": "geometry", "frag": "fragment"}
_BLOCK = 256  # the vertex list grows and shrinks by this many quads, so that most frames leave it be


class Renderer:
    def __init__(self) -> None:
        self.atlas = Atlas()
        folder = Path(__file__).parent
        shaders = (Shader((folder / f"quad.{name}.glsl").read_text(), stage) for name, stage in _STAGES.items())
        self._program = ShaderProgram(*shaders)
        self._batch = Batch()
        self._vertices = self._program.vertex_list(
            _BLOCK,
            gl.GL_POINTS,
            batch=self._batch,
            group=ShaderGroup(self._program),
            **dict.fromkeys(_ATTRIBUTES, "f"),
        )
        self._texture, self._side = gl.GLuint(), 0
        # pyglet's own texture class comes with all its image decoders, which slows the start.
        gl.glGenTextures(1, self._texture)

    def load(self, canvas: Canvas) -> None:
        """All that comes before the draw call."""
        self._upload_pictures()
        self._upload_quads(np.frombuffer(canvas.data, VEC4).reshape(-1, len(_ATTRIBUTES)))
        self._program["viewport"] = canvas.pixels
        gl.glViewport(0, 0, *canvas.pixels)
        gl.glClearColor(*canvas.background)

    def draw(self) -> None:
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._texture)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        self._batch.draw()

    def read(self, size: tuple[int, int]) -> Image.Image:
        """What has just been drawn."""
        pixels = (gl.GLubyte * (size[0] * size[1] * 4))()
        gl.glReadPixels(0, 0, *size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        return Image.frombytes("RGBa", size, bytes(pixels), "raw", "RGBa", 0, -1).convert("RGBA")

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
            premultiplied = image.crop((-1, -1, w + 1, h + 1)).convert("RGBa").tobytes()
            gl.glTexSubImage2D(
                gl.GL_TEXTURE_2D, 0, x - 1, y - 1, w + 2, h + 2, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, premultiplied
            )
        atlas.uploads.clear()

    def _upload_quads(self, quads: Any) -> None:
        room = (len(quads) // _BLOCK + 1) * _BLOCK
        if not room <= self._vertices.count <= 2 * room:
            self._vertices.resize(room)
        for index, name in enumerate(_ATTRIBUTES):
            column = np.frombuffer(getattr(self._vertices, name), VEC4)
            column[: len(quads)] = quads[:, index]
            column[len(quads) :] = 0
