"""What a second host relies on: the interfaces suffice, and the shaders are valid there."""

from unittest import mock

import pytest

from terminal import needs_opengl, python
from tilewright.backend.web.devices import PagePads

_BARE_HOST = """
import subprocess, sys, threading, types
import numpy as np

sys.modules.update(PIL=None, pyglet=None)
threading.Thread.start = subprocess.Popen = None

class Painter:
    def __init__(self, image): self.width = len(image)
    polygon = line = box = lambda *_: None
    def bitmap(self, reduction): return blank(self.width // reduction, self.width // reduction)

def blank(width, height): return np.zeros((height, width, 4), np.uint8)

bare = types.SimpleNamespace(
    color=lambda css: (9, 9, 9), text_width=lambda text, size, weight: len(text) * size / 2,
    text=lambda text, size, weight, box, start: blank(*box), image=lambda bitmap: bitmap, painter=Painter,
    decode=lambda *_: blank(999, 999), cover=lambda bitmap, *size: blank(*size),
)
from tilewright.graphics.paint.provider import provide_rasteriser
provide_rasteriser(lambda: bare)

from tilewright.app import start
from tilewright.session.catalog import game_names
from tilewright.session.setup import Setup
from tilewright.graphics.paint.atlas import Atlas
from tilewright.graphics.paint.canvas import build_frame

for game in game_names():
    shell = start.player(Setup.of(game))
    for key in ["enter", "left", "down", "right"] * 20:
        shell.key_down(key)
        shell.update(0.1)
        shell.key_up(key)
    assert shell.session.tick and build_frame(shell.draw, 960, 720, Atlas()).data
assert not any(name.startswith("tilewright.backend") for name in sys.modules)
"""

_AS_WEBGL2 = """
from tilewright import Session
from tilewright.backend.desktop.graphics import render_opaque, surface
from tilewright.graphics.headless import HeadlessView

draw = HeadlessView(Session("pig")).draw
desktop = render_opaque(draw, 320, 240)
surface().renderer = type(surface().renderer)("#version 300 es\\nprecision highp float; precision highp sampler2D;\\n")
assert desktop.std() > 10 and (render_opaque(draw, 320, 240) == desktop).all()
"""


def test_every_game_plays_and_saves_with_no_pillow_pyglet_thread_or_subprocess(home):
    result = python("-c", _BARE_HOST)
    assert (result.returncode, result.stderr) == (0, "")
    assert list(home.glob("saves/tetris/*.json"))


@needs_opengl
def test_the_shaders_draw_the_same_in_the_language_of_webgl2():
    result = python("-c", _AS_WEBGL2)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("buttons", "axes", "standard", "keys"),
    [
        ([9, 12], [0, 0, 0, 0], True, ["pad:start", "pad:up"]),
        ([7], [0, 0, -1, 0, 0, -1, 0, -1], False, ["pad:start", "pad:up"]),
        ([9, 12], [0, 0, 0, 0, 0, 0, 0, 0, 0, -0.45], False, ["pad:right", "pad:start"]),
        ([0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 1.3], False, ["pad:a"]),
    ],
    ids=["standard", "an Xbox pad on Linux", "a hat", "a hat at rest"],
)
def test_a_pad_that_the_browser_does_not_know_has_its_own_numbers(buttons, axes, standard, keys):
    shell = mock.Mock()
    PagePads(shell).report(0, "Pad", [at in buttons for at in range(11 if len(axes) == 8 else 16)], axes, standard)
    assert sorted(call.args[0] for call in shell.key_down.call_args_list) == keys
