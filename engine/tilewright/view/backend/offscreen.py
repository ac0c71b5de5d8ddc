"""Draws a canvas to an image, through the same renderer as the window."""

from functools import cache

import pyglet
from PIL import Image
from pyglet import gl
from pyglet.image import Texture
from pyglet.image.buffer import Framebuffer

from tilewright.view.backend.renderer import Renderer
from tilewright.view.paint.canvas import Canvas


class Offscreen:
    def __init__(self) -> None:
        self._context = pyglet.window.Window(1, 1, visible=False)
        self.renderer = Renderer()

    def picture(self, canvas: Canvas) -> Image.Image:
        self._context.switch_to()
        width, height = canvas.pixels
        texture, target = Texture.create(width, height), Framebuffer()
        target.attach_texture(texture)
        target.bind()
        self.renderer.draw(canvas)
        pixels = (gl.GLubyte * (width * height * 4))()
        gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        target.unbind()
        target.delete()
        texture.delete()
        image = Image.frombytes("RGBa", canvas.pixels, bytes(pixels))
        return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM).convert("RGBA")


@cache
def offscreen() -> Offscreen:
    return Offscreen()
