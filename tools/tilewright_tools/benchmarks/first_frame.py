"""From starting Python to the first finished frame. Both windows are pyglet's headless ones."""

import os
import subprocess
import sys
import tempfile
import time

from tilewright_tools.benchmarks.probe import WINDOW, Figures, UnmeasurableError

_END = "pyglet.gl.glFinish(); os._exit(0)"

# The real command, but that pyglet's loop ends after the first frame that it was asked to run.
OURS = f"""
import os, sys, pyglet, pyglet.clock
pyglet.options.headless, pyglet.options.shadow_window, pyglet.options.debug_gl = True, False, False
def first_frame(frame, interval):
    frame(0); {_END}
pyglet.clock.schedule_interval = first_frame
os.environ.setdefault("DISPLAY", "none")
sys.argv[1:] = ["play", "2048"]
from tilewright_tools.cli import main
main()
"""

ARCADE = f"import arcade, os, pyglet\nwindow = arcade.Window(*{WINDOW})\nwindow.clear()\nwindow.flip()\n{_END}"


def launch(program: str) -> Figures:
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"TILEWRIGHT_HOME": home, "ARCADE_HEADLESS": "True"}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
        start = time.perf_counter()
        if subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True).returncode:
            raise UnmeasurableError("a headless window needs Linux and EGL")
        return {"ms": 1000 * (time.perf_counter() - start)}
