"""A private X server, and the real game in a real window on it."""

import os
import shutil
import subprocess
import sys
import time

import pytest
from PIL import ImageGrab

_TOOLS = ("Xvfb", "xdotool", "xprop", "setxkbmap")
needs_x = pytest.mark.skipif(not all(map(shutil.which, _TOOLS)), reason=f"needs {', '.join(_TOOLS)}")


def eventually(check, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.05)
    return result


class XServer:
    def __init__(self, *flags):
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1400x1000x24", *flags]
        self._server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.display = f":{self._server.stdout.readline().strip()}"
        self.game = None

    def close(self):
        for process in filter(None, (self.game, self._server)):
            process.terminate()
            process.communicate(timeout=30)

    def unplug(self):
        self._server.terminate()

    def tool(self, *command):
        environment = os.environ | {"DISPLAY": self.display}
        return subprocess.run([*map(str, command)], env=environment, capture_output=True, text=True, timeout=60).stdout

    def start(self, *arguments, **variables):
        command = [sys.executable, "-m", "tilewright", *map(str, arguments)]
        environment = os.environ | {"DISPLAY": self.display} | variables
        self.game = subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True)
        eventually(lambda: self.window)
        self.focus()
        eventually(lambda: self.picture().getcolors(50) is None)

    @property
    def window(self):
        return self.tool("xdotool", "search", "--onlyvisible", "--name", "Tilewright").strip()

    def focus(self):
        self.tool("xdotool", "windowfocus", "--sync", self.window)

    def keys(self, keys, delay=20):
        self.tool("xdotool", "key", "--delay", delay, *keys.split())

    def picture(self):
        facts = self.tool("xdotool", "getwindowgeometry", "--shell", self.window)
        box = {name: int(value) for name, value in (line.split("=") for line in facts.split())}
        x, y = box.get("X", 0), box.get("Y", 0)
        return ImageGrab.grab((x, y, x + box.get("WIDTH", 1), y + box.get("HEIGHT", 1)), xdisplay=self.display)

    def shows(self, color, at_least=2000):
        """Whether that many pixels have exactly this colour."""
        return any(count >= at_least and found == color for count, found in self.picture().getcolors(2**24))

    def ended(self):
        """Wait for the game to exit cleanly, and return what it wrote to stderr."""
        _, errors = self.game.communicate(timeout=30)
        assert self.game.returncode == 0, errors
        self.game = None
        return errors

    def stop(self):
        self.game.terminate()
        return self.ended()
