"""Runs the command line in a process of its own."""

import ctypes.util
import importlib.util
import json
import os
import subprocess
import sys

import pytest

needs_pettingzoo = pytest.mark.skipif(not importlib.util.find_spec("pettingzoo"), reason="needs PettingZoo")
needs_opengl = pytest.mark.skipif(
    sys.platform == "linux" and not ctypes.util.find_library("EGL"), reason="drawing off screen needs libEGL"
)


def python(*arguments, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    environment |= {"PYTHONIOENCODING": "utf-8", **variables}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=200)


def tilewright(*arguments, **variables):
    return python("-m", "tilewright", *arguments, **variables)


def report(*arguments, **variables):
    result = tilewright(*arguments, "--json", **variables)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def refusal(*arguments, **variables):
    """The one message of a command that must exit with 2."""
    result = tilewright(*arguments, **variables)
    assert (result.returncode, result.stdout) == (2, "")
    (message,) = result.stderr.splitlines()
    return message
