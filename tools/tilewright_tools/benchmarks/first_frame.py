"""From starting Python to the first finished frame. Both windows are pyglet's headless ones."""

import os
import subprocess
import sys
import tempfile
import time

from tilewright_tools.benchmarks.probe import WINDOW, Figures, UnmeasurableError

_END = "\nimport os, pyglet; pyglet.gl.glFinish(); os._exit(0)"

OURS = f"""
import sys, pyglet
pyglet.options.headless, pyglet.options.shadow_window, pyglet.options.debug_gl = True, False, False
from tilewright.view import app
from tilewright_tools import cli
def show(shell):
    from tilewright.view.backend.window import GameWindow
    GameWindow(shell).frame(0)
app.show = show
cli.tilewright.main(["play", "2048"], standalone_mode=False){_END}"""

ARCADE = f"import arcade\nwindow = arcade.Window(*{WINDOW})\nwindow.clear()\nwindow.flip(){_END}"


def launch(program: str) -> Figures:
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"TILEWRIGHT_HOME": home, "ARCADE_HEADLESS": "True"}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
        start = time.perf_counter()
        if subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True).returncode:
            raise UnmeasurableError("a headless window needs Linux and EGL")
        return {"ms": 1000 * (time.perf_counter() - start)}
