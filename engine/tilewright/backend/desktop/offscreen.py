"""Draws a canvas to an image, through the same renderer as the window."""

from typing import Any

import pyglet
from pyglet import gl
from pyglet.image import Texture
from pyglet.image.buffer import Framebuffer

from tilewright.backend.desktop.platforms import allow_fractional_dpi
from tilewright.backend.desktop.renderer import Renderer
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.rasteriser import Bitmap


class Offscreen:
    def __init__(self) -> None:
        allow_fractional_dpi()
        self._context = pyglet.window.Window(1, 1, visible=False)
        self.renderer = Renderer()
        self._texture: Any = None
        self._target = Framebuffer()

    def picture(self, canvas: Canvas) -> Bitmap:
        self._context.switch_to()
        self.renderer.load(canvas)
        self.finish(canvas.pixels)
        return self.renderer.read(canvas.pixels)

    def finish(self, size: tuple[int, int]) -> None:
        """Draw what the renderer has loaded, and wait for the last pixel."""
        if not self._texture or (self._texture.width, self._texture.height) != size:
            self._texture = Texture.create(*size)
            self._target.attach_texture(self._texture)
        self._target.bind()
        self.renderer.draw()
        gl.glFinish()
