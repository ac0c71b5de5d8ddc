"""A web export in Chromium, on a clock that the caller winds."""

import shutil
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tilewright.core.input import Input
from tilewright_tools.export.serve import server_for

HELD_CLOCK = """{
  let next, now = 0, drawing = true, drawnAt;
  window.requestAnimationFrame = (callback) => { next = callback; };
  for (const name of ["clear", "drawArraysInstanced"]) {
    const real = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...given) {
      drawnAt = performance.now();
      if (drawing) real.apply(this, given);
    };
  }
  window.playFrames = (frames, draw = false) => frames.map((keys) => {
    const start = performance.now();
    [drawing, drawnAt] = [draw, 0];
    for (const [type, code] of keys) dispatchEvent(new KeyboardEvent(type, { code }));
    next(now += 1000 / 60);
    return (drawnAt || performance.now()) - start;
  });
  const later = window.setTimeout;
  let waiting = 0;
  window.slices = [];
  window.setTimeout = (callback, delay) => {
    if (delay) return later(callback, delay);
    waiting++;
    return later(async () => {
      const start = performance.now();
      drawnAt = 0;
      await callback();
      slices.push((drawnAt || performance.now()) - start);
      later(() => waiting--);
    });
  };
  window.allDrawn = async () => {
    while (waiting) await new Promise((done) => later(done, 5));
  };
}"""
"""`playFrames` takes each frame's key events, and gives the milliseconds up to each draw call, which it leaves out.

The page finishes a frame with much new art on timers. `slices` has their times, and `allDrawn` waits for them.
"""

Keys = list[tuple[str, str]]

_FLAGS = ("--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-component-update")
_CODES = {
    "space": "Space",
    "lctrl": "ControlLeft",
    **{way: f"Arrow{way.title()}" for way in ("left", "right", "up", "down")},
}


def chromium_path() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


@contextmanager
def chromium() -> Iterator[Any]:
    from playwright.sync_api import sync_playwright

    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium_path(), args=_FLAGS) as browser,
    ):
        yield browser


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """Serve a folder, and yield its address."""
    with server_for(folder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def key_events(inputs: Iterable[Input], keys: Callable[[str], Sequence[str]]) -> Iterator[Keys]:
    """For each frame. `keys` gives an action's."""
    held: tuple[str, ...] = ()
    for given in inputs:
        events = [("keyup", action) for action in held if action not in given.held or action in given.pressed]
        events += [("keydown", action) for action in given.pressed]
        pressed = [(kind, keys(action)[0]) for kind, action in events]
        yield [(kind, _CODES.get(key, f"Key{key.upper()}")) for kind, key in pressed]
        held = given.held
