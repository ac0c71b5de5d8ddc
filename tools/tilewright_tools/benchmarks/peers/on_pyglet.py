"""pyglet alone: a sprite each, in one batch, with error checking off."""

import sys

import pyglet

from tilewright_tools.benchmarks.probe import WINDOW, Figures, time_frames
from tilewright_tools.benchmarks.sprites import FRAMES, SIDE, starts


def sprites(count: int) -> Figures:
    pyglet.options.headless, pyglet.options.debug_gl = sys.platform == "linux", False
    window, batch = pyglet.window.Window(*WINDOW, visible=False), pyglet.graphics.Batch()
    image = pyglet.image.SolidColorImagePattern((255, 215, 0, 255)).create_image(SIDE, SIDE)
    balls = [(pyglet.sprite.Sprite(image, x, y, batch=batch), [dx, dy]) for x, y, dx, dy in starts(count)]
    width, height = map(float, WINDOW)

    def prepare() -> None:
        for ball, speed in balls:
            x, y, z = ball.position
            x, y = x + speed[0], y + speed[1]
            ball.position = x, y, z
            if x < 0.0 or x > width:
                speed[0] = -speed[0]
            if y < 0.0 or y > height:
                speed[1] = -speed[1]

    def finish() -> None:
        window.clear()
        batch.draw()
        pyglet.gl.glFinish()

    return time_frames(prepare, finish, FRAMES)
